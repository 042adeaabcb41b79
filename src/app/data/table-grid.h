/* A table in a scrolled window, drawn rather than built of widgets so that its size costs nothing.
 * A click or the arrow keys choose a cell, and "column-chosen" follows when the column changes. */

#pragma once

#include "app/widgets/scrolled-plot.h"
#include "plot/table-view.h"

#define TS_TYPE_TABLE_GRID (ts_table_grid_get_type ())
G_DECLARE_FINAL_TYPE (TsTableGrid, ts_table_grid, TS, TABLE_GRID, TsScrolledPlot)

/* @data may be NULL. Keeps its place if the source is the same. */
void ts_table_grid_set_data (TsTableGrid *self, TsData *data);

/* NULL without data. */
TsTableView *ts_table_grid_get_view (TsTableGrid *self);

/* Scrolls to it. */
void ts_table_grid_choose_column (TsTableGrid *self, int column);
