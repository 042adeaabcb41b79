#include "plot/evaluate/fit.h"

#include "analysis/evaluate/consequences.h"
#include "base/display.h"
#include "plot/evaluate/diagonal.h"

#include <glib/gi18n.h>
#include <math.h>

#define FEW_DOTS 400
#define PICK_RADIUS 6.0
#define MOST_BAND_STEPS 20
#define ROWS_IN_BAND_STEP 10

typedef struct
{
  double x, y;
} Point;

typedef struct
{
  const GArray *rows;
  Point (*place) (const TsPredictedRow *row);
  char *x_title, *y_title;
  TsAxes axes;
} Scatter;

static void
scatter_clear (Scatter *scatter)
{
  g_free (scatter->x_title);
  g_free (scatter->y_title);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scatter, scatter_clear)

static const TsPredictedRow *
get_row (const Scatter *scatter, guint index)
{
  return &g_array_index (scatter->rows, TsPredictedRow, index);
}

static const TsResiduals *
get_residuals (const TsEvaluationPlot *plot)
{
  return &plot->evaluation->scores[plot->evaluation->part]->residuals[plot->target];
}

/* In pixels; NAN for a row that has no dot. */
static Point
locate (const Scatter *scatter, guint index)
{
  Point point = scatter->place (get_row (scatter, index));

  if (!isfinite (point.x) || !isfinite (point.y))
    return (Point){ NAN, NAN };
  return (Point){ ts_axes_map_x (&scatter->axes, point.x),
                  ts_axes_map_y (&scatter->axes, point.y) };
}

static void
draw_dots (cairo_t *cr, const TsPalette *palette, const Scatter *scatter)
{
  gboolean few = scatter->rows->len <= FEW_DOTS;

  ts_color_set_source (cr, palette->neutral, few ? 0.6 : 0.45);
  for (guint i = 0; i < scatter->rows->len; i++)
    {
      Point dot = locate (scatter, i);

      if (isnan (dot.x))
        continue;

      /* Small squares pass for dots, and are far quicker to fill. */
      if (few)
        cairo_arc (cr, dot.x, dot.y, 3.2, 0, 2 * G_PI);
      else
        cairo_rectangle (cr, round (dot.x - 1.5), round (dot.y - 1.5), 3, 3);
      cairo_fill (cr);
    }
}

static GArray *
pick (const Scatter *scatter, double x, double y)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (TsPredictedRow));

  for (guint i = 0; i < scatter->rows->len; i++)
    {
      Point dot = locate (scatter, i);

      if (hypot (dot.x - x, dot.y - y) <= PICK_RADIUS)
        g_array_append_vals (rows, get_row (scatter, i), 1);
    }
  return rows;
}

/* NULL if every row is drawn. */
static char *
count_drawn (const TsEvaluationPlot *plot)
{
  gsize drawn = ts_evaluation_plot_get_profile (plot)->sample->len, all = get_residuals (plot)->n;

  return drawn < all ? g_strdup_printf (_ ("%'zu of %'zu rows drawn"), drawn, all) : NULL;
}

static Point
place_fit (const TsPredictedRow *row)
{
  return (Point){ row->actual, row->predicted };
}

/* Both axes have one range, so that the diagonal runs from corner to corner. */
static void
lay_out_fit (Scatter *scatter, const TsEvaluationPlot *plot, double width, double height,
             const TsPalette *palette)
{
  const TsTarget *target = ts_evaluation_plot_get_target (plot);
  TsRect bounds = ts_evaluation_plot_begin (NULL, width, height, palette, NULL, 0);
  TsAxis range = TS_EMPTY_AXIS;

  scatter->rows = ts_evaluation_plot_get_profile (plot)->sample;
  scatter->place = place_fit;
  for (guint i = 0; i < scatter->rows->len; i++)
    {
      ts_axis_take_in (&range, get_row (scatter, i)->actual);
      ts_axis_take_in (&range, get_row (scatter, i)->predicted);
    }
  ts_axis_pad (&range, target->logarithmic);
  scatter->axes = (TsAxes){ range, range };
  scatter->axes.x.title = scatter->x_title =
      g_strdup_printf (_ ("%s (actual)"), ts_column_get_title (target));
  scatter->axes.y.title = scatter->y_title =
      g_strdup_printf (_ ("%s (predicted)"), ts_column_get_title (target));
  ts_axes_lay_out (&scatter->axes, palette, &bounds);
}

void
ts_fit_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  g_autofree char *r2 = ts_display_ratio (ts_residuals_get_r2 (get_residuals (data)));
  g_autofree char *headline = g_strconcat ("R² ", r2, NULL);
  g_autofree char *note = count_drawn (data);
  g_auto (Scatter) scatter = { 0 };

  lay_out_fit (&scatter, data, width, height, palette);
  ts_diagonal_draw_frame (cr, palette, &scatter.axes);
  draw_dots (cr, palette, &scatter);
  ts_diagonal_draw_caption (cr, palette, &scatter.axes.area, headline, note);
}

char *
ts_fit_plot_summarize (const TsEvaluationPlot *plot)
{
  g_autofree char *r2 = ts_display_ratio (ts_residuals_get_r2 (get_residuals (plot)));
  g_autofree char *mae = ts_display_amount (ts_residuals_get_mae (get_residuals (plot)));

  return g_strdup_printf (_ ("Predictions of %s are off by %s on average, and R² is %s."),
                          ts_column_get_title (ts_evaluation_plot_get_target (plot)), mae, r2);
}

