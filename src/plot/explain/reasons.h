/* A waterfall from the mean prediction to a row's own, a step for each column. Those that do not
 * fit make one step together. */

#pragma once

#include "analysis/explain/reasons.h"
#include "plot/palette.h"

/* A TsPlotFunc for a TsReasons. */
void ts_reasons_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                           gpointer data);
char *ts_reasons_plot_summarize (const TsReasons *reasons);
