/* One line of a run's history, drawn with no more shapes than the plot has columns of pixels. */

#pragma once

#include "plot/axes.h"
#include "run/history.h"

typedef enum
{
  TS_SERIES_TRAINING,
  TS_SERIES_VALIDATION, /* dashed */
  TS_SERIES_LOSS,       /* the training cost without the penalty */
} TsSeries;

/* What runs along the horizontal axis. */
typedef enum
{
  TS_MEASURE_EPOCHS,
  TS_MEASURE_UPDATES,
  TS_MEASURE_SECONDS,
} TsMeasure;

double ts_series_place (const TsHistoryPoint *point, TsMeasure measure);

/* The first point at or after @place, or the last. There must be one. */
const TsHistoryPoint *ts_series_find (const TsHistory *history, TsMeasure measure, double place);

typedef struct
{
  double least; /* of the positive values; INFINITY if there is none */
  double most;  /* of the finite values; 0 if there is none */
} TsExtent;

TsExtent ts_series_measure (const TsHistory *history, TsSeries series);

/* In the current source and line width. */
void ts_series_draw (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsSeries series,
                     TsMeasure measure);

/* The height of a cost. One that is off the scale lies on its edge. */
double ts_series_map (const TsAxes *axes, double value);

/* Makes a circle around a cost the path; no path if it is NAN. */
void ts_series_add_circle (cairo_t *cr, const TsAxes *axes, gint64 epoch, double value,
                           double radius);

/* Marks @point on both lines. */
void ts_series_draw_dots (cairo_t *cr, TsColor color, const TsAxes *axes,
                          const TsHistoryPoint *point);