GArray *
ts_fit_plot_pick (const TsEvaluationPlot *plot, double width, double height,
                  const TsPalette *palette, double x, double y)
{
  g_auto (Scatter) scatter = { 0 };

  lay_out_fit (&scatter, plot, width, height, palette);
  return pick (&scatter, x, y);
}

static Point
place_residual (const TsPredictedRow *row)
{
  return (Point){ row->predicted, row->actual - row->predicted };
}

static guint
count_band_steps (const Scatter *scatter)
{
  return CLAMP (scatter->rows->len / ROWS_IN_BAND_STEP, 1, MOST_BAND_STEPS);
}

/* The mean prediction and interval of some neighbouring rows, the interval less the prediction. */
static TsPredictedRow
average_step (const Scatter *scatter, guint step)
{
  guint first = step * scatter->rows->len / count_band_steps (scatter);
  guint n = (step + 1) * scatter->rows->len / count_band_steps (scatter) - first;
  TsPredictedRow mean = { 0 };

  for (const TsPredictedRow *row = get_row (scatter, first); row < get_row (scatter, first) + n;
       row++)
    {
      mean.predicted += row->predicted / n;
      mean.interval.low += (row->interval.low - row->predicted) / n;
      mean.interval.high += (row->interval.high - row->predicted) / n;
    }
  return mean;
}

static void
draw_band (cairo_t *cr, const TsPalette *palette, const Scatter *scatter)
{
  int n = (int) count_band_steps (scatter);

  /* Along the top and back along the bottom, level from the outer steps to the outer rows. */
  for (int side = 0; side < 2; side++)
    for (int i = -1; i <= n; i++)
      {
        int step = side == 0 ? i : n - 1 - i;
        TsPredictedRow mean = average_step (scatter, CLAMP (step, 0, n - 1));

        if (step < 0 || step == n)
          mean.predicted = get_row (scatter, step < 0 ? 0 : scatter->rows->len - 1)->predicted;
        ts_axes_line_to (&scatter->axes, cr, mean.predicted,
                         side == 0 ? mean.interval.high : mean.interval.low);
      }
  ts_color_fill (cr, palette->accent, 0.16);
}

static void
lay_out_residuals (Scatter *scatter, const TsEvaluationPlot *plot, cairo_t *cr, double width,
                   double height, const TsPalette *palette)
{
  const TsErrorProfile *profile = ts_evaluation_plot_get_profile (plot);
  const TsTarget *target = ts_evaluation_plot_get_target (plot);
  g_autofree char *share = ts_consequences_format_share (profile->share);
  g_autofree char *band = g_strdup_printf (_ ("Mean %s interval"), share);
  g_autofree char *drawn = count_drawn (plot);
  const TsLegendItem key[] = {
    { drawn != NULL ? drawn : _ ("Rows"), palette->neutral, TS_SWATCH_DOT },
    { band, ts_color_mix (palette->background, palette->accent, 0.3), TS_SWATCH_DOT },
  };
  TsRect bounds =
      ts_evaluation_plot_begin (cr, width, height, palette, key, profile->share > 0 ? 2 : 1);
  TsAxes *axes = &scatter->axes;

  scatter->rows = profile->sample;
  scatter->place = place_residual;
  *axes = (TsAxes){ TS_EMPTY_AXIS, { 0, 0, .title = _ ("Actual − predicted") } };
  for (guint i = 0; i < scatter->rows->len; i++)
    {
      ts_axis_take_in (&axes->x, get_row (scatter, i)->predicted);
      ts_axis_take_in (&axes->y, fabs (place_residual (get_row (scatter, i)).y));
    }
  for (guint step = 0; step < count_band_steps (scatter); step++)
    {
      TsInterval reach = average_step (scatter, step).interval;

      ts_axis_take_in (&axes->y, fmax (reach.high, -reach.low));
    }
  axes->y.min = -axes->y.max;
  ts_axis_pad (&axes->x, target->logarithmic);
  ts_axis_pad (&axes->y, FALSE);
  axes->x.title = scatter->x_title =
      g_strdup_printf (_ ("%s (predicted)"), ts_column_get_title (target));
  ts_axes_lay_out (axes, palette, &bounds);
}

void
ts_residual_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                       gpointer data)
{
  g_auto (Scatter) scatter = { 0 };

  lay_out_residuals (&scatter, data, cr, width, height, palette);
  ts_axes_draw_grid (&scatter.axes, cr, palette);
  ts_axes_draw_labels (&scatter.axes, cr, palette);
  draw_band (cr, palette, &scatter);
  ts_axes_draw_level (&scatter.axes, cr, palette, 0);
  draw_dots (cr, palette, &scatter);
}

char *
ts_residual_plot_summarize (const TsEvaluationPlot *plot)
{
  const TsErrorProfile *profile = ts_evaluation_plot_get_profile (plot);
  const TsPredictedRow *worst = &g_array_index (profile->worst, TsPredictedRow, 0);
  g_autofree char *bias = ts_display_amount (profile->bias);
  g_autofree char *largest = ts_display_amount (place_residual (worst).y);

  return g_strdup_printf (
      _ ("The actual value less the prediction is %s on average, and %s in the worst row."), bias,
      largest);
}

GArray *
ts_residual_plot_pick (const TsEvaluationPlot *plot, double width, double height,
                       const TsPalette *palette, double x, double y)
{
  g_auto (Scatter) scatter = { 0 };

  lay_out_residuals (&scatter, plot, NULL, width, height, palette);
  return pick (&scatter, x, y);
}
