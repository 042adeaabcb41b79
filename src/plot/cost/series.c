#include "plot/cost/series.h"

#include <math.h>

typedef struct
{
  float value, low, high;
} Sample;

static Sample
get_sample (const TsHistoryPoint *point, TsSeries series)
{
  if (series == TS_SERIES_VALIDATION)
    return (Sample){ point->validation, point->validation, point->validation };
  return (Sample){ point->cost, point->low, point->high };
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
draw_line (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsSeries series)
{
  for (gsize i = 0; i < history->n_points; i++)
    {
      Sample sample = get_sample (&history->points[i], series);

      if (!isnan (sample.value))
        cairo_line_to (cr, ts_axes_map_x (axes, history->points[i].epoch),
                       ts_series_map (axes, sample.value));
    }
  cairo_save (cr);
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
draw_columns (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsSeries series)
{
  Sample range = get_sample (&history->points[0], series);
  gsize i = 0;

  for (int x = (int) ts_axes_map_x (axes, history->points[0].epoch); i < history->n_points; x++)
    {
      double end = ts_axes_unmap_x (axes, x + 1);

      for (; i < history->n_points && history->points[i].epoch < end; i++)
        {
          Sample sample = get_sample (&history->points[i], series);

          range.value = sample.value;
          range.low = range.low < sample.low ? range.low : sample.low;
          range.high = range.high > sample.high ? range.high : sample.high;
        }
      draw_column (cr, axes, x, &range);
      range.low = range.high = range.value;
    }
}

void
ts_series_draw (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsSeries series)
{
  const TsHistoryPoint *last = ts_history_find (history, (gint64) axes->x.max);
  TsHistory visible = *history;

  if (history->n_points < 2)
    return;

  visible.n_points = last - history->points + (last->epoch <= axes->x.max);
  cairo_new_path (cr);
  if (visible.n_points > ts_axes_map_x (axes, last->epoch) - axes->area.x)
    draw_columns (cr, axes, &visible, series);
  else
    draw_line (cr, axes, &visible, series);
}

void
ts_series_add_circle (cairo_t *cr, const TsAxes *axes, gint64 epoch, double value, double radius)
{
  cairo_new_path (cr);
  if (!isnan (value))
    cairo_arc (cr, ts_axes_map_x (axes, epoch), ts_series_map (axes, value), radius, 0, 2 * G_PI);
}

void
ts_series_draw_dots (cairo_t *cr, const TsPalette *palette, const TsAxes *axes,
                     const TsHistoryPoint *point)
{
  ts_series_add_circle (cr, axes, point->epoch, point->validation, 3);
  ts_color_fill (cr, palette->negative, 1);
  ts_series_add_circle (cr, axes, point->epoch, point->cost, 3);
  ts_color_fill (cr, palette->positive, 1);
}
