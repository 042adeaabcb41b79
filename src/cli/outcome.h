/* What a finished run has to say, for people and for scripts. */

#pragma once

#include "base/json.h"
#include "run/snapshot.h"

void ts_outcome_print (const TsSnapshot *snapshot, double seconds);
json_t *ts_outcome_to_json (const TsSnapshot *snapshot, double load_seconds, double train_seconds);
