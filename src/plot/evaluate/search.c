#include "plot/evaluate/search.h"

#include "base/display.h"
#include "plot/axes.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12.0
#define CAP 5.0
#define HEADROOM 0.18

/* Error rates are drawn in percent. */
static double
get_unit (const TsSearchPlot *plot)
{
  return plot->task == TS_TASK_REGRESS ? 1 : 100;
}

static gboolean
has_result (const TsCandidate *candidate)
{
  return candidate->done && isfinite (candidate->mean);
}

static TsAxis
find_error_range (const TsSearchPlot *plot)
{
  double min = INFINITY, max = -INFINITY, margin;

  for (int i = 0; i <= TS_SEARCH_CANDIDATES; i++)
    {
      const TsCandidate *candidate =
          i < TS_SEARCH_CANDIDATES ? &plot->search.candidates[i] : &plot->search.current;

      if (has_result (candidate))
        {
          min = fmin (min, get_unit (plot) * (candidate->mean - candidate->deviation));
          max = fmax (max, get_unit (plot) * (candidate->mean + candidate->deviation));
        }
    }
  if (min > max)
    return (TsAxis){ 0, get_unit (plot) };

  margin = max > min ? HEADROOM * (max - min) : 1;
  return (TsAxis){ fmax (min - margin, fmin (min, 0) - margin / 3), max + margin };
}

static TsAxes
lay_out_axes (const TsSearchPlot *plot, double width, double height, const TsPalette *palette)
{
  const TsCandidate *candidates = plot->search.candidates;
  TsAxes axes = {
    .x = { candidates[0].hidden - 0.5, candidates[TS_SEARCH_CANDIDATES - 1].hidden + 0.5,
           .whole = TRUE, .title = _ ("Hidden units") },
    .y = find_error_range (plot),
  };

  axes.y.title = plot->task == TS_TASK_REGRESS ? _ ("RMSE") : _ ("Error rate in percent");
  ts_axes_lay_out (&axes, palette,
                   &(TsRect){ MARGIN, MARGIN / 2, width - 2 * MARGIN, height - 1.5 * MARGIN });
  return axes;
}

TsRect
ts_search_plot_lay_out (const TsSearchPlot *plot, double width, double height,
                        const TsPalette *palette)
{
  return lay_out_axes (plot, width, height, palette).area;
}

static void
draw_result (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsSearchPlot *plot,
             int index)
{
  const TsCandidate *candidate = &plot->search.candidates[index];
  gboolean best = index == plot->search.best;
  double x = round (ts_axes_map_x (axes, candidate->hidden));
  double top = ts_axes_map_y (axes, get_unit (plot) * (candidate->mean + candidate->deviation));
  double bottom = ts_axes_map_y (axes, get_unit (plot) * (candidate->mean - candidate->deviation));
  TsColor color = best ? palette->accent : palette->neutral;

  cairo_rectangle (cr, x - 1, top, 2, bottom - top);
  cairo_rectangle (cr, x - CAP, round (top) - 1, 2 * CAP, 2);
  cairo_rectangle (cr, x - CAP, round (bottom) - 1, 2 * CAP, 2);
  ts_color_fill (cr, color, 1);
  cairo_arc (cr, x, (top + bottom) / 2, best ? 6.5 : 5, 0, 2 * G_PI);
  cairo_fill (cr);

  if (best)
    ts_label_draw (cr, palette, _ ("Best"), x, top - CAP,
                   &(TsLabelStyle){ 0.5, 1, .bold = TRUE, .color = &palette->text });
}

static void
draw_candidate (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsSearchPlot *plot,
                int index)
{
  const TsCandidate *candidate = &plot->search.candidates[index];
  const TsRect *area = &axes->area;
  double x = ts_axes_map_x (axes, candidate->hidden), width = area->width / TS_SEARCH_CANDIDATES;

  if (candidate->hidden == plot->in_use)
    {
      ts_rect_add_rounded (cr, &(TsRect){ x - width / 2, area->y, width, area->height }, 6);
      ts_color_fill (cr, palette->accent, 0.1);
      ts_label_draw (cr, palette, _ ("In use"), x, area->y + area->height - 2,
                     &(TsLabelStyle){ 0.5, 1, width });
    }

  if (has_result (candidate))
    draw_result (cr, palette, axes, plot, index);
  else
    ts_label_draw (cr, palette, candidate->done ? _ ("Diverged") : "…", x,
                   area->y + area->height / 2,
                   &(TsLabelStyle){ 0.5, 0.5, .upright = candidate->done });
}

static void
draw_current (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsSearchPlot *plot)
{
  const TsRect *area = &axes->area;
  double y = round (ts_axes_map_y (axes, get_unit (plot) * plot->search.current.mean));

  cairo_rectangle (cr, area->x, y, area->width, 1);
  ts_color_fill (cr, palette->text, 0.7);
  ts_label_draw (cr, palette, _ ("The network before the search"), area->x + area->width, y + 2,
                 &(TsLabelStyle){ 1, 0 });
}

void
ts_search_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                     gpointer data)
{
  TsAxes axes = lay_out_axes (data, width, height, palette);

  ts_axes_draw_grid (&axes, cr, palette);
  ts_axes_draw_labels (&axes, cr, palette);
  if (has_result (&((const TsSearchPlot *) data)->search.current))
    draw_current (cr, palette, &axes, data);
  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    draw_candidate (cr, palette, &axes, data, i);
}

char *
ts_search_plot_describe_candidate (const TsSearchPlot *plot, int index)
{
  const TsCandidate *candidate = &plot->search.candidates[index];
  gboolean regress = plot->task == TS_TASK_REGRESS;
  char *(*format) (double) = regress ? ts_display_amount : ts_display_percent;
  g_autofree char *mean = format (candidate->mean), *deviation = format (candidate->deviation);
  GString *text = g_string_new (NULL);

  g_string_printf (text, ngettext ("%d hidden unit", "%d hidden units", candidate->hidden),
                   candidate->hidden);
  if (has_result (candidate))
    g_string_append_printf (g_string_append_c (text, '\n'),
                            regress ? _ ("RMSE %s ± %s") : _ ("Error rate %s ± %s"), mean,
                            deviation);
  return g_string_free (text, FALSE);
}

char *
ts_search_plot_summarize (const TsSearchPlot *plot)
{
  g_autofree char *best = NULL;

  if (plot->search.best < 0)
    return g_strdup (has_result (&plot->search.candidates[0])
                         ? _ ("No size has done better than the network before the search.")
                         : _ ("No size has a result yet."));

  best = ts_search_plot_describe_candidate (plot, plot->search.best);
  return g_strdup_printf (_ ("The best so far: %s"), best);
}
