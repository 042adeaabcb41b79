/* Learning and validation curves. A click on a point makes it a run. The signal “swept” passes each
 * TsSweep that is complete. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_SWEEP_PANEL (ts_sweep_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsSweepPanel, ts_sweep_panel, TS, SWEEP_PANEL, TsPanel)

/* Comes to the front of the Runs page, and sweeps the setting called @over, or "rows", with its
 * usual values. Also the widget's action sweep.over. */
void ts_sweep_panel_start (TsSweepPanel *self, const char *over);
