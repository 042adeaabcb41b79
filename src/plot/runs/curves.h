/* The training and validation losses of many runs, overlaid. Neither includes the penalty. */

#pragma once

#include "plot/cost/series.h"

typedef struct
{
  const char *name;
  const TsHistory *history;
  int color;      /* for ts_palette_run() */
  gboolean faint; /* only a rough, pale line, with no place in the key */
} TsCurvesRun;

/* Everything is borrowed. */
typedef struct
{
  const TsCurvesRun *runs; /* the most important first */
  int n_runs;
  TsMeasure measure;
  gboolean logarithmic;
} TsCurvesPlot;

/* A TsPlotFunc of a TsCurvesPlot. */
void ts_curves_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                          gpointer data);
TsAxes ts_curves_plot_lay_out (const TsCurvesPlot *plot, const TsPalette *palette, double width,
                               double height);

/* A line for each run that is not faint: its losses at the pixel @x, and any change made there. */
char *ts_curves_plot_read (const TsCurvesPlot *plot, const TsAxes *axes, double x);
char *ts_curves_plot_summarize (const TsCurvesPlot *plot);

/* Whether the run recorded @measure all the way. */
gboolean ts_curves_can_place (const TsHistory *history, TsMeasure measure);
