#include "plot/explain/effect.h"

#include "model/scan.h"
#include "plot/axes.h"
#include "plot/legend.h"

#include <glib/gi18n.h>

#define MARGIN 12.0
#define PADDING 0.04
#define SPREAD_SHARE 0.14 /* of the height, or of the width */
#define MAX_CURVES 6
#define FEW_POINTS 24

typedef struct
{
  const TsColumnEffect *effect;
  const TsPalette *palette;
  TsAxes axes;
  gboolean categories; /* they run down the side, where there is room for their names */
  gboolean all_answers;
} Plot;

static TsColor
choose_color (const Plot *plot, int answer)
{
  return plot->effect->encoder->task == TS_TASK_REGRESS ? plot->palette->accent
                                                        : ts_palette_class (plot->palette, answer);
}

static const double *
get_single (const TsColumnEffect *effect, int index)
{
  return effect->singles + (gsize) index * effect->n_points * effect->n_answers + effect->answer;
}

static void
widen (TsAxis *axis, const TsColumnEffect *effect, const double *curve)
{
  for (gsize i = 0; i < (gsize) effect->n_points; i++)
    if (isfinite (curve[i * effect->n_answers]))
      {
        axis->min = fmin (axis->min, curve[i * effect->n_answers]);
        axis->max = fmax (axis->max, curve[i * effect->n_answers]);
      }
}

static TsAxis
find_answers_axis (const Plot *plot, const char *title)
{
  const TsColumnEffect *effect = plot->effect;
  TsAxis axis = { INFINITY, -INFINITY, .title = title };
  double span;

  for (int answer = 0; answer < effect->n_answers; answer++)
    if (plot->all_answers || answer == effect->answer)
      widen (&axis, effect, effect->means + answer);
  for (int i = 0; i < effect->n_singles; i++)
    widen (&axis, effect, get_single (effect, i));
  ts_axis_mend (&axis);
  span = axis.max - axis.min;
  axis.min -= PADDING * span;
  axis.max += PADDING * span;
  return axis;
}

static TsAxis
find_values_axis (const TsColumnEffect *effect)
{
  const TsInput *input = &effect->encoder->inputs[effect->input];
  double low = effect->values[0], high = effect->values[effect->n_points - 1];
  double padding = (high - low) * fmax (0.25 / effect->n_points, 0.01);
  TsAxis axis = { low - padding, high + padding, .whole = TRUE,
                  .title = ts_column_get_title (input) };

  axis.dates = input->reading.has_dates;
  axis.clock = input->reading.has_times && !axis.dates;
  for (int i = 0; i < effect->n_points; i++)
    axis.whole &= effect->values[i] == floor (effect->values[i]);
  return axis;
}

static void
locate (const Plot *plot, int point, double answer, double *x, double *y)
{
  const TsColumnEffect *effect = plot->effect;

  *x = ts_axes_map_x (&plot->axes, plot->categories ? answer : effect->values[point]);
  *y = ts_axes_map_y (&plot->axes, plot->categories ? effect->n_points - 1 - point : answer);
}

static void
draw_line (cairo_t *cr, const Plot *plot, const double *curve, TsColor color, double alpha,
           double width)
{
  for (gsize i = 0; i < (gsize) plot->effect->n_points; i++)
    {
      double x, y;

      locate (plot, (int) i, curve[i * plot->effect->n_answers], &x, &y);
      if (isfinite (x + y))
        cairo_line_to (cr, x, y);
    }
  ts_color_stroke (cr, color, alpha, width);
}

static void
draw_mean (cairo_t *cr, const Plot *plot, int answer)
{
  const TsColumnEffect *effect = plot->effect;
  gboolean chief = answer == effect->answer;

  if (!plot->categories)
    draw_line (cr, plot, effect->means + answer, choose_color (plot, answer), 1, chief ? 3 : 1.5);
  for (int i = 0; effect->n_points <= FEW_POINTS && i < effect->n_points; i++)
    {
      double x, y;

      locate (plot, i, ts_column_effect_get_mean (effect, i, answer), &x, &y);
      if (isfinite (x + y))
        cairo_arc (cr, x, y, (chief ? 4 : 2.5) + 2 * plot->categories, 0, 2 * G_PI);
      ts_color_fill (cr, choose_color (plot, answer), 1);
    }
}

/* In a strip of its own: above the curves, or to the right of the categories. */
static void
draw_spread (cairo_t *cr, const Plot *plot, const TsRect *strip)
{
  const TsColumnEffect *effect = plot->effect;
  double most = G_MINDOUBLE;
  double pitch = (plot->categories ? strip->height : strip->width) / effect->n_points;
  double thickness = CLAMP (0.8 * pitch, 1, 18);

  for (int i = 0; i < effect->n_points; i++)
    most = fmax (most, effect->shares[i]);
  for (int i = 0; i < effect->n_points; i++)
    {
      double x, y,
          length = (plot->categories ? strip->width : strip->height) * effect->shares[i] / most;

      locate (plot, i, 0, &x, &y);
      ts_rect_fill (
          cr,
          plot->categories
              ? (TsRect){ strip->x, y - thickness / 2, length, thickness }
              : (TsRect){ x - thickness / 2, strip->y + strip->height - length, thickness, length },
          plot->palette->neutral, 0.45);
    }
}

