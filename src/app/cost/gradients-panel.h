/* Each layer's gradient size, and its dead or saturated units, along the run. */

#pragma once

#include "app/cost/chart-panel.h"

#define TS_TYPE_GRADIENTS_PANEL (ts_gradients_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsGradientsPanel, ts_gradients_panel, TS, GRADIENTS_PANEL, TsChartPanel)

/* There is a network, its data, and a gradient: no unit is a step. */
gboolean ts_gradients_panel_applies (TsDocument *document);
