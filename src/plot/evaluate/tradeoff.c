#include "plot/evaluate/tradeoff.h"

#include "analysis/evaluate/consequences.h"
#include "base/display.h"
#include "plot/evaluate/diagonal.h"

#include <glib/gi18n.h>
#include <math.h>

#define INSET 10.0
#define N_STEPS 200
#define UPPER_SHARE 0.46

static const char *
get_class (const TsEvaluationPlot *plot)
{
  return plot->evaluation->model->encoder->classes[1];
}

static TsTally
tally_in_use (const TsEvaluationPlot *plot, const TsRanking *ranking)
{
  return ts_ranking_tally (ranking, plot->evaluation->model->threshold);
}

static void
stroke_curve (cairo_t *cr, TsColor color)
{
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  ts_color_stroke (cr, color, 1, 2);
}

/* The key and the layout of a plot that has one curve, and a dashed line for guessing. */
static void
begin_curve (cairo_t *cr, double width, double height, const TsPalette *palette,
             const TsEvaluationPlot *plot, TsAxes *axes)
{
  g_autofree char *positive = g_strdup_printf (_ ("“%s” counts as positive"), get_class (plot));
  g_autofree char *threshold = ts_consequences_name_threshold (plot->evaluation->model);
  const TsLegendItem key[] = {
    { positive, ts_palette_class (palette, 1), TS_SWATCH_LINE },
    { _ ("Guessing"), palette->dim_text, TS_SWATCH_DASHES },
    { threshold, palette->text, TS_SWATCH_DOT },
  };
  TsRect bounds = ts_evaluation_plot_begin (cr, width, height, palette, key, G_N_ELEMENTS (key));

  ts_axes_lay_out (axes, palette, &bounds);
}

void
ts_precision_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                        gpointer data)
{
  const TsRanking *ranking = ts_evaluation_plot_get_ranking (data);
  TsTally tally = tally_in_use (data, ranking);
  TsAxes axes = { { 0, 1, .title = _ ("Recall") },
                  { 0, 1, .title = C_ ("score of a class", "Precision") } };
  g_autofree char *area = ts_display_ratio (ranking->average_precision);
  g_autofree char *headline = g_strdup_printf (_ ("Average precision %s"), area);
  double recall = 0;

  begin_curve (cr, width, height, palette, data, &axes);
  ts_axes_draw_grid (&axes, cr, palette);
  ts_axes_draw_labels (&axes, cr, palette);
  ts_axes_draw_level (&axes, cr, palette, (double) ranking->counts[1] / ranking->n_rows);

  /* In steps, since a slope between two cuts would promise what no threshold gives. */
  for (guint i = 0; i < ranking->cuts->len; i++)
    {
      const TsTally *cut = &g_array_index (ranking->cuts, TsCut, i).tally;

      ts_axes_line_to (&axes, cr, recall, ts_tally_get_precision (cut));
      recall = ts_tally_get_recall (cut);
      ts_axes_line_to (&axes, cr, recall, ts_tally_get_precision (cut));
    }
  stroke_curve (cr, ts_palette_class (palette, 1));

  /* The curve ends at the right, and low down if the class is rare. */
  ts_label_draw (cr, palette, headline, axes.area.x + INSET,
                 axes.area.y + axes.area.height - INSET / 2,
                 &(TsLabelStyle){ 0, 1, 0, 1.3, TRUE, .color = &palette->text });
  ts_axes_draw_marker (&axes, cr, palette, ts_tally_get_recall (&tally),
                       ts_tally_get_precision (&tally));
}

char *
ts_precision_plot_summarize (const TsEvaluationPlot *plot)
{
  const TsRanking *ranking = ts_evaluation_plot_get_ranking (plot);
  TsTally tally = tally_in_use (plot, ranking);
  g_autofree char *precision = ts_display_ratio (ts_tally_get_precision (&tally));
  g_autofree char *recall = ts_display_ratio (ts_tally_get_recall (&tally));
  g_autofree char *area = ts_display_ratio (ranking->average_precision);

  return g_strdup_printf (
      _ ("At the threshold, precision is %s and recall is %s. The average precision is %s."),
      precision, recall, area);
}

static double
get_share_taken (const TsRanking *ranking, const TsTally *tally)
{
  return (double) (tally->hits + tally->false_alarms) / ranking->n_rows;
}

void
ts_gain_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                   gpointer data)
{
  const TsRanking *ranking = ts_evaluation_plot_get_ranking (data);
  TsTally tally = tally_in_use (data, ranking);
  g_autofree char *found = g_strdup_printf (_ ("“%s” found (%%)"), get_class (data));
  TsAxes axes = { { 0, 100, .title = _ ("Rows taken, likeliest first (%)") },
                  { 0, 100, .title = found } };
  g_autofree char *taken = ts_display_percent (get_share_taken (ranking, &tally));
  g_autofree char *recall = ts_display_percent (ts_tally_get_recall (&tally));
  g_autofree char *headline = g_strdup_printf (_ ("Finds %s"), recall);
  g_autofree char *note = g_strdup_printf (_ ("by taking %s of the rows"), taken);

  begin_curve (cr, width, height, palette, data, &axes);
  ts_diagonal_draw_frame (cr, palette, &axes);
  ts_axes_line_to (&axes, cr, 0, 0);
  for (guint i = 0; i < ranking->cuts->len; i++)
    {
      const TsTally *cut = &g_array_index (ranking->cuts, TsCut, i).tally;

      ts_axes_line_to (&axes, cr, 100 * get_share_taken (ranking, cut),
                       100 * ts_tally_get_recall (cut));
    }
  stroke_curve (cr, ts_palette_class (palette, 1));
  ts_diagonal_draw_caption (cr, palette, &axes.area, headline, note);
  ts_axes_draw_marker (&axes, cr, palette, 100 * get_share_taken (ranking, &tally),
                       100 * ts_tally_get_recall (&tally));
}

