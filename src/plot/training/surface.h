/* The cost surface as contours, darker where it is higher, with the paths of runs over it. */

#pragma once

#include "analysis/training/surface.h"
#include "plot/axes.h"

typedef struct
{
  const TsSurface *surface; /* borrowed; may be NULL */
  gint64 epoch;             /* the first path is pale from here on */
} TsSurfacePlot;

/* A TsPlotFunc of a TsSurfacePlot. */
void ts_surface_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                           gpointer data);

/* The area is square, so that a step downhill crosses the contours at a right angle. */
TsAxes ts_surface_plot_lay_out (const TsSurfacePlot *plot, const TsPalette *palette, double width,
                                double height);

/* The cost at a place, which runs from 0 to 1 along each side. */
char *ts_surface_plot_read (const TsSurfacePlot *plot, const double share[2]);
char *ts_surface_plot_summarize (const TsSurfacePlot *plot);
