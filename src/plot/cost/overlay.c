#include "plot/cost/cost.h"

#include "base/display.h"
#include "plot/cost/series.h"

#include <glib/gi18n.h>
#include <math.h>

/* Pixels within which a mark counts as pointed at. */
#define REACH 5.0

/* How far the dots stick out of the plot's area. */
#define OVERHANG 4.0

void
ts_cost_plot_draw_playhead (const TsCostPlot *plot, cairo_t *cr, const TsPalette *palette,
                            const TsAxes *axes, gint64 epoch)
{
  const TsRect *area = &axes->area;
  double x = round (ts_axes_map_x (axes, epoch));

  ts_rect_fill (cr,
                (TsRect){ x, area->y - OVERHANG, area->x + area->width + OVERHANG - x,
                          area->height + 2 * OVERHANG },
                palette->background, 0.45);

  cairo_rectangle (cr, x - 1, area->y, 2, area->height);
  cairo_move_to (cr, x - 5, area->y - 5);
  cairo_rel_line_to (cr, 10, 0);
  cairo_rel_line_to (cr, -5, 8);
  ts_color_fill (cr, palette->text, 1);
  ts_series_draw_dots (cr, ts_palette_run (palette, plot->color), axes,
                       ts_history_find (plot->snapshot->history, epoch));
}

/* NULL if the run ended before @epoch. */
static const TsHistoryPoint *
find_point (const TsHistory *history, gint64 epoch)
{
  const TsHistoryPoint *point = ts_history_find (history, epoch);

  return point != NULL && point->epoch >= epoch ? point : NULL;
}

static void
append_value (GString *text, const char *name, double value)
{
  g_autofree char *number = ts_display_amount (value);

  if (isnan (value))
    return;

  g_string_append_c (text, '\n');
  g_string_append_printf (text, C_ ("read-out", "%s: %s"), name, number);
}

static void
append_nearest_mark (GString *text, const GArray *marks, const TsAxes *axes, double x)
{
  for (guint i = marks->len; i-- > 0;)
    {
      const TsMark *mark = &g_array_index (marks, TsMark, i);

      if (fabs (ts_axes_map_x (axes, mark->epoch) - x) <= REACH)
        {
          g_string_append_printf (text, " · %s", mark->label);
          return;
        }
    }
}

void
ts_cost_plot_draw_readout (const TsCostPlot *plot, cairo_t *cr, const TsPalette *palette,
                           const TsAxes *axes, gint64 epoch)
{
  const TsRect *area = &axes->area;
  const TsHistoryPoint *point = find_point (plot->snapshot->history, epoch);
  int most_earlier = (int) (axes->bounds.height / ts_label_get_height (palette)) - 3;
  g_autoptr (GString) text = g_string_new (NULL);
  double x;

  epoch = point != NULL ? point->epoch : epoch;
  x = ts_axes_map_x (axes, epoch);
  ts_rect_fill (cr, (TsRect){ floor (x), area->y, 1, area->height }, palette->dim_text, 0.6);

  g_string_printf (text, _ ("Epoch %ld"), (long) epoch);
  append_nearest_mark (text, plot->snapshot->history->marks, axes, x);
  if (point != NULL)
    {
      ts_series_draw_dots (cr, ts_palette_run (palette, plot->color), axes, point);
      append_value (text, ts_cost_plot_name_run (plot), point->cost);
      append_value (text, _ ("Validation"), point->validation);
    }

  for (int i = plot->n_earlier - 1; i >= MAX (plot->n_earlier - most_earlier, 0); i--)
    {
      point = find_point (plot->earlier[i].history, epoch);
      if (point != NULL)
        append_value (text, plot->earlier[i].name, point->cost);
    }
  ts_label_draw_bubble (cr, palette, text->str, x, area->y, &axes->bounds);
}
