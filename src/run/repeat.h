/* The command line that trains a run again. */

#pragma once

#include "run/snapshot.h"
#include "settings/options.h"

/* A translated sentence on why there is none, or NULL. @snapshot must have its dataset. */
const char *ts_repeat_find_obstacle (const TsSnapshot *snapshot);

/* Fills in @options, which are to be cleared, for ts_options_format_command(). */
void ts_repeat_get_options (const TsData *data, const TsSettings *settings, TsOptions *options);
