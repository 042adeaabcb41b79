#include "plot/inside/space.h"

#include "plot/boundary/boundary.h"
#include "plot/boundary/marks.h"
#include "plot/legend.h"

#include <math.h>

#define MARGIN 10.0

/* In lines of text: a picture less high than this has no room for axes. */
#define ROOMY 13

/* Far outside the picture, and yet a coordinate that Cairo can take. */
static float
blend (float from, float to, double amount)
{
  return (float) fmin (fmax (amount > 0 ? from + amount * (to - from) : from, -20), 20);
}

static TsSpot *
place_spots (const TsSpace *space, double position)
{
  const TsSpot *from = space->stages[(int) position].spots;
  const TsSpot *to = space->stages[(int) ceil (position)].spots;
  double amount = position - floor (position);
  TsSpot *spots = g_new0 (TsSpot, space->n_spots);

  for (gsize i = 0; i < space->n_spots; i++)
    spots[i] = (TsSpot){ blend (from[i].x, to[i].x, amount), blend (from[i].y, to[i].y, amount) };
  return spots;
}

static void
add_spot (cairo_t *cr, const TsRect *area, TsSpot spot)
{
  cairo_line_to (cr, ts_area_map_x (area, spot.x), ts_area_map_y (area, spot.y));
}

/* Each stretch of a line has the colour of the class that is predicted there. */
static void
draw_grid (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsSpace *space,
           const TsSpot *nodes)
{
  cairo_new_path (cr);
  for (gsize i = 0; i < TS_SPACE_GRID; i++)
    {
      gboolean ends = (i + 1) % TS_SPACE_NODES == 0;
      int label = space->grid[i].label;

      add_spot (cr, area, nodes[i]);
      if (!ends && space->grid[i + 1].label == label)
        continue;
      if (!ends)
        add_spot (cr, area, nodes[i + 1]);
      ts_color_stroke (cr,
                       space->boundary->classes != NULL ? ts_palette_class (palette, label)
                                                        : palette->neutral,
                       palette->high_contrast ? 0.9 : 0.5, 1);
    }
}

static void
draw_contents (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsSpace *space,
               double position)
{
  g_autofree TsSpot *spots = place_spots (space, position);
  g_autoptr (GArray) points = g_array_copy (space->boundary->points);
  g_autoptr (GArray) borders = g_array_new (FALSE, FALSE, sizeof (TsSegment));
  TsRegions regions = { .borders = borders };
  TsBoundary moved = *space->boundary;

  for (gsize i = 0; i < space->n_points; i++)
    g_array_index (points, TsPoint, i).spot = spots[i];
  for (gsize i = space->n_points + TS_SPACE_GRID; i < space->n_spots; i += 2)
    g_array_append_vals (borders, &(TsSegment){ spots[i], spots[i + 1] }, 1);
  moved.points = points;
  moved.regions = &regions;

  cairo_save (cr);
  ts_rect_add_rounded (cr, area, 5);
  ts_color_stroke (cr, palette->text, palette->high_contrast ? 0.6 : 0.14, 1);
  cairo_rectangle (cr, area->x, area->y, area->width, area->height);
  cairo_clip (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  draw_grid (cr, palette, area, space, spots + space->n_points);
  ts_boundary_draw_borders (cr, palette, area, &moved);
  ts_boundary_draw_points (cr, palette, area, &moved);
  cairo_restore (cr);
}

/* Only a stage's own picture has axes; between two, the numbers would be wrong. */
static void
draw_axes (cairo_t *cr, const TsPalette *palette, const TsRect *area, double left,
           const TsSpaceStage *stage)
{
  TsAxes axes = {
    .x = ts_boundary_convert_axis (&stage->axes[0]),
    .y = stage->n_axes == 2 ? ts_boundary_convert_axis (&stage->axes[1])
                            : (TsAxis){ .min = 0.25, .max = 0.75, .whole = TRUE },
    .area = *area,
    .bounds = { area->x - left, area->y, area->width + left + MARGIN,
                area->height + 2 * ts_label_get_height (palette) + 3 },
  };

  ts_axes_draw_labels (&axes, cr, palette);
}

/* The square lies at the same place at every stage, whether that has axes or not. */
static void
draw_picture (cairo_t *cr, const TsPalette *palette, const TsRect *room, const TsSpace *space,
              double position)
{
  const TsSpaceStage *stage = &space->stages[lround (position)];
  double line = ts_label_get_height (palette);
  gboolean roomy = MIN (room->width, room->height) >= ROOMY * line;
  double left = roomy ? 3.4 * line : 0, top = line + 6, bottom = roomy ? 2 * line + 3 : 4;
  double side = floor (MAX (MIN (room->width - left - MARGIN, room->height - top - bottom), 1));
  TsRect area = { round (room->x + MAX ((room->width - side) / 2, left)),
                  round (room->y + top + (room->height - top - bottom - side) / 2), side, side };
  TsLabelStyle centred = { .align_x = 0.5, .max_width = room->width - MARGIN };
  double middle = area.x + side / 2;

  draw_contents (cr, palette, &area, space, position);
  if (roomy && stage->n_axes > 0 && position == round (position))
    draw_axes (cr, palette, &area, left, stage);
  else if (roomy && stage->n_axes == 0)
    ts_label_draw (cr, palette, stage->note, middle, area.y + side + 4, &centred);
  if (roomy && stage->n_axes == 1 && side > ts_label_measure (palette, stage->note, NULL).width)
    ts_label_draw (cr, palette, stage->note, middle, area.y + 4, &centred);

  centred.bold = TRUE;
  centred.color = &palette->text;
  ts_label_draw (cr, palette, stage->title, middle, area.y - line - 4, &centred);
}

static void
draw_side_by_side (cairo_t *cr, const TsPalette *palette, const TsRect *room, const TsSpace *space)
{
  int n = space->n_stages / 2 + 1;
  int n_across = 1, n_down = n;
  double width, height;

  for (int across = 2; across <= n; across++)
    {
      int down = (n + across - 1) / across;

      if (MIN (room->width / across, room->height / down)
          > MIN (room->width / n_across, room->height / n_down))
        {
          n_across = across;
          n_down = down;
        }
    }

  width = room->width / n_across;
  height = room->height / n_down;
  for (int i = 0; i < n; i++)
    {
      int column = i % n_across, row = i / n_across;

      draw_picture (cr, palette,
                    &(TsRect){ room->x + column * width, room->y + row * height, width, height },
                    space, 2.0 * i);
    }
}

void
ts_space_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                    gpointer data)
{
  const TsSpacePlot *plot = data;
  g_autoptr (GArray) items = ts_boundary_list_key (plot->space->boundary, palette);
  const TsLegendItem *key = (const TsLegendItem *) items->data;
  TsRect room = { MARGIN, 0, width - 2 * MARGIN, height - 4 };
  double line = ts_legend_draw (NULL, palette, &room, &(TsLegendItem){ "0" }, 1);

  room.height -= line;
  ts_legend_draw (cr, palette, &(TsRect){ room.x, room.height, room.width, line }, key,
                  (int) items->len);
  if (plot->side_by_side)
    draw_side_by_side (cr, palette, &room, plot->space);
  else
    draw_picture (cr, palette, &room, plot->space,
                  CLAMP (plot->position, 0, plot->space->n_stages - 1));
}
