/* The data that a run was trained on: where it is, how it was read, and what it held. Immutable
 * and reference-counted. */

#pragma once

#include "model/model.h"

typedef struct _TsOrigin
{
  TsSource *source; /* NULL if a model file does not say */
  TsDataOptions options;
  char *fingerprint;
  TsSplitRule split;                         /* the rule that applied */
  struct _TsOrigin *held_out[TS_N_HELD_OUT]; /* the validation and test files, or NULL */
  struct _TsOrigin *labels;                  /* the file that the targets were in, or NULL */
  gboolean is_labels;
} TsOrigin;

TsOrigin *ts_origin_new (TsSource *source, const TsDataOptions *options, const char *fingerprint);

/* While @origin is being made: records the file of its labels, which is taken over. */
void ts_origin_take_labels (TsOrigin *origin, TsOrigin *labels);
TsOrigin *ts_origin_new_for_dataset (const TsDataset *dataset);

/* The same data, to be looked for in @source. */
TsOrigin *ts_origin_new_moved (const TsOrigin *origin, TsSource *source);
TS_DECLARE_COUNTED (TsOrigin, ts_origin)

/* The path of its file, or NULL. */
const char *ts_origin_get_path (const TsOrigin *origin);

/* Fails if writing to @path, which may be NULL, would replace one of its files. */
gboolean ts_origin_check_distinct (const TsOrigin *origin, const char *path, GError **error);

/* Whether any of its sources is a copy of a file, as a model file may include. */
gboolean ts_origin_has_copied_rows (const TsOrigin *origin);

/* The dataset that @model was trained on. It comes from @open, which may be NULL, if that is the
 * same table, so that nothing is read twice. Fails with G_IO_ERROR_NOT_FOUND if the data has moved,
 * and with G_IO_ERROR_WRONG_ETAG if it has changed. */
TsDataset *ts_origin_load_dataset (const TsOrigin *origin, const TsModel *model, TsData *open,
                                   TsJob *job, GError **error);
