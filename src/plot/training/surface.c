#include "plot/training/surface.h"

#include "base/display.h"
#include "plot/image.h"
#include "plot/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12.0
#define KEY_LINES 2
#define SIDE TS_RELIEF_SIDE

/* In pixels: a shorter step is merged with the next, and a longer one ends in a dot. */
#define SHORTEST_STEP 1.5
#define DOTTED_STEP 7.0

/* A run that bounces to and fro would take long to draw, and only paint over itself. */
#define MOST_PIXELS 20000.0

static const TsSurfacePath *
get_path (const TsSurface *surface, guint index)
{
  return &g_array_index (surface->paths, TsSurfacePath, index);
}

static double
draw_key (const TsSurface *surface, cairo_t *cr, const TsPalette *palette, double width)
{
  guint n = surface->paths->len;
  g_autofree TsLegendItem *items = g_new0 (TsLegendItem, n + 1);
  TsRect bounds = { MARGIN, 2, width - 2 * MARGIN,
                    KEY_LINES * (ts_label_get_height (palette) + 2) };

  for (guint i = 0; i < n; i++)
    items[i] =
        (TsLegendItem){ get_path (surface, i)->name,
                        ts_palette_run (palette, get_path (surface, i)->color), TS_SWATCH_LINE };
  return n > 1 ? ts_legend_draw (cr, palette, &bounds, items, (int) n) : 0;
}

TsAxes
ts_surface_plot_lay_out (const TsSurfacePlot *plot, const TsPalette *palette, double width,
                         double height)
{
  const TsSurface *surface = plot->surface;
  double top = draw_key (surface, NULL, palette, width) + MARGIN / 2;
  TsAxes axes = {
    { surface->low[0], surface->low[0] + surface->span, .title = surface->titles[0] },
    { surface->low[1], surface->low[1] + surface->span, .title = surface->titles[1] },
  };
  double side;

  ts_axes_lay_out (&axes, palette,
                   &(TsRect){ MARGIN, top, width - 2 * MARGIN, height - top - MARGIN / 2 });
  side = MIN (axes.area.width, axes.area.height);
  axes.area = (TsRect){ axes.area.x + floor ((axes.area.width - side) / 2),
                        axes.area.y + floor ((axes.area.height - side) / 2), side, side };
  return axes;
}

static void
draw_relief (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsRelief *relief)
{
  g_autoptr (cairo_surface_t) image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIDE, SIDE);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (image);

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      pixels[(SIDE - 1 - y) * SIDE + x] = ts_color_pack (
          ts_color_mix (palette->background, palette->neutral, 0.36 * relief->ranks[y][x]));
  cairo_surface_mark_dirty (image);

  cairo_save (cr);
  cairo_translate (cr, area->x, area->y);
  cairo_scale (cr, area->width / (SIDE - 1), area->height / (SIDE - 1));
  cairo_set_source_surface (cr, image, -0.5, -0.5);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
  cairo_restore (cr);

  for (guint i = 0; i < relief->contours->len; i++)
    {
      const TsContourPiece *piece = &g_array_index (relief->contours, TsContourPiece, i);

      cairo_move_to (cr, area->x + piece->x1 * area->width,
                     area->y + (1 - piece->y1) * area->height);
      cairo_line_to (cr, area->x + piece->x2 * area->width,
                     area->y + (1 - piece->y2) * area->height);
    }
  ts_color_stroke (cr, palette->neutral, 0.6, 1);
}

static void
add_circle (cairo_t *cr, const TsAxes *axes, const TsSurfacePoint *point, double radius)
{
  cairo_new_path (cr);
  cairo_arc (cr, ts_axes_map_x (axes, point->place[0]), ts_axes_map_y (axes, point->place[1]),
             radius, 0, 2 * G_PI);
}

/* Each step is stroked alone, which is far quicker than a line that crosses itself. */
static void
draw_steps (cairo_t *cr, const TsAxes *axes, const TsSurfacePoint *from, const TsSurfacePoint *to)
{
  double last_x = ts_axes_map_x (axes, from->place[0]),
         last_y = ts_axes_map_y (axes, from->place[1]);
  double drawn = 0;

  for (const TsSurfacePoint *point = from + 1; point <= to && drawn < MOST_PIXELS; point++)
    {
      double x = ts_axes_map_x (axes, point->place[0]), y = ts_axes_map_y (axes, point->place[1]);
      double length = hypot (x - last_x, y - last_y);

      if (length < SHORTEST_STEP)
        continue;

      cairo_move_to (cr, last_x, last_y);
      cairo_line_to (cr, x, y);
      cairo_stroke (cr);
      if (length > DOTTED_STEP)
        {
          add_circle (cr, axes, point, cairo_get_line_width (cr) + 0.5);
          cairo_fill (cr);
        }
      drawn += MIN (length, axes->area.width);
      last_x = x;
      last_y = y;
    }
}

