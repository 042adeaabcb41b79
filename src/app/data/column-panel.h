/* One column of the data: what it holds, and its role and type with their reasons and controls. */

#pragma once

#include "app/rows/table-grid.h"
#include "app/widgets/panel.h"

#define TS_TYPE_COLUMN_PANEL (ts_column_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsColumnPanel, ts_column_panel, TS, COLUMN_PANEL, TsPanel)

/* It shows the column chosen in @grid, and chooses others there. */
void ts_column_panel_set_grid (TsColumnPanel *self, TsTableGrid *grid);
