/* The data that a run was trained on: where it is, how it was read, and what it held. Immutable
 * and reference-counted. */

#pragma once

#include "model/model.h"

typedef struct
{
  TsSource *source; /* NULL if a model file does not say */
  TsDataOptions options;
  char *fingerprint;
} TsOrigin;

TsOrigin *ts_origin_new (TsSource *source, const TsDataOptions *options, const char *fingerprint);
TsOrigin *ts_origin_new_for_data (const TsData *data);
TS_DECLARE_COUNTED (TsOrigin, ts_origin)

/* The path of its file, or NULL. */
const char *ts_origin_get_path (const TsOrigin *origin);

/* The dataset that @model was trained on. It comes from @open, which may be NULL, if that is the
 * same table, so that nothing is read twice. Fails with G_IO_ERROR_NOT_FOUND if the data has moved,
 * and with G_IO_ERROR_WRONG_ETAG if it has changed. */
TsDataset *ts_origin_load_dataset (const TsOrigin *origin, const TsModel *model, TsData *open,
                                   TsJob *job, GError **error);
