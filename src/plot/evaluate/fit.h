/* A regression's rows as dots. The drawing functions are TsPlotFuncs for a TsEvaluationPlot, and
 * the picking functions give the TsPredictedRows whose dots lie at a point. */

#pragma once

#include "plot/evaluate/subject.h"

/* Predictions against the actual values. Perfect ones lie on the diagonal. */
void ts_fit_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                       gpointer data);
char *ts_fit_plot_summarize (const TsEvaluationPlot *plot);
GArray *ts_fit_plot_pick (const TsEvaluationPlot *plot, double width, double height,
                          const TsPalette *palette, double x, double y);

/* What the predictions leave over, against the predictions, within the band of their intervals. */
void ts_residual_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                            gpointer data);
char *ts_residual_plot_summarize (const TsEvaluationPlot *plot);
GArray *ts_residual_plot_pick (const TsEvaluationPlot *plot, double width, double height,
                               const TsPalette *palette, double x, double y);
