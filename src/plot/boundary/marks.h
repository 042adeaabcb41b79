/* What lies within the decision boundary's axes: shading, borders, curves and points. */

#pragma once

#include "analysis/boundary/boundary.h"
#include "plot/label.h"

/* Shaded by confidence, or evenly if @hard. */
void ts_boundary_draw_shading (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                               const TsBoundary *boundary, gboolean hard);
void ts_boundary_draw_borders (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                               const TsBoundary *boundary);
void ts_boundary_draw_curves (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                              const TsBoundary *boundary);
void ts_boundary_draw_points (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                              const TsBoundary *boundary);

/* Makes a path of TS_CURVE_STEPS + 1 heights, from 0 to 1. */
void ts_boundary_add_curve (cairo_t *cr, const TsRect *area, const float *heights);

/* Few points are drawn large. */
double ts_boundary_get_point_radius (const TsBoundary *boundary, const TsRect *area);

/* The colour of a predicted value, which is paler than that of a point. */
TsColor ts_boundary_shade_value (const TsPalette *palette, double level);

static inline double
ts_area_map_x (const TsRect *area, double x)
{
  return area->x + x * area->width;
}

static inline double
ts_area_map_y (const TsRect *area, double y)
{
  return area->y + (1 - y) * area->height;
}

/* What follows the cursor over a decision boundary, and so is drawn apart from it. */
void ts_boundary_draw_halo (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                            const TsBoundary *boundary, const TsPoint *point);
void ts_boundary_draw_crosshair (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                                 double x, double y);
void ts_boundary_draw_pen (cairo_t *cr, const TsPalette *palette, double x, double y, int label);
void ts_boundary_draw_eraser (cairo_t *cr, const TsPalette *palette, double x, double y,
                              double radius);
