/* The automatic recipe: settings that suit the shape of the data and the chosen candidate. */

#pragma once

#include "settings/settings.h"
#include "table/infer/data.h"

#define TS_MIN_ROWS_TO_VALIDATE 200

/* As if the table had @n_rows. */
void ts_auto_recipe_choose (TsSettings *settings, const TsData *data, gsize n_rows);

/* Whether @data has one or two inputs, and so gets a network that is small enough to read. */
gboolean ts_auto_recipe_is_plane (const TsData *data);
