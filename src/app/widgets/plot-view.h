/* Shows any plot in the current style, and copies or saves it: from its context menu, and through
 * its actions plot.copy and plot.save (png, svg or pdf). It has no size of its own. Its "title"
 * property is the accessible name and the suggested file name. */

#pragma once

#include "plot/image.h"

#include <gtk/gtk.h>

#define TS_TYPE_PLOT_VIEW (ts_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (TsPlotView, ts_plot_view, TS, PLOT_VIEW, GtkWidget)

/* For the light or dark style in use, with the default font. */
TsPalette ts_plot_view_choose_palette (void);

/* @plot is drawn into a cached picture, and is what gets copied or saved. */
void ts_plot_view_set_plot (TsPlotView *self, TsPlotFunc plot, gpointer data);

/* Drawn above it, on screen only, by gtk_widget_queue_draw(): read-outs and highlights. */
void ts_plot_view_set_overlay (TsPlotView *self, TsPlotFunc overlay, gpointer data);

/* The plot's data has changed. */
void ts_plot_view_invalidate (TsPlotView *self);

/* What a screen reader says of it. */
void ts_plot_view_set_summary (TsPlotView *self, const char *summary);
const char *ts_plot_view_get_summary (TsPlotView *self);
const TsPalette *ts_plot_view_get_palette (TsPlotView *self);

/* Adds @section, of the owner's actions, below copying and saving. */
void ts_plot_view_extend_menu (TsPlotView *self, GMenuModel *section);

/* A flat button with the copy and save menu, for a card's header. */
GtkWidget *ts_plot_view_create_menu_button (TsPlotView *self);