char *
ts_gain_plot_summarize (const TsEvaluationPlot *plot)
{
  const TsRanking *ranking = ts_evaluation_plot_get_ranking (plot);
  TsTally tally = tally_in_use (plot, ranking);
  g_autofree char *taken = ts_display_percent (get_share_taken (ranking, &tally));
  g_autofree char *recall = ts_display_percent (ts_tally_get_recall (&tally));

  return g_strdup_printf (_ ("The likeliest %s of the rows hold %s of those that are “%s”."), taken,
                          recall, get_class (plot));
}

static const TsRanking *
get_tuning_rows (const TsEvaluationPlot *plot)
{
  return plot->evaluation->rankings[ts_evaluation_choose_tuning_part (plot->evaluation->dataset)];
}

static double
measure_cost (const TsEvaluationPlot *plot, const TsTally *tally)
{
  return ts_ranking_get_cost (get_tuning_rows (plot), tally, &plot->evaluation->model->decision);
}

static double
measure_recall (const TsEvaluationPlot *plot, const TsTally *tally)
{
  return ts_tally_get_recall (tally);
}

static double
measure_precision (const TsEvaluationPlot *plot, const TsTally *tally)
{
  return ts_tally_get_precision (tally);
}

/* The cost above, and precision and recall below, over one horizontal axis. */
static void
lay_out_threshold (const TsEvaluationPlot *plot, cairo_t *cr, double width, double height,
                   const TsPalette *palette, TsAxes axes[2])
{
  const TsRanking *ranking = get_tuning_rows (plot);
  const TsLegendItem key[] = {
    { plot->evaluation->model->decision.miss_cost > 0 ? _ ("Mean cost of a row") : _ ("Error rate"),
      palette->warning, TS_SWATCH_LINE },
    { _ ("Recall"), ts_palette_class (palette, 1), TS_SWATCH_LINE },
    { C_ ("score of a class", "Precision"), palette->dim_text, TS_SWATCH_LINE },
  };
  TsRect upper = ts_evaluation_plot_begin (cr, width, height, palette, key, G_N_ELEMENTS (key));
  TsRect lower = upper;
  double left;

  upper.height *= UPPER_SHARE;
  lower.y += upper.height;
  lower.height -= upper.height;
  axes[0] = (TsAxes){ { 0, 1 }, { 0, 0 } };
  axes[1] = (TsAxes){ { 0, 1, .title = _ ("Threshold") }, { 0, 1 } };
  for (int step = 0; step <= N_STEPS; step++)
    {
      TsTally tally = ts_ranking_tally (ranking, (double) step / N_STEPS);

      ts_axis_take_in (&axes[0].y, measure_cost (plot, &tally));
    }
  ts_axes_lay_out (&axes[0], palette, &upper);
  ts_axes_lay_out (&axes[1], palette, &lower);

  left = MAX (axes[0].area.x, axes[1].area.x);
  for (int i = 0; i < 2; i++)
    {
      axes[i].area.width = MAX (axes[i].area.width - (left - axes[i].area.x), 1);
      axes[i].area.x = left;
    }
}

static void
draw_measure (cairo_t *cr, const TsPalette *palette, const TsAxes *axes,
              const TsEvaluationPlot *plot,
              double (*measure) (const TsEvaluationPlot *, const TsTally *), TsColor color)
{
  TsTally tally;

  for (int step = 0; step <= N_STEPS; step++)
    {
      tally = ts_ranking_tally (get_tuning_rows (plot), (double) step / N_STEPS);
      ts_axes_line_to (axes, cr, (double) step / N_STEPS, measure (plot, &tally));
    }
  stroke_curve (cr, color);
  tally = tally_in_use (plot, get_tuning_rows (plot));
  ts_axes_draw_marker (axes, cr, palette, plot->evaluation->model->threshold,
                       measure (plot, &tally));
}

void
ts_threshold_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                        gpointer data)
{
  const TsEvaluationPlot *plot = data;
  TsAxes axes[2];

  lay_out_threshold (plot, cr, width, height, palette, axes);
  for (int i = 0; i < 2; i++)
    {
      double x = round (ts_axes_map_x (&axes[i], plot->evaluation->model->threshold));

      ts_axes_draw_grid (&axes[i], cr, palette);
      ts_axes_draw_labels (&axes[i], cr, palette);
      ts_rect_fill (cr, (TsRect){ x - 1, axes[i].area.y, 2, axes[i].area.height }, palette->text,
                    0.4);
    }
  draw_measure (cr, palette, &axes[0], plot, measure_cost, palette->warning);
  draw_measure (cr, palette, &axes[1], plot, measure_precision, palette->dim_text);
  draw_measure (cr, palette, &axes[1], plot, measure_recall, ts_palette_class (palette, 1));
}

char *
ts_threshold_plot_summarize (const TsEvaluationPlot *plot)
{
  return ts_consequences_describe_threshold (
      plot->evaluation, ts_evaluation_choose_tuning_part (plot->evaluation->dataset));
}

double
ts_threshold_plot_unmap (const TsEvaluationPlot *plot, double width, double height,
                         const TsPalette *palette, double x)
{
  TsAxes axes[2];

  lay_out_threshold (plot, NULL, width, height, palette, axes);
  return fmin (fmax (ts_axes_unmap_x (&axes[0], x), 0), 1);
}
