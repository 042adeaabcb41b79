#include "plot/runs/curves.h"

#include "base/display.h"
#include "plot/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12.0
#define KEY_LINES 3
#define FAINT_POINTS 24
#define MARK_SIZE 4.0

static const TsHistoryPoint *
get_last (const TsHistory *history)
{
  return &history->points[history->n_points - 1];
}

gboolean
ts_curves_can_place (const TsHistory *history, TsMeasure measure)
{
  double end = history->n_points > 0 ? ts_series_place (get_last (history), measure) : NAN;

  return end > 0 || (end == 0 && get_last (history)->epoch == 0);
}

static const char *
name_measure (TsMeasure measure)
{
  if (measure == TS_MEASURE_EPOCHS)
    return C_ ("count", "Epochs");
  return measure == TS_MEASURE_UPDATES ? _ ("Updates") : _ ("Seconds");
}

/* Curves bend most at first, so that is where most of a faint one's points are. */
static const TsHistoryPoint *
pick_point (const TsHistory *history, int i)
{
  return &history->points[(history->n_points - 1) * i * i / ((gsize) FAINT_POINTS * FAINT_POINTS)];
}

static double
draw_key (const TsCurvesPlot *plot, cairo_t *cr, const TsPalette *palette, double width)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (TsLegendItem));
  const TsLegendItem styles[] = {
    { _ ("Training"), palette->text, TS_SWATCH_LINE },
    { _ ("Validation"), palette->text, TS_SWATCH_DASHES },
  };
  TsRect bounds = { MARGIN, 2, width - 2 * MARGIN,
                    KEY_LINES * (ts_label_get_height (palette) + 2) };
  gboolean validated = FALSE;

  for (const TsCurvesRun *run = plot->runs; run < plot->runs + plot->n_runs; run++)
    {
      TsLegendItem item = { run->name, ts_palette_run (palette, run->color), TS_SWATCH_DOT };

      validated |= !isnan (get_last (run->history)->validation);
      if (!run->faint)
        g_array_append_val (items, item);
    }
  g_array_prepend_vals (items, styles, validated ? 2 : 1);
  return ts_legend_draw (cr, palette, &bounds, (TsLegendItem *) items->data, (int) items->len);
}

TsAxes
ts_curves_plot_lay_out (const TsCurvesPlot *plot, const TsPalette *palette, double width,
                        double height)
{
  double top = draw_key (plot, NULL, palette, width) + MARGIN;
  TsAxes axes = {
    { .whole = plot->measure != TS_MEASURE_SECONDS, .title = name_measure (plot->measure) },
    { .logarithmic = plot->logarithmic, .title = _ ("Loss") },
  };
  double least = INFINITY;

  for (const TsCurvesRun *run = plot->runs; run < plot->runs + plot->n_runs; run++)
    {
      const TsHistory *history = run->history;

      /* A run that blew up must not flatten the others. */
      double ceiling = 2 * fmax (history->points[0].cost, history->points[0].validation);

      axes.x.max = fmax (axes.x.max, ts_series_place (get_last (history), plot->measure));
      for (gsize i = 0; i < (run->faint ? FAINT_POINTS + 1 : history->n_points); i++)
        {
          const TsHistoryPoint *point =
              run->faint ? pick_point (history, (int) i) : &history->points[i];
          double low = fminf (point->loss, point->validation);
          double high = fmaxf (point->loss, point->validation);

          least = low > 0 ? MIN (least, low) : least;
          axes.y.max = high > axes.y.max ? MAX (axes.y.max, MIN (high, ceiling)) : axes.y.max;
        }
    }

  axes.y.max = axes.y.max > 0 ? 1.04 * axes.y.max : 1;
  axes.y.min = plot->logarithmic ? 0.9 * MIN (least, axes.y.max / 2) : 0;
  axes.x.max = axes.x.max > 0 ? axes.x.max : 1;
  ts_axes_lay_out (&axes, palette,
                   &(TsRect){ MARGIN, top, width - 2.5 * MARGIN, height - top - MARGIN / 2 });
  return axes;
}

static void
draw_faintly (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsMeasure measure)
{
  cairo_new_path (cr);
  for (int i = 0; i <= FAINT_POINTS; i++)
    {
      const TsHistoryPoint *point = pick_point (history, i);

      if (!isnan (point->loss))
        cairo_line_to (cr, ts_axes_map_x (axes, ts_series_place (point, measure)),
                       ts_series_map (axes, point->loss));
    }
  cairo_stroke (cr);
}

