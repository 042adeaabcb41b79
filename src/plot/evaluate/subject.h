/* What the plots of an evaluation are drawn from, and what they do alike. */

#pragma once

#include "analysis/evaluate/evaluation.h"
#include "plot/axes.h"
#include "plot/legend.h"

#include <math.h>

typedef struct
{
  const TsEvaluation *evaluation; /* borrowed */
  int target;                     /* of a regression */
} TsEvaluationPlot;

const TsRanking *ts_evaluation_plot_get_ranking (const TsEvaluationPlot *plot);
const TsErrorProfile *ts_evaluation_plot_get_profile (const TsEvaluationPlot *plot);
const TsTarget *ts_evaluation_plot_get_target (const TsEvaluationPlot *plot);

/* Draws a key at the top, unless @cr is NULL, and returns the room below it. */
TsRect ts_evaluation_plot_begin (cairo_t *cr, double width, double height, const TsPalette *palette,
                                 const TsLegendItem *key, int n_items);

/* Widens @axis, which starts as TS_EMPTY_AXIS, to take in @value if that is finite. */
#define TS_EMPTY_AXIS ((TsAxis){ INFINITY, -INFINITY })
void ts_axis_take_in (TsAxis *axis, double value);

/* Leaves a little room at both ends. It becomes logarithmic if that is asked for and possible. */
void ts_axis_pad (TsAxis *axis, gboolean logarithmic);

/* Continues the path, in the axes' units. A value that is not finite breaks it. */
void ts_axes_line_to (const TsAxes *axes, cairo_t *cr, double x, double y);

/* A dashed line across the axes. */
void ts_axes_draw_level (const TsAxes *axes, cairo_t *cr, const TsPalette *palette, double y);

/* The dot that shows where the threshold is on a curve; nothing if a value is NAN. */
void ts_axes_draw_marker (const TsAxes *axes, cairo_t *cr, const TsPalette *palette, double x,
                          double y);
