#include "plot/evaluate/subject.h"

#define MARGIN 12.0
#define PADDING 0.04
#define MARKER_RADIUS 5.5

const TsRanking *
ts_evaluation_plot_get_ranking (const TsEvaluationPlot *plot)
{
  return plot->evaluation->rankings[plot->evaluation->part];
}

const TsErrorProfile *
ts_evaluation_plot_get_profile (const TsEvaluationPlot *plot)
{
  return plot->evaluation->profiles[plot->target];
}

const TsTarget *
ts_evaluation_plot_get_target (const TsEvaluationPlot *plot)
{
  return &plot->evaluation->model->encoder->targets[plot->target];
}

TsRect
ts_evaluation_plot_begin (cairo_t *cr, double width, double height, const TsPalette *palette,
                          const TsLegendItem *key, int n_items)
{
  TsRect bounds = { MARGIN, MARGIN / 2, width - 2 * MARGIN, height - 1.5 * MARGIN };
  double used =
      n_items == 0
          ? 0
          : ts_legend_draw (cr, palette, &(TsRect){ bounds.x, bounds.y, bounds.width, height / 4 },
                            key, n_items);

  bounds.y += used;
  bounds.height -= used;
  return bounds;
}

void
ts_axis_take_in (TsAxis *axis, double value)
{
  if (!isfinite (value))
    return;

  axis->min = MIN (axis->min, value);
  axis->max = MAX (axis->max, value);
}

void
ts_axis_pad (TsAxis *axis, gboolean logarithmic)
{
  double min = axis->min, max = axis->max;

  axis->logarithmic = logarithmic && min > 0;
  axis->min = axis->logarithmic ? min / pow (max / min, PADDING) : min - PADDING * (max - min);
  axis->max = axis->logarithmic ? max * pow (max / min, PADDING) : max + PADDING * (max - min);
}

void
ts_axes_line_to (const TsAxes *axes, cairo_t *cr, double x, double y)
{
  if (isfinite (x) && isfinite (y))
    cairo_line_to (cr, ts_axes_map_x (axes, x), ts_axes_map_y (axes, y));
  else
    cairo_new_sub_path (cr);
}

void
ts_axes_draw_level (const TsAxes *axes, cairo_t *cr, const TsPalette *palette, double y)
{
  cairo_save (cr);
  cairo_set_dash (cr, (double[]){ 4, 4 }, 2, 0);
  cairo_move_to (cr, axes->area.x, floor (ts_axes_map_y (axes, y)) + 0.5);
  cairo_rel_line_to (cr, axes->area.width, 0);
  ts_color_stroke (cr, palette->dim_text, 0.7, 1);
  cairo_restore (cr);
}

void
ts_axes_draw_marker (const TsAxes *axes, cairo_t *cr, const TsPalette *palette, double x, double y)
{
  if (isnan (x) || isnan (y))
    return;

  cairo_new_path (cr);
  cairo_arc (cr, ts_axes_map_x (axes, x), ts_axes_map_y (axes, y), MARKER_RADIUS + 1.5, 0,
             2 * G_PI);
  ts_color_fill (cr, palette->background, 1);
  cairo_arc (cr, ts_axes_map_x (axes, x), ts_axes_map_y (axes, y), MARKER_RADIUS, 0, 2 * G_PI);
  ts_color_fill (cr, palette->text, 1);
}