/* Returns its height. */
static double
draw_legend (cairo_t *cr, const Plot *plot, const TsRect *bounds)
{
  const TsColumnEffect *effect = plot->effect;
  const TsPalette *palette = plot->palette;
  TsSwatch swatch = plot->categories ? TS_SWATCH_DOT : TS_SWATCH_LINE;
  TsLegendItem items[MAX_CURVES + 2];
  int n = 0;

  for (int answer = 0; answer < effect->n_answers; answer++)
    if (plot->all_answers || answer == effect->answer)
      items[n++] = (TsLegendItem){ plot->all_answers ? ts_answer_get_name (effect->encoder, answer)
                                                     : _ ("Mean prediction"),
                                   choose_color (plot, answer), swatch };
  items[n++] =
      (TsLegendItem){ _ ("Single rows"),
                      ts_color_mix (palette->background, choose_color (plot, effect->answer), 0.35),
                      TS_SWATCH_LINE };
  items[n++] =
      (TsLegendItem){ _ ("Where the data lies"),
                      ts_color_mix (palette->background, palette->neutral, 0.45), TS_SWATCH_DOT };
  return ts_legend_draw (cr, palette, bounds, items, n);
}

/* From the bottom up, as the axis counts. */
static GStrv
name_categories (const TsColumnEffect *effect)
{
  GStrv names = g_new0 (char *, effect->n_points + 1);

  for (int i = 0; i < effect->n_points; i++)
    names[effect->n_points - 1 - i] =
        ts_wording_format_value (&effect->encoder->inputs[effect->input], effect->values[i]);
  return names;
}

/* Takes the spread's strip out of @bounds, lays the axes out in the rest, and returns the strip. */
static TsRect
lay_out (Plot *plot, TsRect bounds)
{
  const TsRect *area = &plot->axes.area;
  double size = round (SPREAD_SHARE * (plot->categories ? bounds.width : bounds.height));

  bounds.width -= plot->categories ? size : 0;
  bounds.height -= plot->categories ? 0 : size;
  bounds.y += plot->categories ? 0 : size;
  ts_axes_lay_out (&plot->axes, plot->palette, &bounds);
  if (plot->categories)
    return (TsRect){ area->x + area->width + 6, area->y, size - 6, area->height };
  return (TsRect){ area->x, area->y - size - 3, area->width, size };
}

void
ts_effect_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                     gpointer data)
{
  const TsColumnEffect *effect = data;
  const TsEncoder *encoder = effect->encoder;
  const TsInput *input = &encoder->inputs[effect->input];
  Plot plot = { effect, palette, .categories = input->type == TS_COLUMN_CATEGORICAL };
  g_autofree char *subject = ts_wording_name_answer (encoder, effect->answer);
  g_auto (GStrv) names = plot.categories ? name_categories (effect) : NULL;
  TsRect bounds = { MARGIN, MARGIN / 2, width - 2 * MARGIN, height - 1.5 * MARGIN }, strip;
  TsAxis answers;
  double legend;

  plot.all_answers = encoder->n_classes > 2 && encoder->n_classes <= MAX_CURVES;
  answers = find_answers_axis (&plot, plot.all_answers ? _ ("Mean probability") : subject);
  plot.axes.x = plot.categories ? answers : find_values_axis (effect);
  plot.axes.y = plot.categories ? (TsAxis){ -0.5, effect->n_points - 0.5, .whole = TRUE,
                                            .names = (const char *const *) names,
                                            .title = ts_column_get_title (input) }
                                : answers;

  legend = draw_legend (cr, &plot, &(TsRect){ bounds.x, bounds.y, bounds.width, height / 4 }) + 4;
  strip = lay_out (&plot,
                   (TsRect){ bounds.x, bounds.y + legend, bounds.width, bounds.height - legend });
  ts_axes_draw_grid (&plot.axes, cr, palette);
  ts_axes_draw_labels (&plot.axes, cr, palette);
  draw_spread (cr, &plot, &strip);

  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (int i = 0; i < effect->n_singles; i++)
    draw_line (cr, &plot, get_single (effect, i), choose_color (&plot, effect->answer), 0.2, 1);
  for (int answer = 0; plot.all_answers && answer < effect->n_answers; answer++)
    if (answer != effect->answer)
      draw_mean (cr, &plot, answer);
  draw_mean (cr, &plot, effect->answer);
}
