/* A few lines over one horizontal axis, with a key, and perhaps a second chart below that shares
 * both. The views of gradients, the rate and sweeps are such charts. */

#pragma once

#include "plot/axes.h"

typedef struct
{
  double x, y; /* a y of NAN breaks the line */
} TsChartPoint;

typedef struct
{
  char *name;
  int run;      /* its colour, for ts_palette_run(); or −1 for a layer's */
  double depth; /* of that layer, from 0 for the first to 1 for the outputs */
  gboolean dashed;
  GArray *points; /* of TsChartPoint, by rising x */
} TsChartLine;

typedef struct _TsChart
{
  TsAxis x, y;
  GStrv names; /* owns x.names */
  GArray *lines;
  gboolean dots;           /* at every point */
  double marker;           /* the x to single out, or NAN */
  const char *placeholder; /* shown instead, unless NULL */
  struct _TsChart *shares; /* below: a percentage for each of the same lines; or NULL */
} TsChart;

TsChart *ts_chart_new (void);
void ts_chart_free (TsChart *chart);

/* Takes @name. Valid until another line is added. */
TsChartLine *ts_chart_add_line (TsChart *chart, char *name, int run);
void ts_chart_line_add (TsChartLine *line, double x, double y);

/* Gives the vertical axis whole powers of ten that hold every value, but at most @decades. */
void ts_chart_fit_logarithmic (TsChart *chart, int decades);

/* A TsPlotFunc of a TsChart. */
void ts_chart_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                    gpointer data);

/* The area reaches over both charts. */
TsAxes ts_chart_lay_out (const TsChart *chart, const TsPalette *palette, double width,
                         double height);

/* @heading, and then a line of text for each line that reaches @x. */
char *ts_chart_read (const TsChart *chart, const char *heading, double x);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsChart, ts_chart_free)
