/* ROC curves. Of many, it shows those with the least area. For two classes it marks the
 * threshold. */

#pragma once

#include "plot/evaluate/subject.h"

/* A TsPlotFunc for a TsEvaluationPlot. */
void ts_roc_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                       gpointer data);
char *ts_roc_plot_summarize (const TsEvaluationPlot *plot);
