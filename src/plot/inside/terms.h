/* The fit over one input, above the hidden units' weighted curves that add up to it. */

#pragma once

#include "analysis/inside/terms.h"
#include "plot/label.h"

typedef struct
{
  const TsTerms *terms;
  int n_added; /* the fit is shown from only this many terms; 0 for all */
} TsTermsPlot;

/* A TsPlotFunc whose data is a TsTermsPlot. */
void ts_terms_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                         gpointer data);

/* Picks out the curve nearest to a point of such a plot, with a read-out. */
void ts_terms_plot_draw_readout (cairo_t *cr, const TsRect *bounds, const TsPalette *palette,
                                 const TsTerms *terms, double x, double y);
