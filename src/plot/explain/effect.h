/* The mean prediction along a column, over some single rows' curves and the data's spread. */

#pragma once

#include "analysis/explain/effect.h"
#include "plot/palette.h"

/* A TsPlotFunc for a TsColumnEffect. */
void ts_effect_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                          gpointer data);
