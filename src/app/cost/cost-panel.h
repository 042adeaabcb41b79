/* The cost curve, and the timeline that it doubles as. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_COST_PANEL (ts_cost_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsCostPanel, ts_cost_panel, TS, COST_PANEL, TsPanel)
