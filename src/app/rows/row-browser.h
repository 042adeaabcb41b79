/* How every list of rows is shown: a grid, below a bar that finds rows and counts them. Sorting and
 * finding happen off the main thread.
 *
 * Signals:
 *   row-picked  see ts_row_browser_get_picked()
 *   changed     the grid shows other rows */

#pragma once

#include "app/rows/table-grid.h"

#define TS_TYPE_ROW_BROWSER (ts_row_browser_get_type ())
G_DECLARE_FINAL_TYPE (TsRowBrowser, ts_row_browser, TS, ROW_BROWSER, GtkBox)

/* @list may be NULL. If it is a new version of the last one (@stays), the search, the order and the
 * place are kept. */
void ts_row_browser_set_list (TsRowBrowser *self, TsRowList *list, gboolean stays);

void ts_row_browser_find (TsRowBrowser *self, const char *text);
void ts_row_browser_sort (TsRowBrowser *self, int column, TsSort sort);

/* Adds a field for how many of the first rows to keep. Typing in it while the rows are unsorted
 * ranks them by @column, the largest first, unless that is negative. */
void ts_row_browser_offer_limit (TsRowBrowser *self, int column);

/* What the grid's rows answer, which may lag behind what has been typed. */
const TsRowQuery *ts_row_browser_get_query (TsRowBrowser *self);
TsTableGrid *ts_row_browser_get_grid (TsRowBrowser *self);

/* The table of the picked row, borrowed, or NULL if none is picked. It has been through the
 * model's readings. */
TsTable *ts_row_browser_get_picked (TsRowBrowser *self, gsize *row);

/* Puts @widget at the end of the bar; and beside the grid, where it should hide when not needed. */
void ts_row_browser_add_tool (TsRowBrowser *self, GtkWidget *widget);
void ts_row_browser_add_side (TsRowBrowser *self, GtkWidget *widget);
