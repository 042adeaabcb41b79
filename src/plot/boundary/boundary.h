/* The decision boundary: regions or a surface under the data's points, with axes and a key. */

#pragma once

#include "analysis/boundary/boundary.h"
#include "plot/axes.h"

typedef struct
{
  TsBoundary *boundary; /* borrowed */
  gboolean hard;        /* even regions instead of shading by confidence */
} TsBoundaryPlot;

/* A TsPlotFunc whose data is a TsBoundaryPlot. */
void ts_boundary_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                            gpointer data);

TsAxis ts_boundary_convert_axis (const TsPlaneAxis *axis);

/* Of TsLegendItem: the classes, then the marks. */
GArray *ts_boundary_list_key (const TsBoundary *boundary, const TsPalette *palette);

/* Where the plane lies in such a plot. */
TsRect ts_boundary_plot_find_area (const TsBoundary *boundary, double width, double height,
                                   const TsPalette *palette);
