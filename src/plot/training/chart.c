#include "plot/training/chart.h"

#include "base/display.h"
#include "plot/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12.0
#define KEY_LINES 2
#define DOT 3.5
#define UPPER_SHARE 0.58

/* Points nearer than this many pixels to the last one drawn are skipped. */
#define FINEST 2.0

static void
clear_line (gpointer data)
{
  TsChartLine *line = data;

  g_free (line->name);
  g_array_unref (line->points);
}

TsChart *
ts_chart_new (void)
{
  TsChart *chart = g_new0 (TsChart, 1);

  chart->lines = g_array_new (FALSE, FALSE, sizeof (TsChartLine));
  g_array_set_clear_func (chart->lines, clear_line);
  chart->marker = NAN;
  return chart;
}

void
ts_chart_free (TsChart *chart)
{
  while (chart != NULL)
    {
      TsChart *below = chart->shares;

      g_array_unref (chart->lines);
      g_strfreev (chart->names);
      g_free (chart);
      chart = below;
    }
}

static TsChartLine *
get_line (const TsChart *chart, guint index)
{
  return &g_array_index (chart->lines, TsChartLine, index);
}

TsChartLine *
ts_chart_add_line (TsChart *chart, char *name, int run)
{
  TsChartLine line = { .run = run, .points = g_array_new (FALSE, FALSE, sizeof (TsChartPoint)) };

  line.name = name;
  g_array_append_val (chart->lines, line);
  return get_line (chart, chart->lines->len - 1);
}

void
ts_chart_line_add (TsChartLine *line, double x, double y)
{
  TsChartPoint point = { x, y };

  g_array_append_val (line->points, point);
}

void
ts_chart_fit_logarithmic (TsChart *chart, int decades)
{
  double least = INFINITY, most = 0;

  for (guint i = 0; i < chart->lines->len; i++)
    for (guint k = 0; k < get_line (chart, i)->points->len; k++)
      {
        double y = g_array_index (get_line (chart, i)->points, TsChartPoint, k).y;

        least = y > 0 ? MIN (least, y) : least;
        most = isfinite (y) ? MAX (most, y) : most;
      }

  most = most > 0 ? ceil (log10 (most) + 0.01) : 0;
  least = CLAMP (floor (log10 (least) - 0.01), most - decades, most - 1);
  chart->y.logarithmic = TRUE;
  chart->y.min = pow (10, least);
  chart->y.max = pow (10, most);
}

/* The layers are in order, and so are their shades: from a pale accent to the colour of text. */
static TsColor
choose_color (const TsChartLine *line, const TsPalette *palette)
{
  if (line->run >= 0)
    return ts_palette_run (palette, line->run);
  if (line->depth < 0.5)
    return ts_color_mix (palette->accent, palette->background, 0.5 - line->depth);
  return ts_color_mix (palette->accent, palette->text, 2 * line->depth - 1);
}

static double
draw_key (const TsChart *chart, cairo_t *cr, const TsPalette *palette, double width)
{
  g_autofree TsLegendItem *items = g_new0 (TsLegendItem, chart->lines->len + 1);
  TsRect bounds = { MARGIN, 2, width - 2 * MARGIN,
                    KEY_LINES * (ts_label_get_height (palette) + 2) };

  for (guint i = 0; i < chart->lines->len; i++)
    {
      const TsChartLine *line = get_line (chart, i);

      items[i] = (TsLegendItem){ line->name, choose_color (line, palette),
                                 line->dashed ? TS_SWATCH_DASHES : TS_SWATCH_LINE };
    }
  return chart->lines->len > 1
             ? ts_legend_draw (cr, palette, &bounds, items, (int) chart->lines->len)
             : 0;
}

/* The second is laid out only if there is a chart below. */
static void
lay_out (const TsChart *chart, const TsPalette *palette, double width, double height,
         TsAxes axes[2])
{
  double top = draw_key (chart, NULL, palette, width) + MARGIN / 2;
  TsRect bounds = { MARGIN, top, width - 2.5 * MARGIN, height - top - MARGIN / 2 };
  TsRect upper = bounds;
  double left;

  axes[0] = axes[1] = (TsAxes){ chart->x, chart->y };
  if (chart->shares == NULL)
    {
      ts_axes_lay_out (&axes[0], palette, &bounds);
      return;
    }

  upper.height *= UPPER_SHARE;
  axes[0].x.title = NULL;
  axes[1].y = chart->shares->y;
  ts_axes_lay_out (&axes[0], palette, &upper);
  ts_axes_lay_out (
      &axes[1], palette,
      &(TsRect){ bounds.x, top + upper.height, bounds.width, bounds.height - upper.height });
  left = MAX (axes[0].area.x, axes[1].area.x);
  for (int i = 0; i < 2; i++)
    {
      axes[i].area.width = MAX (axes[i].area.width - (left - axes[i].area.x), 1);
      axes[i].area.x = left;
    }
}

