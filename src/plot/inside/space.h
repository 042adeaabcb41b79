/* The grid and the points as the layers of a network bend them. */

#pragma once

#include "analysis/inside/space.h"
#include "plot/label.h"

typedef struct
{
  const TsSpace *space;
  double position;       /* a stage, or a place between two */
  gboolean side_by_side; /* the inputs and each layer's activations, instead */
} TsSpacePlot;

/* A TsPlotFunc whose data is a TsSpacePlot. */
void ts_space_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                         gpointer data);
