/* The cost surface with the runs' paths. With two parameters, a click starts a run from there. */

#pragma once

#include "app/widgets/plot-panel.h"

#define TS_TYPE_SURFACE_PANEL (ts_surface_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsSurfacePanel, ts_surface_panel, TS, SURFACE_PANEL, TsPlotPanel)

gboolean ts_surface_panel_applies (TsDocument *document);
