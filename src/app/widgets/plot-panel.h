/* The base of a view of the Train page that is one plot: a header with a title, a caption, tools
 * and the copy and save menu, above a TsPlotView. A subclass needs no template. */

#pragma once

#include "app/widgets/panel.h"
#include "app/widgets/plot-view.h"

#define TS_TYPE_PLOT_PANEL (ts_plot_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (TsPlotPanel, ts_plot_panel, TS, PLOT_PANEL, TsPanel)

struct _TsPlotPanelClass
{
  TsPanelClass parent_class;
};

TsPlotView *ts_plot_panel_get_view (gpointer panel);

/* A card of the Train page sets it from its table of views. */
void ts_plot_panel_set_title (gpointer panel, const char *title);

/* A few dim words beside the title. */
void ts_plot_panel_set_caption (gpointer panel, const char *caption);

/* Puts a flat button or the like in the header, after those added before. */
void ts_plot_panel_add_tool (gpointer panel, GtkWidget *tool);
