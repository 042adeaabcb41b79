/* Bending space: the grid and the points, animated from layer to layer. */

#pragma once

#include "app/inside/plane-panel.h"

#define TS_TYPE_SPACE_PANEL (ts_space_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsSpacePanel, ts_space_panel, TS, SPACE_PANEL, TsPlanePanel)

gboolean ts_space_panel_applies (TsDocument *document);
