/* The decision boundary's card. It chooses the document's plane, and lets points be drawn. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_BOUNDARY_PANEL (ts_boundary_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsBoundaryPanel, ts_boundary_panel, TS, BOUNDARY_PANEL, TsPanel)
