#include "plot/cost/cost.h"

#include "base/display.h"
#include "base/text.h"
#include "plot/cost/series.h"
#include "plot/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12.0
#define LEAST_EPOCHS 10
#define MOST_SQUEEZE 5
#define HEADROOM 1.02

/* Lower than this, the epochs' title goes beside their numbers instead of under them. */
#define ROOMY_HEIGHT 200.0

static gint64
get_last_epoch (const TsHistory *history)
{
  return history->n_points > 0 ? history->points[history->n_points - 1].epoch : 0;
}

gint64
ts_cost_plot_get_length (const TsCostPlot *plot)
{
  return plot->snapshot != NULL ? get_last_epoch (plot->snapshot->history) : 0;
}

static gboolean
has_validation (const TsCostPlot *plot)
{
  const TsHistoryPoint *last =
      plot->snapshot != NULL ? ts_history_find (plot->snapshot->history, G_MAXINT64) : NULL;

  return last != NULL && !isnan (last->validation);
}

const char *
ts_cost_plot_name_run (const TsCostPlot *plot)
{
  return plot->n_earlier > 0 && !has_validation (plot) ? _ ("This run") : _ ("Training");
}

/* 0 for a step output, whose precision only stands for making no mistakes. */
static double
get_precision (const TsCostPlot *plot)
{
  const TsSettings *settings = plot->snapshot != NULL ? &plot->snapshot->model->settings : NULL;

  return settings != NULL && settings->output_activation != TS_ACTIVATION_STEP ? settings->precision
                                                                               : 0;
}

static TsAxis
choose_epochs (const TsCostPlot *plot)
{
  TsAxis axis = { .max = ts_cost_plot_get_length (plot), .whole = TRUE };
  double expected = axis.max;

  if (plot->snapshot != NULL && plot->snapshot->stop == TS_STOP_NONE)
    {
      expected = MAX (plot->snapshot->model->settings.epochs, axis.max);
      axis.max = MIN (ts_ticks_round_up (MAX (axis.max, LEAST_EPOCHS)), expected);
    }

  /* A far longer run is cut short, to leave this one wide enough to drag along. */
  for (int i = 0; i < plot->n_earlier; i++)
    axis.max = MAX (axis.max, MIN (get_last_epoch (plot->earlier[i].history),
                                   MOST_SQUEEZE * MAX (expected, LEAST_EPOCHS)));
  axis.max = axis.max > 0 ? axis.max : LEAST_EPOCHS;
  return axis;
}

static void
widen (TsExtent *extent, TsExtent other, double ceiling)
{
  extent->least = MIN (extent->least, other.least);
  extent->most = MAX (extent->most, MIN (other.most, ceiling));
}

static TsExtent
measure_costs (const TsCostPlot *plot)
{
  double precision = get_precision (plot);
  TsExtent extent = { precision > 0 ? precision : INFINITY, precision };

  if (plot->snapshot != NULL)
    {
      widen (&extent, ts_series_measure (plot->snapshot->history, TS_SERIES_TRAINING), INFINITY);
      widen (&extent, ts_series_measure (plot->snapshot->history, TS_SERIES_VALIDATION), INFINITY);
    }

  /* An earlier run that blew up must not flatten this one. */
  for (int i = 0; i < plot->n_earlier; i++)
    {
      const TsHistory *history = plot->earlier[i].history;

      if (history->n_points > 0)
        widen (&extent, ts_series_measure (history, TS_SERIES_TRAINING),
               2 * history->points[0].cost);
    }
  return extent;
}

static TsAxis
choose_costs (const TsCostPlot *plot)
{
  TsExtent extent = measure_costs (plot);
  double most = extent.most > 0 ? HEADROOM * extent.most : 1;
  double step = ts_ticks_round_up (most / 10);
  TsAxis axis = { .max = ceil (most / step) * step, .title = _ ("Cost") };

  if (plot->logarithmic)
    {
      axis.logarithmic = TRUE;
      axis.max = ts_ticks_round_up (most);
      axis.min = 1 / ts_ticks_round_up (1 / MIN (extent.least, axis.max / 2));
    }
  return axis;
}

