/* The mean prediction along a column, which is chosen in its header. */

#pragma once

#include "app/explain/explain-panel.h"

#define TS_TYPE_EFFECT_PANEL (ts_effect_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsEffectPanel, ts_effect_panel, TS, EFFECT_PANEL, TsExplainPanel)

/* Shows the column of this @name. Once the user has chosen one, only the user changes it. */
void ts_effect_panel_choose (TsEffectPanel *self, const char *name, gboolean by_user);
