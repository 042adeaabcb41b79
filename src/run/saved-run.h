/* A run to and from its model file. */

#pragma once

#include "model/file/model-file.h"
#include "run/snapshot.h"

/* @name is the one that the user gave it, or NULL. */
TsStoredRun *ts_snapshot_store (const TsSnapshot *snapshot, const char *name, TsJob *job);
const char *ts_stored_run_get_name (const TsStoredRun *run);

/* It has no dataset; see ts_snapshot_take_up(). */
TsSnapshot *ts_snapshot_new_from_stored (const TsStoredRun *run, GError **error);

/* The outcome of the gradient check, or JSON null if it has not run. */
json_t *ts_snapshot_check_to_json (const TsSnapshot *snapshot);
