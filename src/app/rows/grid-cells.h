/* Unseen widgets that lie over the drawn cells in view, for screen readers: GTK tells those only of
 * widgets. The one at the cursor holds the keyboard focus. */

#pragma once

#include "plot/table-view.h"

#include <gtk/gtk.h>

GtkWidget *ts_grid_cells_new (void);

/* Returns the cell that takes the focus: the cursor's, or the nearest in view. */
GtkWidget *ts_grid_cells_update (GtkWidget *cells, const TsTableView *view, TsTableWindow shown);

/* A cell's text, cut to a length that can be spoken or shown in a tooltip. */
char *ts_grid_cells_dup_text (const TsTableView *view, gsize line, int column);
