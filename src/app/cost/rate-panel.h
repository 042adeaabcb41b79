/* The learning rate of this run and of earlier ones, epoch by epoch. */

#pragma once

#include "app/cost/chart-panel.h"

#define TS_TYPE_RATE_PANEL (ts_rate_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsRatePanel, ts_rate_panel, TS, RATE_PANEL, TsChartPanel)

gboolean ts_rate_panel_applies (TsDocument *document);
