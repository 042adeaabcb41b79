/* A run to and from its model file. */

#pragma once

#include "model/file/model-file.h"
#include "run/snapshot.h"

/* The snapshot needs its dataset. */
gboolean ts_snapshot_save (const TsSnapshot *snapshot, const char *path, GError **error);

/* @dataset, from ts_model_file_load_dataset(), may be NULL; the run then cannot carry on. */
TsSnapshot *ts_snapshot_new_from_file (const TsModelFile *file, TsDataset *dataset, GError **error);

/* The outcome of the gradient check, or JSON null if it has not run. */
json_t *ts_snapshot_check_to_json (const TsSnapshot *snapshot);
