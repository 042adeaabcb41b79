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
  const TsLevels **levels; /* of each input; NULL for a number or a date */
  int n_categorical;
  TsLevels *classes;
  TsReading *readings; /* for each column of the table */
  int n_columns;
  gboolean needs_targets;
  gboolean has_given_order;
} TsBinding;

/* By name; or by position, if either file has no header. Fails, naming the missing columns. */
TsBinding *ts_binding_new (TsEncoder *encoder, const TsTable *table, gboolean needs_targets,
                           GError **error);
void ts_binding_free (TsBinding *binding);

/* Lets the decimal mark and the order of dates in @options overrule the model's. */
void ts_binding_obey (TsBinding *binding, const TsDataOptions *options);

/* The marks for a TsReader, to free. */
char *ts_binding_dup_marks (const TsBinding *binding);

/* Reads a new table, or the next part of one, as the model read its own. Only what this returns
 * may be read as records. Fails if the order of some dates is in doubt. */
TsTable *ts_binding_apply (TsBinding *binding, TsTable *table, gsize rows_before, TsJob *job,
                           GError **error);

/* @memos is NULL, or has one for each categorical input. */
void ts_binding_read (const TsBinding *binding, const TsCursor *cursor, TsLevelMemo *memos,
                      double *record);

/* Fills @x with a row of features for each of @rows. */
gboolean ts_binding_encode (const TsBinding *binding, const TsTable *table, TsRowSet rows, float *x,
                            TsJob *job, GError **error);

/* A TsHeaderHint, whose data is an encoder. */
int ts_binding_recognise_header (const char *const *fields, int width, gboolean sure,
                                 gpointer data);

/* @options, with the encoder's missing tokens added and its rules of layout. */
void ts_binding_complete_options (const TsEncoder *encoder, const TsDataOptions *options,
                                  TsDataOptions *complete);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsBinding, ts_binding_free)
