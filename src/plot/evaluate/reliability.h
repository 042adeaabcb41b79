/* Whether probabilities mean what they say: of the rows given about 30%, about 30% should be in the
 * second class. */

#pragma once

#include "plot/evaluate/subject.h"

/* A TsPlotFunc for a TsEvaluationPlot. */
void ts_reliability_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                               gpointer data);
char *ts_reliability_plot_summarize (const TsEvaluationPlot *plot);
