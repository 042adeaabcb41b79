#include "plot/boundary/marks.h"

#include "plot/boundary/raster.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_SHADES 256

/* How much of a class's colour its region gets. */
#define DOUBTFUL_TINT 0.05
#define CERTAIN_TINT 0.34
#define HARD_TINT 0.28
#define BAND_TINT 0.5
#define DARK_TINT 0.85
#define VALUE_TINT 0.78

/* Cairo is slowest with one long path, and slow with one path each. */
#define SEGMENTS_AT_ONCE 24

/* Up to this many points stay shapes in a vector file. */
#define MAX_VECTOR_POINTS 1500

typedef struct
{
  guint32 background;
  guint32 *colors; /* of the classes, or of N_SHADES values */
  float offset;    /* a level becomes offset + level × gain, kept between low and high */
  float gain;
  int low, high;
} Shader;

TsColor
ts_boundary_shade_value (const TsPalette *palette, double level)
{
  return ts_color_mix (palette->background, ts_color_sequential (level), VALUE_TINT);
}

static Shader
prepare_values (const TsPalette *palette)
{
  Shader shader = { .colors = g_new (guint32, N_SHADES), .gain = N_SHADES, .high = N_SHADES - 1 };

  for (int i = 0; i < N_SHADES; i++)
    shader.colors[i] = ts_color_pack (ts_boundary_shade_value (palette, (i + 0.5) / N_SHADES));
  return shader;
}

static Shader
prepare_classes (const TsPalette *palette, const TsBoundary *boundary, gboolean hard)
{
  int n = g_strv_length (boundary->classes);
  double full = N_SHADES * (ts_boundary_has_one_input (boundary) ? BAND_TINT : 1)
                * (palette->dark ? DARK_TINT : 1);
  double chance = 1.0 / MAX (n, 2);
  Shader shader = {
    .background = ts_color_pack (palette->background),
    .colors = g_new (guint32, n),
    .low = full * (hard ? HARD_TINT : DOUBTFUL_TINT),
    .high = full * (hard ? HARD_TINT : CERTAIN_TINT),
  };

  shader.gain = (shader.high - shader.low) / (1 - chance);
  shader.offset = shader.low - chance * shader.gain;
  for (int i = 0; i < n; i++)
    shader.colors[i] = ts_color_pack (ts_palette_class (palette, i));
  return shader;
}

static inline int
pick_shade (const Shader *shader, float level)
{
  int shade = shader->offset + level * shader->gain;

  return CLAMP (shade, shader->low, shader->high);
}

static void
shade (TsRaster *raster, const TsPalette *palette, const TsBoundary *boundary, gboolean hard)
{
  const int width = raster->width;
  const Shader shader = boundary->classes != NULL ? prepare_classes (palette, boundary, hard)
                                                  : prepare_values (palette);
  g_autofree TsJudgement *line = g_new (TsJudgement, width);

  for (int y = 0; y < raster->height; y++)
    {
      guint32 *pixels = raster->pixels + (gsize) y * width;

      ts_regions_scan (boundary->regions, 1 - (y + 0.5F) / raster->height, width, line);
      if (boundary->classes != NULL)
        for (int x = 0; x < width; x++)
          pixels[x] = ts_pixel_mix (shader.background, shader.colors[line[x].label],
                                    pick_shade (&shader, line[x].level));
      else
        for (int x = 0; x < width; x++)
          pixels[x] = shader.colors[pick_shade (&shader, line[x].level)];
    }
  g_free (shader.colors);
}

static void
draw_borders (cairo_t *cr, const TsRect *area, const GArray *borders, TsColor color, double width)
{
  cairo_save (cr);
  ts_color_set_source (cr, color, 1);
  cairo_set_line_width (cr, width);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_SQUARE);
  for (guint i = 0; i < borders->len; i++)
    {
      const TsSegment *segment = &g_array_index (borders, TsSegment, i);

      cairo_move_to (cr, ts_area_map_x (area, segment->from.x),
                     ts_area_map_y (area, segment->from.y));
      cairo_line_to (cr, ts_area_map_x (area, segment->to.x), ts_area_map_y (area, segment->to.y));
      if ((i + 1) % SEGMENTS_AT_ONCE == 0 || i + 1 == borders->len)
        cairo_stroke (cr);
    }
  cairo_restore (cr);
}

/* It is named where it runs, since a key that came and went would move the plot. */
static void
draw_earlier (cairo_t *cr, const TsPalette *palette, const TsRect *area, const GArray *borders)
{
  TsSpot spot;

  if (borders->len == 0)
    return;

  spot = g_array_index (borders, TsSegment, borders->len / 4).from;
  draw_borders (cr, area, borders, ts_color_mix (palette->background, palette->text, 0.4), 1.3);
  ts_label_draw (cr, palette, _ ("Before"), ts_area_map_x (area, spot.x),
                 ts_area_map_y (area, spot.y),
                 &(TsLabelStyle){ spot.x > 0.5F ? 1.1 : -0.1, spot.y < 0.5F });
}

/* The line is opaque, and wide enough to hide the steps between the pixels of two regions. */
void
ts_boundary_draw_borders (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                          const TsBoundary *boundary)
{
  gboolean jumped = boundary->earlier != NULL;

  if (jumped)
    draw_earlier (cr, palette, area, boundary->earlier->borders);
  draw_borders (cr, area, boundary->regions->borders,
                ts_color_mix (palette->background, palette->text,
                              palette->high_contrast || jumped ? 1 : 0.66),
                jumped ? 2 : 1.3);
}