TsAxes
ts_chart_lay_out (const TsChart *chart, const TsPalette *palette, double width, double height)
{
  TsAxes axes[2];

  lay_out (chart, palette, width, height, axes);
  if (chart->shares != NULL)
    axes[0].area.height = axes[1].area.y + axes[1].area.height - axes[0].area.y;
  return axes[0];
}

/* The first point at or after @x; NULL if the line ends before. */
static const TsChartPoint *
find_point (const TsChartLine *line, double x)
{
  for (guint i = 0; i < line->points->len; i++)
    if (g_array_index (line->points, TsChartPoint, i).x >= x)
      return &g_array_index (line->points, TsChartPoint, i);
  return NULL;
}

static double
map_y (const TsAxes *axes, double value)
{
  return ts_axes_map_y (axes, CLAMP (value, axes->y.min, axes->y.max));
}

/* One that lies beyond the scale is a triangle on its edge. */
static void
draw_dot (cairo_t *cr, const TsAxes *axes, const TsChartPoint *point)
{
  double x, y;

  if (point == NULL || isnan (point->y))
    return;

  x = ts_axes_map_x (axes, point->x);
  y = map_y (axes, point->y);
  cairo_new_path (cr);
  if (point->y > axes->y.max)
    {
      cairo_move_to (cr, x, y - 2 * DOT);
      cairo_rel_line_to (cr, 1.5 * DOT, 2.5 * DOT);
      cairo_rel_line_to (cr, -3 * DOT, 0);
    }
  else
    cairo_arc (cr, x, y, DOT, 0, 2 * G_PI);
  cairo_fill (cr);
}

static void
draw_line (cairo_t *cr, const TsAxes *axes, const TsChartLine *line)
{
  const TsChartPoint *points = (const TsChartPoint *) line->points->data;
  double last_x = -INFINITY;

  cairo_new_path (cr);
  for (guint i = 0; i < line->points->len; i++)
    {
      double x = ts_axes_map_x (axes, points[i].x);

      if (isnan (points[i].y))
        cairo_new_sub_path (cr);
      else if (x - last_x >= FINEST || i == line->points->len - 1)
        {
          cairo_line_to (cr, x, map_y (axes, points[i].y));
          last_x = x;
        }
    }
  cairo_set_dash (cr, (const double[]){ 5, 4 }, line->dashed ? 2 : 0, 0);
  cairo_stroke (cr);
}

static void
draw_part (const TsChart *part, const TsChart *chart, cairo_t *cr, const TsPalette *palette,
           const TsAxes *axes)
{
  ts_axes_draw_grid (axes, cr, palette);
  ts_axes_draw_labels (axes, cr, palette);
  if (!isnan (chart->marker))
    ts_rect_fill (cr,
                  (TsRect){ round (ts_axes_map_x (axes, chart->marker)) - 1, axes->area.y, 2,
                            axes->area.height },
                  chart->dots ? palette->accent : palette->text, 0.4);

  cairo_save (cr);
  cairo_set_line_width (cr, 2);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  for (guint i = part->lines->len; i-- > 0;)
    {
      const TsChartLine *line = get_line (part, i);

      ts_color_set_source (cr, choose_color (get_line (chart, i), palette), 1);
      draw_line (cr, axes, line);
      draw_dot (cr, axes, find_point (line, chart->marker));
      for (guint k = 0; chart->dots && k < line->points->len; k++)
        draw_dot (cr, axes, &g_array_index (line->points, TsChartPoint, k));
    }
  cairo_restore (cr);
}

void
ts_chart_draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  const TsChart *chart = data;
  TsAxes axes[2];

  if (chart->placeholder != NULL)
    {
      ts_label_draw (cr, palette, chart->placeholder, width / 2, height / 2,
                     &(TsLabelStyle){ 0.5, 0.5, .max_width = width - 2 * MARGIN });
      return;
    }

  lay_out (chart, palette, width, height, axes);
  draw_key (chart, cr, palette, width);
  draw_part (chart, chart, cr, palette, &axes[0]);
  if (chart->shares != NULL)
    draw_part (chart->shares, chart, cr, palette, &axes[1]);
}

char *
ts_chart_read (const TsChart *chart, const char *heading, double x)
{
  GString *text = g_string_new (heading);

  for (guint i = 0; i < chart->lines->len; i++)
    {
      const TsChartPoint *point = find_point (get_line (chart, i), x);
      const TsChartPoint *share =
          chart->shares != NULL ? find_point (get_line (chart->shares, i), x) : NULL;
      g_autofree char *value = point != NULL ? ts_display_number (point->y, 3) : NULL;

      if (point == NULL)
        continue;

      g_string_append_c (text, '\n');
      g_string_append_printf (text, C_ ("read-out", "%s: %s"), get_line (chart, i)->name, value);
      if (share != NULL && !isnan (share->y))
        g_string_append_printf (text, " · %.0f%% %s", share->y, get_line (chart->shares, i)->name);
    }
  return g_string_free (text, FALSE);
}
