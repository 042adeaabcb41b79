/* A bar for each of the columns that matter most, as many as fit. */

#pragma once

#include "analysis/evaluate/importance.h"
#include "plot/palette.h"

/* A TsPlotFunc for a TsImportance. */
void ts_importance_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                              gpointer data);
char *ts_importance_plot_summarize (const TsImportance *importance);

/* The untranslated name of the column whose bar is at height @y, or NULL. */
const char *ts_importance_plot_find (const TsImportance *importance, double width, double height,
                                     const TsPalette *palette, double y);
