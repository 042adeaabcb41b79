#include "plot/cost/series.h"

#include <math.h>

#define DASH 5
#define GAP 4

typedef struct
{
  float value, low, high;
} Sample;

static Sample
get_sample (const TsHistoryPoint *point, TsSeries series)
{
  if (series == TS_SERIES_VALIDATION)
    return (Sample){ point->validation, point->validation, point->validation };
  if (series == TS_SERIES_LOSS)
    return (Sample){ point->loss, point->loss, point->loss };
  return (Sample){ point->cost, point->low, point->high };
}

double
ts_series_place (const TsHistoryPoint *point, TsMeasure measure)
{
  if (measure == TS_MEASURE_SECONDS)
    return point->seconds;
  return (double) (measure == TS_MEASURE_UPDATES ? point->updates : point->epoch);
}

const TsHistoryPoint *
ts_series_find (const TsHistory *history, TsMeasure measure, double place)
{
  gsize low = 0;

  for (gsize high = history->n_points - 1; low < high;)
    {
      gsize middle = (low + high) / 2;

      if (ts_series_place (&history->points[middle], measure) < place)
        low = middle + 1;
      else
        high = middle;
    }
  return &history->points[low];
}

TsExtent
ts_series_measure (const TsHistory *history, TsSeries series)
{
  TsExtent extent = { INFINITY, 0 };

  for (gsize i = 0; i < history->n_points; i++)
    {
      Sample sample = get_sample (&history->points[i], series);

      if (sample.low > 0 && sample.low < extent.least)
        extent.least = sample.low;
      if (sample.high > extent.most && isfinite (sample.high))
        extent.most = sample.high;
    }
  return extent;
}

double
ts_series_map (const TsAxes *axes, double value)
{
  return ts_axes_map_y (axes, CLAMP (value, axes->y.min, axes->y.max));
}

static void
draw_line (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsSeries series,
           TsMeasure measure)
{
  for (gsize i = 0; i < history->n_points; i++)
    {
      Sample sample = get_sample (&history->points[i], series);

      if (!isnan (sample.value + ts_series_place (&history->points[i], measure)))
        cairo_line_to (cr, ts_axes_map_x (axes, ts_series_place (&history->points[i], measure)),
                       ts_series_map (axes, sample.value));
    }
  cairo_save (cr);
  cairo_set_dash (cr, (const double[]){ DASH, GAP }, series == TS_SERIES_VALIDATION ? 2 : 0, 0);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_FAST);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_column (cairo_t *cr, const TsAxes *axes, double x, const Sample *range)
{
  double thickness = cairo_get_line_width (cr);
  double top = ts_series_map (axes, range->high);
  double height = ts_series_map (axes, range->low) - top;

  /* Whole pixels fill several times quicker, and only a flat stretch would show the steps. A steep
   * one takes two columns, so as not to look thinner. */
  if (height > thickness)
    cairo_rectangle (cr, x, round (top - thickness / 2), 2, round (height + thickness));
  else if (!isnan (height))
    cairo_rectangle (cr, x, top - thickness / 2, 1, height + thickness);
  cairo_fill (cr);
}

/* One rectangle for each column of pixels, from its least value to its greatest. Each starts at
 * the last value of the one before, which joins them. */
static void
draw_columns (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsSeries series,
              TsMeasure measure)
{
  Sample range = get_sample (&history->points[0], series);
  gsize i = 0;

  for (int x = (int) axes->area.x; i < history->n_points && x <= axes->area.x + axes->area.width;
       x++)
    {
      double end = ts_axes_unmap_x (axes, x + 1);

      for (; i < history->n_points && ts_series_place (&history->points[i], measure) < end; i++)
        {
          Sample sample = get_sample (&history->points[i], series);

          range.value = sample.value;
          range.low = range.low < sample.low ? range.low : sample.low;
          range.high = range.high > sample.high ? range.high : sample.high;
        }
      if (series != TS_SERIES_VALIDATION || x % (DASH + GAP) < DASH)
        draw_column (cr, axes, x, &range);
      range.low = range.high = range.value;
    }
}

void
ts_series_draw (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsSeries series,
                TsMeasure measure)
{
  const TsHistoryPoint *last;
  TsHistory visible = *history;

  if (history->n_points < 2)
    return;

  last = ts_series_find (history, measure, axes->x.max);
  visible.n_points = last - history->points + (ts_series_place (last, measure) <= axes->x.max);
  cairo_new_path (cr);
  if (visible.n_points > ts_axes_map_x (axes, ts_series_place (last, measure)) - axes->area.x)
    draw_columns (cr, axes, &visible, series, measure);
  else
    draw_line (cr, axes, &visible, series, measure);
}

void
ts_series_add_circle (cairo_t *cr, const TsAxes *axes, gint64 epoch, double value, double radius)
{
  cairo_new_path (cr);
  if (!isnan (value))
    cairo_arc (cr, ts_axes_map_x (axes, epoch), ts_series_map (axes, value), radius, 0, 2 * G_PI);
}

void
ts_series_draw_dots (cairo_t *cr, TsColor color, const TsAxes *axes, const TsHistoryPoint *point)
{
  ts_series_add_circle (cr, axes, point->epoch, point->validation, 3);
  ts_color_fill (cr, color, 1);
  ts_series_add_circle (cr, axes, point->epoch, point->cost, 3);
  ts_color_fill (cr, color, 1);
}
