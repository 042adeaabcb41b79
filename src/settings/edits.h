/* What the window's gestures mean for the settings. Each leaves them to be resolved again. */

#pragma once

#include "settings/settings.h"
#include "table/infer/data.h"

/* To twelve digits, and within the setting's range. */
void ts_settings_set_number (TsSettings *settings, TsSetting setting, double value);

/* Sets @setting to its value in @other. */
void ts_settings_take (TsSettings *settings, TsSetting setting, const TsSettings *other);

/* Hands everything back to @recipe but the layers and the start, so that two recipes can be
 * compared. A perceptron has no layers to keep. */
void ts_settings_switch_recipe (TsSettings *settings, TsRecipe recipe);

/* Keeps what was chosen for @before only if @after is much the same kind of data. */
void ts_settings_carry_over (TsSettings *settings, const TsData *before, const TsData *after);

/* Whether @a and @b would draw the same start weights for one shape. */
gboolean ts_settings_share_start (const TsSettings *a, const TsSettings *b);

/* Lifts whichever limit stops a run at @epoch with @cost. Returns a translated sentence that says
 * so, or NULL if no limit had to be lifted. */
char *ts_settings_lift_limits (TsSettings *settings, gint64 epoch, double cost,
                               gboolean met_precision);

/* A new layer is like the last one. */
void ts_settings_add_layer (TsSettings *settings);
void ts_settings_remove_layer (TsSettings *settings, int layer);
void ts_settings_resize_layer (TsSettings *settings, int layer, int units);
void ts_settings_set_layer_activation (TsSettings *settings, int layer, TsActivation activation);

/* One unit more or fewer in a narrow layer; the next power of two in a wide one. */
void ts_settings_step_layer (TsSettings *settings, int layer, int direction);

/* The next handy value above (@direction 1) or below (-1) that of @setting. */
double ts_settings_step (const TsSettings *settings, TsSetting setting, int direction);
