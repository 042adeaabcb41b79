#include "plot/evaluate/reliability.h"

#include "base/display.h"
#include "plot/evaluate/diagonal.h"

#include <glib/gi18n.h>
#include <math.h>

#define BAR_WIDTH 10.0
#define LEAST_RADIUS 2.5
#define MOST_RADIUS 7.0

/* Where the share would fall 19 times in 20, if the probability were true. */
static void
draw_chance (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsReliabilityBin *bin)
{
  double reach = 1.96 * sqrt (bin->predicted * (1 - bin->predicted) / bin->rows);
  double top = ts_axes_map_y (axes, fmin (bin->predicted + reach, 1));
  double bottom = ts_axes_map_y (axes, fmax (bin->predicted - reach, 0));

  ts_rect_fill (cr,
                (TsRect){ round (ts_axes_map_x (axes, bin->predicted) - BAR_WIDTH / 2), top,
                          BAR_WIDTH, bottom - top },
                palette->neutral, 0.3);
}

static void
draw_bins (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsRanking *ranking)
{
  const TsReliabilityBin *end = ranking->bins + TS_RELIABILITY_BINS;
  TsColor color = ts_palette_class (palette, 1);
  double most = 0;

  for (const TsReliabilityBin *bin = ranking->bins; bin < end; bin++)
    if (bin->rows > 0)
      {
        draw_chance (cr, palette, axes, bin);
        most = fmax (most, bin->rows);
      }

  for (const TsReliabilityBin *bin = ranking->bins; bin < end; bin++)
    if (bin->rows > 0)
      ts_axes_line_to (axes, cr, bin->predicted, bin->observed);
  ts_color_stroke (cr, color, 1, 1.5);

  for (const TsReliabilityBin *bin = ranking->bins; bin < end; bin++)
    if (bin->rows > 0)
      {
        cairo_arc (cr, ts_axes_map_x (axes, bin->predicted), ts_axes_map_y (axes, bin->observed),
                   fmax (MOST_RADIUS * sqrt (bin->rows / most), LEAST_RADIUS), 0, 2 * G_PI);
        ts_color_fill (cr, color, 1);
      }
}

void
ts_reliability_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                          gpointer data)
{
  const TsEvaluationPlot *plot = data;
  const TsRanking *ranking = ts_evaluation_plot_get_ranking (plot);
  const char *second = plot->evaluation->model->encoder->classes[1];
  g_autofree char *said = g_strdup_printf (_ ("Probability given to “%s”"), second);
  g_autofree char *seen = g_strdup_printf (_ ("Share that is “%s”"), second);
  g_autofree char *gap = ts_display_ratio (ts_ranking_get_miscalibration (ranking));
  g_autofree char *headline = g_strdup_printf (_ ("Mean gap %s"), gap);
  const TsLegendItem key[] = {
    { _ ("Rows of like probability"), ts_palette_class (palette, 1), TS_SWATCH_DOT },
    { _ ("Within chance"), ts_color_mix (palette->background, palette->neutral, 0.4),
      TS_SWATCH_DOT },
  };
  TsRect bounds = ts_evaluation_plot_begin (cr, width, height, palette, key, G_N_ELEMENTS (key));
  TsAxes axes = { { 0, 1, .title = said }, { 0, 1, .title = seen } };

  ts_axes_lay_out (&axes, palette, &bounds);
  ts_diagonal_draw_frame (cr, palette, &axes);
  draw_bins (cr, palette, &axes, ranking);
  ts_diagonal_draw_caption (cr, palette, &axes.area, headline, NULL);
}

char *
ts_reliability_plot_summarize (const TsEvaluationPlot *plot)
{
  g_autofree char *gap =
      ts_display_ratio (ts_ranking_get_miscalibration (ts_evaluation_plot_get_ranking (plot)));

  return g_strdup_printf (
      _ ("The probability of “%s” differs from how often it happens by %s on average."),
      plot->evaluation->model->encoder->classes[1], gap);
}
