/* Matches an encoder's inputs and targets to the columns of one table, so that its rows can be read
 * as records (see encoder.h). */

#pragma once

#include "base/job.h"
#include "dataset/encoder.h"
#include "table/levels.h"

typedef struct _TsBinding
{
  TsEncoder *encoder;
  int *inputs; /* the column of each */
  int *targets;
  const TsLevels **levels; /* of each input; NULL for a numeric one */
  int n_categorical;
  TsLevels *classes;
} TsBinding;

/* By name; or by position, if either file has no header. Fails, naming the missing columns. */
TsBinding *ts_binding_new (TsEncoder *encoder, const TsTable *table, gboolean needs_targets,
                           GError **error);
void ts_binding_free (TsBinding *binding);

/* @memos is NULL, or has one for each categorical input. */
void ts_binding_read (const TsBinding *binding, const TsCursor *cursor, TsLevelMemo *memos,
                      double *record);

/* Fills @x with a row of features for each of @rows. */
gboolean ts_binding_encode (const TsBinding *binding, const TsTable *table, TsRowSet rows, float *x,
                            TsJob *job, GError **error);

/* A TsHeaderHint, whose data is an encoder. */
int ts_binding_recognise_header (const char *const *fields, int width, gboolean sure,
                                 gpointer data);

/* @options, with the encoder's missing tokens added. */
void ts_binding_complete_options (const TsEncoder *encoder, const TsDataOptions *options,
                                  TsDataOptions *complete);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsBinding, ts_binding_free)