/* A diamond on the curve for each change in mid-run. */
static void
draw_marks (cairo_t *cr, const TsAxes *axes, const TsHistory *history, TsMeasure measure)
{
  for (guint i = 0; i < history->marks->len; i++)
    {
      const TsHistoryPoint *point =
          ts_history_find (history, g_array_index (history->marks, TsMark, i).epoch);

      cairo_move_to (cr, ts_axes_map_x (axes, ts_series_place (point, measure)) - MARK_SIZE,
                     ts_series_map (axes, fmaxf (point->loss, 0)));
      cairo_rel_line_to (cr, MARK_SIZE, -1.5 * MARK_SIZE);
      cairo_rel_line_to (cr, MARK_SIZE, 1.5 * MARK_SIZE);
      cairo_rel_line_to (cr, -MARK_SIZE, 1.5 * MARK_SIZE);
      cairo_fill (cr);
    }
}

void
ts_curves_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                     gpointer data)
{
  const TsCurvesPlot *plot = data;
  TsAxes axes = ts_curves_plot_lay_out (plot, palette, width, height);

  ts_axes_draw_grid (&axes, cr, palette);
  ts_axes_draw_labels (&axes, cr, palette);
  draw_key (plot, cr, palette, width);
  for (int i = plot->n_runs - 1; i >= 0; i--)
    {
      const TsCurvesRun *run = &plot->runs[i];

      ts_color_set_source (cr, ts_palette_run (palette, run->color), run->faint ? 0.2 : 1);
      cairo_set_line_width (cr, run->faint ? 1 : (i == 0 ? 2.4 : 1.5));
      cairo_set_antialias (cr, run->faint ? CAIRO_ANTIALIAS_FAST : CAIRO_ANTIALIAS_DEFAULT);
      if (run->faint)
        {
          draw_faintly (cr, &axes, run->history, plot->measure);
          continue;
        }
      ts_series_draw (cr, &axes, run->history, TS_SERIES_VALIDATION, plot->measure);
      ts_series_draw (cr, &axes, run->history, TS_SERIES_LOSS, plot->measure);
      draw_marks (cr, &axes, run->history, plot->measure);
    }
}

static void
append_losses (GString *text, const char *name, const TsHistoryPoint *point)
{
  g_autofree char *loss = ts_display_number (point->loss, 3);
  g_autofree char *validation = ts_display_number (point->validation, 3);

  if (text->len > 0)
    g_string_append_c (text, '\n');
  if (isnan (point->validation))
    g_string_append_printf (text, _ ("%s: training loss %s"), name, loss);
  else
    g_string_append_printf (text, _ ("%s: training loss %s, validation loss %s"), name, loss,
                            validation);
}

char *
ts_curves_plot_read (const TsCurvesPlot *plot, const TsAxes *axes, double x)
{
  double place = axes->x.whole ? round (ts_axes_unmap_x (axes, x)) : ts_axes_unmap_x (axes, x);
  g_autofree char *number = ts_display_number (place, 3);
  GString *text = g_string_new (NULL);

  g_string_printf (text, C_ ("read-out", "%s: %s"), name_measure (plot->measure), number);
  for (const TsCurvesRun *run = plot->runs; run < plot->runs + plot->n_runs; run++)
    {
      const TsHistory *history = run->history;
      const TsHistoryPoint *point = ts_series_find (history, plot->measure, place);

      if (run->faint || ts_series_place (point, plot->measure) < place)
        continue;

      append_losses (text, run->name, point);
      for (guint i = history->marks->len; i-- > 0;)
        {
          const TsMark *mark = &g_array_index (history->marks, TsMark, i);
          double marked = ts_series_place (ts_history_find (history, mark->epoch), plot->measure);

          if (marked == place || fabs (ts_axes_map_x (axes, marked) - x) <= MARK_SIZE)
            {
              g_string_append_printf (text, "\n    ◆ %s", mark->label);
              break;
            }
        }
    }
  return g_string_free (text, FALSE);
}

char *
ts_curves_plot_summarize (const TsCurvesPlot *plot)
{
  GString *text = g_string_new (_ ("Where each curve ends:"));

  for (const TsCurvesRun *run = plot->runs; run < plot->runs + plot->n_runs; run++)
    if (!run->faint)
      append_losses (text, run->name, get_last (run->history));
  return g_string_free (text, FALSE);
}
