/* The base of a view that is a chart over epochs. It marks the moment shown, reads out the values
 * under the pointer, and is a timeline too: dragging and the arrow keys go back in time. */

#pragma once

#include "app/widgets/plot-panel.h"
#include "plot/training/chart.h"

#define TS_TYPE_CHART_PANEL (ts_chart_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (TsChartPanel, ts_chart_panel, TS, CHART_PANEL, TsPlotPanel)

struct _TsChartPanelClass
{
  TsPlotPanelClass parent_class;
};

/* Takes @chart, which may be NULL. */
void ts_chart_panel_show (gpointer panel, TsChart *chart);

/* Marks the moment that the document now shows. */
void ts_chart_panel_mark_moment (gpointer panel);
