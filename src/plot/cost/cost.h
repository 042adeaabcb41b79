/* The cost curve of a run, over those of earlier runs. It is also the run's timeline. */

#pragma once

#include "plot/axes.h"
#include "run/snapshot.h"

typedef struct
{
  const char *name;
  const TsHistory *history;
  int color; /* for ts_palette_run() */
} TsCostRun;

/* Everything is borrowed. */
typedef struct
{
  const TsSnapshot *snapshot; /* may be NULL */
  const TsCostRun *earlier;   /* the oldest first */
  int n_earlier;
  gboolean logarithmic;
  const char *placeholder; /* shown until there is a curve; may be NULL */
  int color;
} TsCostPlot;

/* A TsPlotFunc of a TsCostPlot. */
void ts_cost_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                        gpointer data);

/* The ranges grow in round steps, so that the picture holds still while a run goes on. */
TsAxes ts_cost_plot_lay_out (const TsCostPlot *plot, const TsPalette *palette, double width,
                             double height);

/* The last epoch of the run itself; 0 until it has a curve. */
gint64 ts_cost_plot_get_length (const TsCostPlot *plot);

/* What the curve of the run itself is called. */
const char *ts_cost_plot_name_run (const TsCostPlot *plot);

/* A sentence or two for someone who cannot see it. */
char *ts_cost_plot_summarize (const TsCostPlot *plot);

/* What follows the pointer over a cost plot, and so is drawn apart from it. */

/* The moment shown, with what came after it veiled. */
void ts_cost_plot_draw_playhead (const TsCostPlot *plot, cairo_t *cr, const TsPalette *palette,
                                 const TsAxes *axes, gint64 epoch);

/* The values of every run at @epoch, and the changes made near it. */
void ts_cost_plot_draw_readout (const TsCostPlot *plot, cairo_t *cr, const TsPalette *palette,
                                const TsAxes *axes, gint64 epoch);
