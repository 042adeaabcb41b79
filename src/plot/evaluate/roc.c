#include "plot/evaluate/roc.h"

#include "analysis/evaluate/consequences.h"
#include "base/display.h"
#include "plot/evaluate/diagonal.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_SHOWN 10

static int
compare_areas (gconstpointer a, gconstpointer b)
{
  double first = (*(TsCurve *const *) a)->area, second = (*(TsCurve *const *) b)->area;

  return (first > second) - (first < second);
}

static GPtrArray *
choose_curves (const TsCurves *curves)
{
  GPtrArray *shown = g_ptr_array_new ();

  for (int i = 0; i < curves->n_curves; i++)
    if (!isnan (curves->curves[i].area))
      g_ptr_array_add (shown, &curves->curves[i]);
  if (shown->len > MAX_SHOWN)
    {
      g_ptr_array_sort (shown, compare_areas);
      g_ptr_array_set_size (shown, MAX_SHOWN);
    }
  return shown;
}

/* A class has its colour of every other view, unless it was picked from too many to tell apart. */
static TsColor
get_color (const TsPalette *palette, const TsCurves *curves, GPtrArray *shown, guint index)
{
  const TsCurve *curve = shown->pdata[index];

  return ts_palette_class (palette, curves->n_curves > MAX_SHOWN ? (int) index : curve->answer);
}

/* Returns the room below it. */
static TsRect
draw_legend (cairo_t *cr, double width, double height, const TsPalette *palette,
             const TsEvaluationPlot *plot, GPtrArray *shown)
{
  const TsCurves *curves = plot->evaluation->curves;
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  TsLegendItem items[MAX_SHOWN + 1];

  for (guint i = 0; i < shown->len; i++)
    {
      const TsCurve *curve = shown->pdata[i];
      g_autofree char *area = ts_display_ratio (curve->area);

      g_ptr_array_add (labels, shown->len == 1
                                   ? g_strdup_printf (_ ("“%s” counts as positive"), curve->name)
                                   : g_strdup_printf ("%s (%s)", curve->name, area));
      items[i] =
          (TsLegendItem){ labels->pdata[i], get_color (palette, curves, shown, i), TS_SWATCH_LINE };
    }
  if (ts_evaluation_plot_get_ranking (plot) != NULL)
    {
      g_ptr_array_add (labels, ts_consequences_name_threshold (plot->evaluation->model));
      items[shown->len] = (TsLegendItem){ labels->pdata[shown->len], palette->text, TS_SWATCH_DOT };
    }
  return ts_evaluation_plot_begin (cr, width, height, palette, items, (int) labels->len);
}

static void
draw_curve (cairo_t *cr, const TsAxes *axes, const TsCurve *curve, TsColor color, gboolean filled)
{
  for (guint i = 0; i < curve->points->len; i++)
    {
      TsRocPoint point = g_array_index (curve->points, TsRocPoint, i);

      cairo_line_to (cr, ts_axes_map_x (axes, point.false_rate),
                     ts_axes_map_y (axes, point.true_rate));
    }
  cairo_set_line_width (cr, 2);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  ts_color_set_source (cr, color, 1);
  cairo_stroke_preserve (cr);

  if (filled)
    {
      cairo_line_to (cr, ts_axes_map_x (axes, 1), ts_axes_map_y (axes, 0));
      ts_color_fill (cr, color, 0.1);
    }
  cairo_new_path (cr);
}

static char *
describe_area (const TsCurves *curves)
{
  g_autofree char *area = ts_display_ratio (curves->mean_area);

  /* Translators: AUC is the area under the ROC curve. */
  return g_strdup_printf (curves->n_curves == 1 ? _ ("AUC %s") : _ ("Mean AUC %s"), area);
}

static void
draw_captions (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsCurves *curves)
{
  g_autofree char *headline = describe_area (curves);
  g_autofree char *note = NULL;

  if (isnan (curves->mean_area))
    note = g_strdup (_ ("A curve needs rows of two classes"));
  else if (curves->n_curves > MAX_SHOWN)
    note = g_strdup_printf (_ ("The hardest of %d, each against the rest"), curves->n_curves);

  ts_diagonal_draw_caption (cr, palette, area, headline, note);
}

static void
mark_threshold (cairo_t *cr, const TsPalette *palette, const TsAxes *axes,
                const TsEvaluationPlot *plot)
{
  const TsRanking *ranking = ts_evaluation_plot_get_ranking (plot);
  TsTally tally;

  if (ranking == NULL || ranking->counts[0] == 0)
    return;

  tally = ts_ranking_tally (ranking, plot->evaluation->model->threshold);
  ts_axes_draw_marker (axes, cr, palette, (double) tally.false_alarms / ranking->counts[0],
                       ts_tally_get_recall (&tally));
}

void
ts_roc_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  const TsEvaluationPlot *plot = data;
  const TsCurves *curves = plot->evaluation->curves;
  g_autoptr (GPtrArray) shown = choose_curves (curves);
  TsRect bounds = draw_legend (cr, width, height, palette, plot, shown);
  TsAxes axes = {
    .x = { 0, 1, .title = _ ("False positive rate") },
    .y = { 0, 1, .title = _ ("True positive rate") },
  };

  ts_axes_lay_out (&axes, palette, &bounds);
  ts_diagonal_draw_frame (cr, palette, &axes);
  for (guint i = 0; i < shown->len; i++)
    draw_curve (cr, &axes, shown->pdata[i], get_color (palette, curves, shown, i), shown->len == 1);
  draw_captions (cr, palette, &axes.area, curves);
  mark_threshold (cr, palette, &axes, plot);
}

char *
ts_roc_plot_summarize (const TsEvaluationPlot *plot)
{
  g_autofree char *area = describe_area (plot->evaluation->curves);

  return g_strdup_printf (_ ("%s, where guessing gives 0.5 and a perfect ranking 1."), area);
}
