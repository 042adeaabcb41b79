/* The candidates that the automatic recipe tried, and Improve, which tries more. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_TRIALS_PANEL (ts_trials_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsTrialsPanel, ts_trials_panel, TS, TRIALS_PANEL, TsPanel)
