/* The base of a plot that is larger than its scrolled window, and draws only the part in view. */

#pragma once

#include "app/widgets/plot-view.h"

#define TS_TYPE_SCROLLED_PLOT (ts_scrolled_plot_get_type ())
G_DECLARE_DERIVABLE_TYPE (TsScrolledPlot, ts_scrolled_plot, TS, SCROLLED_PLOT, GtkWidget)

struct _TsScrolledPlotClass
{
  GtkWidgetClass parent_class;

  /* Calls ts_scrolled_plot_set_range() for a view of this size. */
  void (*resize) (TsScrolledPlot *self, int width, int height);
};

/* Drawn afresh whenever it scrolls. */
TsPlotView *ts_scrolled_plot_get_view (gpointer self);
GtkAdjustment *ts_scrolled_plot_get_adjustment (gpointer self, GtkOrientation orientation);
void ts_scrolled_plot_set_range (gpointer self, GtkOrientation orientation, double total,
                                 double visible, double step);
