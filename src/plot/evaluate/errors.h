/* More views of a regression's errors. The drawing functions are TsPlotFuncs for a
 * TsEvaluationPlot. */

#pragma once

#include "plot/evaluate/subject.h"

/* Some rows' intervals and actual values, and how each third of all the rows fared. */
void ts_interval_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                            gpointer data);
char *ts_interval_plot_summarize (const TsEvaluationPlot *plot);

/* A histogram of the errors as percentages of the actual values. */
void ts_percentage_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                              gpointer data);
char *ts_percentage_plot_summarize (const TsEvaluationPlot *plot);

/* The actual and predicted values over time, beside the value of the time before. */
void ts_chronicle_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                             gpointer data);
char *ts_chronicle_plot_summarize (const TsEvaluationPlot *plot);