TsAxes
ts_cost_plot_lay_out (const TsCostPlot *plot, const TsPalette *palette, double width, double height)
{
  TsAxes axes = { choose_epochs (plot), choose_costs (plot) };
  gboolean roomy = height >= ROOMY_HEIGHT;
  double key_width = floor (MIN (9.5 * ts_label_get_height (palette), width / 3));
  TsRect bounds = {
    .x = MARGIN,
    .y = roomy ? MARGIN : 0,
    .width = width - 2.5 * MARGIN - key_width,
    .height = height - (roomy ? 2 * MARGIN : MARGIN / 2),
  };

  axes.x.title = roomy ? _ ("Epoch") : NULL;
  ts_axes_lay_out (&axes, palette, &bounds);
  return axes;
}

static void
add_key (GArray *items, char *label, TsColor color, TsSwatch swatch)
{
  g_array_append_vals (items, &(TsLegendItem){ label, color, swatch }, 1);
}

static void
clear_key (gpointer item)
{
  g_free ((char *) ((TsLegendItem *) item)->label);
}

static GArray *
list_keys (const TsCostPlot *plot, const TsPalette *palette)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (TsLegendItem));
  g_autofree char *precision = ts_display_number (get_precision (plot), 6);

  g_array_set_clear_func (items, clear_key);
  add_key (items, g_strdup (ts_cost_plot_name_run (plot)), ts_palette_run (palette, plot->color),
           TS_SWATCH_LINE);
  if (has_validation (plot))
    add_key (items, g_strdup (_ ("Validation")), ts_palette_run (palette, plot->color),
             TS_SWATCH_DASHES);
  for (int i = plot->n_earlier - 1; i >= 0; i--)
    add_key (items, g_strdup (plot->earlier[i].name),
             ts_palette_run (palette, plot->earlier[i].color), TS_SWATCH_LINE);
  if (ts_cost_plot_get_length (plot) > 0 && plot->snapshot->best != NULL)
    add_key (items,
             g_strdup_printf (_ ("Best: epoch %ld"), (long) plot->snapshot->best->state.epoch),
             palette->text, TS_SWATCH_RING);
  if (get_precision (plot) > 0)
    add_key (items, g_strdup_printf (_ ("Precision %s"), precision), palette->dim_text,
             TS_SWATCH_DASHES);
  return items;
}

/* A column beside the plot, which is wide and low. Its last line takes all that is left. */
static void
draw_key (const TsCostPlot *plot, cairo_t *cr, const TsPalette *palette, const TsAxes *axes,
          double width)
{
  g_autoptr (GArray) items = list_keys (plot, palette);
  TsRect line = { .x = axes->bounds.x + axes->bounds.width + MARGIN / 2, .y = axes->bounds.y + 3 };
  double bottom = axes->area.y + axes->area.height + 4;
  gboolean last = FALSE;

  line.width = width - MARGIN - line.x;
  line.height = ts_label_get_height (palette) + 1;
  for (guint i = 0; i < items->len && !last; i++, line.y += line.height)
    {
      last = line.y + 2 * line.height > bottom;
      ts_legend_draw (cr, palette, &line, &g_array_index (items, TsLegendItem, i),
                      last ? (int) (items->len - i) : 1);
    }

  if (axes->x.title == NULL)
    ts_label_draw (cr, palette, _ ("Epoch"), line.x, bottom - 1, NULL);
}

static void
stroke_dashes (cairo_t *cr, TsColor color, double x, double y, double dx, double dy)
{
  static const double dashes[] = { 4, 3 };

  cairo_save (cr);
  cairo_set_dash (cr, dashes, 2, 0);
  cairo_move_to (cr, floor (x) + 0.5, floor (y) + 0.5);
  cairo_rel_line_to (cr, dx, dy);
  ts_color_stroke (cr, color, 0.8, 1);
  cairo_restore (cr);
}

/* Hides the grid and the curves behind the text. */
static void
draw_on_background (cairo_t *cr, const TsPalette *palette, const char *text, double x, double y,
                    const TsLabelStyle *style)
{
  TsRect box = ts_label_measure (palette, text, style);

  ts_rect_fill (cr, (TsRect){ round (x) + box.x - 2, round (y) + box.y, box.width + 4, box.height },
                palette->background, 0.85);
  ts_label_draw (cr, palette, text, x, y, style);
}

