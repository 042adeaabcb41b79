/* The candidates of a search for the hidden size, each in a column of its own, with error bars. */

#pragma once

#include "plot/label.h"
#include "run/trials/search.h"

typedef struct
{
  TsSearch search;
  TsTask task;
  int in_use; /* the hidden size to mark as the network's, or 0 */
} TsSearchPlot;

/* A TsPlotFunc for a TsSearchPlot. */
void ts_search_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                          gpointer data);
char *ts_search_plot_summarize (const TsSearchPlot *plot);
char *ts_search_plot_describe_candidate (const TsSearchPlot *plot, int index);

/* The rectangle that the candidates share in equal columns. */
TsRect ts_search_plot_lay_out (const TsSearchPlot *plot, double width, double height,
                               const TsPalette *palette);
