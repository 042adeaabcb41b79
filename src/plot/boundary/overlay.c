
#include "plot/boundary/marks.h"

#include <math.h>

#define HALO_MARGIN 5.0
#define PEN_RADIUS 7.0

static void
draw_circle (cairo_t *cr, double x, double y, double radius, TsColor color, double fill)
{
  cairo_new_path (cr);
  cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
  ts_color_set_source (cr, color, fill);
  cairo_fill_preserve (cr);
  ts_color_stroke (cr, color, 1, 1.5);
}

void
ts_boundary_draw_halo (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                       const TsBoundary *boundary, const TsPoint *point)
{
  draw_circle (cr, ts_area_map_x (area, point->spot.x), ts_area_map_y (area, point->spot.y),
               ts_boundary_get_point_radius (boundary, area) + HALO_MARGIN, palette->text, 0.1);
}

void
ts_boundary_draw_crosshair (cairo_t *cr, const TsPalette *palette, const TsRect *area, double x,
                            double y)
{
  cairo_rectangle (cr, floor (x), area->y, 1, area->height);
  cairo_rectangle (cr, area->x, floor (y), area->width, 1);
  ts_color_fill (cr, palette->text, 0.45);
}

void
ts_boundary_draw_pen (cairo_t *cr, const TsPalette *palette, double x, double y, int label)
{
  draw_circle (cr, x, y, PEN_RADIUS, ts_palette_class (palette, label), 0.45);
}

void
ts_boundary_draw_eraser (cairo_t *cr, const TsPalette *palette, double x, double y, double radius)
{
  draw_circle (cr, x, y, radius, palette->text, 0.1);
}