static const TsSurfacePoint *
find_point (const TsSurfacePath *path, gint64 epoch)
{
  const TsSurfacePoint *points = (const TsSurfacePoint *) path->points->data;
  guint i = 0;

  while (i + 1 < path->points->len && points[i].epoch < epoch)
    i++;
  return &points[i];
}

/* From a ring to a dot. */
static void
draw_path (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsSurfacePath *path,
           gint64 epoch, double width)
{
  TsColor color = ts_palette_run (palette, path->color);
  const TsSurfacePoint *first = find_point (path, 0), *now = find_point (path, epoch);

  cairo_set_line_width (cr, width);
  ts_color_set_source (cr, ts_color_mix (color, palette->background, 0.65), 1);
  draw_steps (cr, axes, now, find_point (path, G_MAXINT64));
  ts_color_set_source (cr, color, 1);
  draw_steps (cr, axes, first, now);

  add_circle (cr, axes, first, 5);
  ts_color_fill (cr, palette->background, 1);
  add_circle (cr, axes, first, 5);
  ts_color_stroke (cr, color, 1, 2);
  add_circle (cr, axes, now, 2 * width + 2.5);
  ts_color_fill (cr, palette->background, 1);
  add_circle (cr, axes, now, 2 * width + 1);
  ts_color_fill (cr, color, 1);
}

static const char *
get_placeholder (void)
{
  return _ ("Press Space to train, and watch the path go downhill");
}

void
ts_surface_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                      gpointer data)
{
  const TsSurfacePlot *plot = data;
  const TsSurface *surface = plot->surface;
  TsAxes axes;

  if (surface != NULL && surface->relief == NULL)
    ts_label_draw (cr, palette, get_placeholder (), width / 2, height / 2,
                   &(TsLabelStyle){ 0.5, 0.5, .max_width = width - 2 * MARGIN });
  if (surface == NULL || surface->relief == NULL)
    return;

  axes = ts_surface_plot_lay_out (plot, palette, width, height);
  draw_key (surface, cr, palette, width);
  ts_axes_draw_labels (&axes, cr, palette);

  cairo_save (cr);
  cairo_rectangle (cr, axes.area.x, axes.area.y, axes.area.width, axes.area.height);
  cairo_clip (cr);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_FAST);
  draw_relief (cr, palette, &axes.area, surface->relief);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  for (guint i = surface->paths->len; i-- > 0;)
    if (get_path (surface, i)->points->len > 0)
      draw_path (cr, palette, &axes, get_path (surface, i), i == 0 ? plot->epoch : G_MAXINT64,
                 i == 0 ? 2.2 : 1.6);
  cairo_restore (cr);
}

static char *
describe_place (const char *name, double x, double y)
{
  g_autofree char *across = ts_display_number (x, 3);
  g_autofree char *up = ts_display_number (y, 3);

  /* Translators: a run's name, and the two coordinates of a place. */
  return g_strdup_printf (_ ("%s at (%s, %s)"), name, across, up);
}

char *
ts_surface_plot_read (const TsSurfacePlot *plot, const double share[2])
{
  const TsSurface *surface = plot->surface;
  g_autofree char *cost =
      ts_display_number (ts_relief_read (surface->relief, share[0], share[1]), 3);
  g_autofree char *name = g_strconcat ("J ≈ ", cost, NULL);

  return describe_place (name, surface->low[0] + share[0] * surface->span,
                         surface->low[1] + share[1] * surface->span);
}

char *
ts_surface_plot_summarize (const TsSurfacePlot *plot)
{
  const TsSurface *surface = plot->surface;
  g_autofree char *least = NULL, *most = NULL;
  GString *text;

  if (surface == NULL || surface->relief == NULL)
    return g_strdup (get_placeholder ());

  least = ts_display_number (surface->relief->least, 3);
  most = ts_display_number (surface->relief->most, 3);
  text = g_string_new (NULL);
  g_string_printf (text, _ ("Contours of the cost, from %s to %s, over “%s” and “%s”."), least,
                   most, surface->titles[0], surface->titles[1]);
  for (guint i = 0; i < surface->paths->len && get_path (surface, i)->points->len > 0; i++)
    {
      const TsSurfacePath *path = get_path (surface, i);
      const TsSurfacePoint *now = find_point (path, i == 0 ? plot->epoch : G_MAXINT64);
      g_autofree char *place = describe_place (path->name, now->place[0], now->place[1]);

      g_string_append_printf (text, "\n%s", place);
    }
  return g_string_free (text, FALSE);
}