/* A label follows its mark if there is room before the next. The newest is always shown. */
static void
draw_marks (const GArray *marks, cairo_t *cr, const TsPalette *palette, const TsAxes *axes)
{
  const TsRect *area = &axes->area;
  TsLabelStyle style = { .max_width = area->width / 2 };
  double limit = area->x + area->width;

  for (guint i = marks->len; i-- > 0;)
    {
      const TsMark *mark = &g_array_index (marks, TsMark, i);
      double x = ts_axes_map_x (axes, mark->epoch);
      double start = MIN (x + 4, limit - 4 - ts_label_measure (palette, mark->label, &style).width);
      double top = area->y + (x > limit ? ts_label_get_height (palette) : 0);

      stroke_dashes (cr, palette->dim_text, x, top, 0, area->y + area->height - top);
      if (start >= x || i == marks->len - 1)
        {
          draw_on_background (cr, palette, mark->label, start, area->y, &style);
          limit = start;
        }
      limit = MIN (limit, x);
    }
}

static void
draw_run (const TsSnapshot *snapshot, TsColor color, cairo_t *cr, const TsPalette *palette,
          const TsAxes *axes)
{
  const TsHistory *history = snapshot->history;

  cairo_set_line_width (cr, palette->high_contrast ? 2.6 : 2.2);
  ts_color_set_source (cr, color, 1);
  ts_series_draw (cr, axes, history, TS_SERIES_VALIDATION, TS_MEASURE_EPOCHS);
  ts_series_draw (cr, axes, history, TS_SERIES_TRAINING, TS_MEASURE_EPOCHS);
  ts_series_draw_dots (cr, color, axes, &history->points[history->n_points - 1]);
  draw_marks (history->marks, cr, palette, axes);

  if (snapshot->best != NULL && history->n_points > 1)
    {
      gint64 epoch = snapshot->best->state.epoch;

      ts_series_add_circle (cr, axes, epoch, ts_history_find (history, epoch)->validation, 5);
      ts_color_stroke (cr, palette->text, 1, 1.2);
    }
}

void
ts_cost_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                   gpointer data)
{
  const TsCostPlot *plot = data;
  TsAxes axes = ts_cost_plot_lay_out (plot, palette, width, height);

  ts_axes_draw_grid (&axes, cr, palette);
  ts_axes_draw_labels (&axes, cr, palette);
  draw_key (plot, cr, palette, &axes, width);

  if (get_precision (plot) > 0)
    stroke_dashes (cr, palette->dim_text, axes.area.x, ts_series_map (&axes, get_precision (plot)),
                   axes.area.width, 0);

  cairo_set_line_width (cr, 1);
  for (int i = 0; i < plot->n_earlier; i++)
    {
      ts_color_set_source (cr, ts_palette_run (palette, plot->earlier[i].color), 1);
      ts_series_draw (cr, &axes, plot->earlier[i].history, TS_SERIES_TRAINING, TS_MEASURE_EPOCHS);
    }

  if (plot->snapshot != NULL && plot->snapshot->history->n_points > 0)
    draw_run (plot->snapshot, ts_palette_run (palette, plot->color), cr, palette, &axes);
  if (ts_cost_plot_get_length (plot) == 0 && plot->n_earlier == 0 && plot->placeholder != NULL)
    draw_on_background (cr, palette, plot->placeholder, axes.area.x + axes.area.width / 2,
                        axes.area.y + axes.area.height / 2,
                        &(TsLabelStyle){ 0.5, 0.5, axes.area.width - 2 * MARGIN });
}

char *
ts_cost_plot_summarize (const TsCostPlot *plot)
{
  const TsHistory *history;
  const TsHistoryPoint *last;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  char *text;

  if (ts_cost_plot_get_length (plot) == 0)
    return g_strdup (_ ("The network has not been trained yet."));

  history = plot->snapshot->history;
  last = &history->points[history->n_points - 1];
  from = ts_display_number (history->points[0].cost, 3);
  to = ts_display_number (last->cost, 3);
  text = g_strdup_printf (_ ("The cost went from %s to %s by epoch %ld."), from, to,
                          (long) last->epoch);
  if (plot->snapshot->best != NULL)
    {
      g_autofree char *validation = ts_display_number (last->validation, 3);
      g_autofree char *sentence =
          g_strdup_printf (_ ("The validation loss is %s, and was lowest at epoch %ld."),
                           validation, (long) plot->snapshot->best->state.epoch);

      ts_text_add_sentence (&text, sentence);
    }
  return text;
}
