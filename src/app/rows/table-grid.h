/* A list of rows in a scrolled window, drawn rather than built of widgets so that its size costs
 * nothing. row-browser.h makes it sort and find.
 *
 * Signals:
 *   column-chosen          the cursor is in another column
 *   row-picked             another row is picked, or none, or more are selected
 *   sort (column, TsSort)  the user asks for an order */

#pragma once

#include "app/widgets/scrolled-plot.h"
#include "plot/table-view.h"

#define TS_TYPE_TABLE_GRID (ts_table_grid_get_type ())
G_DECLARE_FINAL_TYPE (TsTableGrid, ts_table_grid, TS, TABLE_GRID, TsScrolledPlot)

/* Shows the @entries that @query gave, or all with NULL. @list may be NULL too. Where the list is a
 * new version of the last (@stays), the grid keeps its place and its picked row. */
void ts_table_grid_show (TsTableGrid *self, TsRowList *list, GArray *entries,
                         const TsRowQuery *query, gboolean stays);

/* NULL without a list. */
TsTableView *ts_table_grid_get_view (TsTableGrid *self);

/* Both scroll to it. */
void ts_table_grid_choose_column (TsTableGrid *self, int column);
void ts_table_grid_pick (TsTableGrid *self, gsize line);