void
ts_boundary_draw_shading (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                          const TsBoundary *boundary, gboolean hard)
{
  TsRaster raster;

  ts_raster_begin (&raster, cr, area);
  shade (&raster, palette, boundary, hard);
  ts_raster_finish (&raster, cr);
}

void
ts_boundary_add_curve (cairo_t *cr, const TsRect *area, const float *heights)
{
  cairo_new_path (cr);
  for (int i = 0; i <= TS_CURVE_STEPS; i++)
    cairo_line_to (cr, ts_area_map_x (area, (double) i / TS_CURVE_STEPS),
                   ts_area_map_y (area, CLAMP (heights[i], -10, 10)));
}

void
ts_boundary_draw_curves (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                         const TsBoundary *boundary)
{
  cairo_save (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (int curve = 0; curve < boundary->n_curves; curve++)
    {
      ts_boundary_add_curve (cr, area, boundary->curves + curve * (TS_CURVE_STEPS + 1));
      ts_color_stroke (
          cr, boundary->n_curves > 1 ? ts_palette_class (palette, curve) : palette->text, 1, 2.2);
    }
  cairo_restore (cr);
}

double
ts_boundary_get_point_radius (const TsBoundary *boundary, const TsRect *area)
{
  double side = sqrt (area->width * area->height);

  /* Points drawn by hand should not start huge and shrink with every stroke. */
  if (boundary->points->len <= TS_FEW_POINTS && boundary->axes[0].whole)
    return CLAMP (side / 32, 5, 14);
  return CLAMP (1.05 * sqrt (side) / pow (MAX (boundary->points->len, 60), 0.3), 1.6, 6);
}

typedef struct
{
  cairo_t *cr;
  TsRaster *raster; /* NULL to draw shapes */
  double x, y;
} Pen;

static void
draw_ring (const Pen *pen, double inner, double outer, TsColor color)
{
  if (pen->raster != NULL)
    {
      ts_raster_draw_ring (pen->raster, pen->x, pen->y, inner, outer, ts_color_pack (color));
      return;
    }

  cairo_arc (pen->cr, pen->x, pen->y, outer, 0, 2 * G_PI);
  cairo_new_sub_path (pen->cr);
  cairo_arc_negative (pen->cr, pen->x, pen->y, inner, 2 * G_PI, 0);
  ts_color_fill (pen->cr, color, 1);
}

static TsColor
color_point (const TsPalette *palette, const TsBoundary *boundary, const TsPoint *point)
{
  if (boundary->classes != NULL)
    return ts_palette_class (palette, point->truth.label);
  if (ts_boundary_has_one_input (boundary))
    return palette->accent;
  return ts_color_sequential (point->truth.level);
}

static void
draw_point (const Pen *pen, const TsPalette *palette, const TsBoundary *boundary,
            const TsPoint *point, double radius)
{
  gboolean on_surface = ts_boundary_is_surface (boundary);
  double rim = CLAMP (radius / 4, 0.4, 1.5);

  /* A well-fitted point has the surface's own colour, and only a light rim sets it off. */
  draw_ring (pen, 0, radius + rim,
             on_surface && palette->dark ? palette->text : palette->background);
  draw_ring (pen, point->held_out ? radius * 0.55 : 0, radius,
             color_point (palette, boundary, point));
  if (point->mistaken && !boundary->untrained)
    draw_ring (pen, radius + 1.3 * rim, radius + 2.5 * rim, palette->text);
}

/* Four corners, since a ring means a mistake. */
static void
draw_corners (cairo_t *cr, const TsPalette *palette, const TsRect *area, double radius, TsSpot spot)
{
  double reach = 1.25 * radius + 4;

  cairo_new_path (cr);
  for (int x = -1; x <= 1; x += 2)
    for (int y = -1; y <= 1; y += 2)
      {
        cairo_move_to (cr, ts_area_map_x (area, spot.x) + x * reach * 0.4,
                       ts_area_map_y (area, spot.y) + y * reach);
        cairo_rel_line_to (cr, x * reach * 0.6, 0);
        cairo_rel_line_to (cr, 0, -y * reach * 0.6);
      }
  ts_color_stroke (cr, palette->text, 1, 2);
}

void
ts_boundary_draw_points (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                         const TsBoundary *boundary)
{
  double radius = ts_boundary_get_point_radius (boundary, area);
  TsRaster raster;
  Pen pen = { .cr = cr };

  if (ts_raster_is_native (cr) || boundary->points->len > MAX_VECTOR_POINTS)
    ts_raster_begin (pen.raster = &raster, cr, area);

  /* Mistakes go on top, where nothing hides them. */
  for (int mistaken = 0; mistaken < 2; mistaken++)
    for (guint i = 0; i < boundary->points->len; i++)
      {
        const TsPoint *point = &g_array_index (boundary->points, TsPoint, i);

        pen.x = ts_area_map_x (area, point->spot.x);
        pen.y = ts_area_map_y (area, point->spot.y);
        if (point->mistaken == mistaken && ts_rect_contains (area, pen.x, pen.y))
          draw_point (&pen, palette, boundary, point, radius);
      }

  if (pen.raster != NULL)
    ts_raster_finish (&raster, cr);

  for (guint i = 0; i < boundary->points->len; i++)
    if (g_array_index (boundary->points, TsPoint, i).used)
      draw_corners (cr, palette, area, radius, g_array_index (boundary->points, TsPoint, i).spot);
}
