/* For two classes: what each threshold finds, and at what price. The one in use is marked. The
 * drawing functions are TsPlotFuncs for a TsEvaluationPlot. */

#pragma once

#include "plot/evaluate/subject.h"

void ts_precision_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                             gpointer data);
char *ts_precision_plot_summarize (const TsEvaluationPlot *plot);

/* How much of the second class is among the rows with the highest probabilities. */
void ts_gain_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                        gpointer data);
char *ts_gain_plot_summarize (const TsEvaluationPlot *plot);

/* The cost, precision and recall along the threshold. It is there to choose by, so it always shows
 * the rows of ts_evaluation_choose_tuning_part(). */
void ts_threshold_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                             gpointer data);
char *ts_threshold_plot_summarize (const TsEvaluationPlot *plot);

/* The threshold, from 0 to 1, that lies at @x. */
double ts_threshold_plot_unmap (const TsEvaluationPlot *plot, double width, double height,
                                const TsPalette *palette, double x);
