#include "plot/evaluate/fit.h"

#include "base/display.h"
#include "plot/evaluate/diagonal.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12.0
#define PADDING 0.04
#define FEW_PAIRS 400

static const TsPair *
get_pairs (const TsFitPlot *plot)
{
  return plot->evaluation->pairs + plot->target * plot->evaluation->n_pairs;
}

static const char *
get_name (const TsFitPlot *plot)
{
  return plot->evaluation->model->encoder->targets[plot->target].name;
}

static const TsResiduals *
get_residuals (const TsFitPlot *plot)
{
  return &plot->evaluation->scores[plot->evaluation->part]->residuals[plot->target];
}

/* Both axes share it, so that the diagonal runs from corner to corner. */
static TsAxis
find_range (const TsPair *pairs, gsize n_pairs, gboolean logarithmic)
{
  double min = INFINITY, max = -INFINITY;

  for (gsize i = 0; i < n_pairs; i++)
    {
      double predicted = isfinite (pairs[i].predicted) ? pairs[i].predicted : pairs[i].actual;

      min = fmin (min, fmin (pairs[i].actual, predicted));
      max = fmax (max, fmax (pairs[i].actual, predicted));
    }
  if (logarithmic && min > 0)
    return (TsAxis){ min / pow (max / min, PADDING), max * pow (max / min, PADDING), TRUE };
  return (TsAxis){ min - PADDING * (max - min), max + PADDING * (max - min) };
}

static void
draw_pairs (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsPair *pairs,
            gsize n_pairs)
{
  gboolean few = n_pairs <= FEW_PAIRS;

  ts_color_set_source (cr, palette->neutral, few ? 0.6 : 0.35);
  for (gsize i = 0; i < n_pairs; i++)
    if (isfinite (pairs[i].predicted))
      {
        double x = ts_axes_map_x (axes, pairs[i].actual);
        double y = ts_axes_map_y (axes, pairs[i].predicted);

        /* Small squares pass for dots, and are far quicker to fill. */
        if (few)
          cairo_arc (cr, x, y, 3.2, 0, 2 * G_PI);
        else
          cairo_rectangle (cr, round (x - 1.5), round (y - 1.5), 3, 3);
        cairo_fill (cr);
      }
}

static void
draw_captions (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsFitPlot *plot)
{
  const TsResiduals *residuals = get_residuals (plot);
  g_autofree char *r2 = ts_display_ratio (ts_residuals_get_r2 (residuals));
  g_autofree char *headline = g_strconcat ("R² ", r2, NULL);
  g_autofree char *note =
      g_strdup_printf (_ ("%'zu of %'zu rows drawn"), plot->evaluation->n_pairs, residuals->n);

  ts_diagonal_draw_caption (cr, palette, area, headline,
                            plot->evaluation->n_pairs < residuals->n ? note : NULL);
}

void
ts_fit_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  const TsFitPlot *plot = data;
  g_autofree char *actual = g_strdup_printf (_ ("%s (actual)"), get_name (plot));
  g_autofree char *predicted = g_strdup_printf (_ ("%s (predicted)"), get_name (plot));
  TsAxis range = find_range (get_pairs (plot), plot->evaluation->n_pairs,
                             plot->evaluation->model->encoder->targets[plot->target].logarithmic);
  TsAxes axes = { range, range };

  axes.x.title = actual;
  axes.y.title = predicted;
  ts_axes_lay_out (&axes, palette,
                   &(TsRect){ MARGIN, MARGIN / 2, width - 2 * MARGIN, height - 1.5 * MARGIN });
  ts_diagonal_draw_frame (cr, palette, &axes);
  draw_pairs (cr, palette, &axes, get_pairs (plot), plot->evaluation->n_pairs);
  draw_captions (cr, palette, &axes.area, plot);
}

char *
ts_fit_plot_summarize (const TsFitPlot *plot)
{
  g_autofree char *r2 = ts_display_ratio (ts_residuals_get_r2 (get_residuals (plot)));
  g_autofree char *mae = ts_display_amount (ts_residuals_get_mae (get_residuals (plot)));

  return g_strdup_printf (_ ("Predictions of %s are off by %s on average, and R² is %s."),
                          get_name (plot), mae, r2);
}
