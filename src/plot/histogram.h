/* A column's histogram, each bar stacked by class. */

#pragma once

#include "plot/label.h"
#include "table/infer/histogram.h"

/* Only the bars, in grey if @muted. */
void ts_histogram_draw_bars (cairo_t *cr, const TsRect *area, const TsPalette *palette,
                             const TsHistogram *histogram, gboolean muted);

/* With labels. */
void ts_histogram_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                        const TsHistogram *histogram);

/* For a screen reader. */
char *ts_histogram_summarise (const TsHistogram *histogram);
