#include "plot/boundary/boundary.h"

#include "analysis/boundary/boundary.h"
#include "analysis/network/unit.h"
#include "plot/boundary/marks.h"
#include "plot/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 10.0
#define CORNER_RADIUS 5.0
#define BAR_WIDTH 10.0
#define GAP 4.0
#define BAR_STOPS 16
#define FEW_CLASSES 4

/* Below this height the classes keep to one line. */
#define ROOMY 250

/* In a cramped card the points need room more than they need a true aspect. */
#define LEAST_WIDTH 184.0
#define LEAST_HEIGHT 90.0

typedef struct
{
  TsAxes axes;
  GArray *items; /* of the key: the classes, then the marks */
  guint n_first; /* of them in the key's first part */
  TsRect key[2];
  GStrv captions;
  double captions_y;
} Layout;

static void
clear_layout (Layout *layout)
{
  g_strfreev (layout->captions);
  g_array_unref (layout->items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Layout, clear_layout)

TsAxis
ts_boundary_convert_axis (const TsPlaneAxis *axis)
{
  return (TsAxis){
    .min = axis->range.min,
    .max = axis->range.max,
    .logarithmic = axis->range.logarithmic,
    .whole = axis->whole,
    .dates = axis->dates,
    .clock = axis->clock,
    .names = (const char *const *) axis->levels,
    .title = axis->title,
  };
}

static void
add_item (GArray *items, const char *label, TsColor color, TsSwatch swatch)
{
  g_array_append_vals (items, &(TsLegendItem){ label, color, swatch }, 1);
}

/* Classes called 0 and 1 say nothing without their column's name. Many need its room more. */
static void
list_classes (GArray *items, const TsBoundary *boundary, const TsPalette *palette)
{
  if (boundary->classes == NULL)
    return;

  if (boundary->plane != NULL && g_strv_length (boundary->classes) <= FEW_CLASSES
      && ts_class_name_is_terse (boundary->classes[0]))
    add_item (items,
              ts_column_get_title (&boundary->plane->dataset->encoder->targets[boundary->target]),
              palette->text, TS_SWATCH_NONE);
  for (int i = 0; boundary->classes[i] != NULL; i++)
    add_item (items, boundary->classes[i], ts_palette_class (palette, i), TS_SWATCH_DOT);
}

static void
list_marks (GArray *items, const TsBoundary *boundary, const TsPalette *palette)
{
  const TsDataset *dataset = boundary->plane != NULL ? boundary->plane->dataset : NULL;
  gboolean fitted = ts_boundary_is_fitted_curve (boundary);
  TsColor color = fitted ? palette->accent : palette->dim_text;

  if (boundary->classes == NULL)
    add_item (items, _ ("Training"), color, TS_SWATCH_DOT);
  if (dataset != NULL && dataset->parts[TS_PART_TRAIN].n < dataset->n_rows)
    add_item (items, _ ("Held out"), color, TS_SWATCH_HOLLOW_DOT);
  if (boundary->classes != NULL)
    add_item (items, _ ("Mistake"), palette->text, TS_SWATCH_RING);
  if (fitted)
    add_item (items, _ ("Predicted"), palette->text, TS_SWATCH_LINE);
}

/* The last is the ring of a mistake. */
static void
drop_unused_mark (GArray *items, const TsBoundary *boundary)
{
  if (boundary->classes != NULL && boundary->untrained)
    g_array_set_size (items, items->len - 1);
}

GArray *
ts_boundary_list_key (const TsBoundary *boundary, const TsPalette *palette)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (TsLegendItem));

  list_classes (items, boundary, palette);
  list_marks (items, boundary, palette);
  drop_unused_mark (items, boundary);
  return items;
}

static double
draw_key_part (cairo_t *cr, const TsPalette *palette, const Layout *layout, int part)
{
  const TsLegendItem *items = (const TsLegendItem *) layout->items->data;

  if (part == 0)
    return ts_legend_draw (cr, palette, &layout->key[0], items, layout->n_first);
  return ts_legend_draw (cr, palette, &layout->key[1], items + layout->n_first,
                         layout->items->len - layout->n_first);
}

/* Takes its place from the bottom of @room. Unless all fits on one line, the marks get a line of
 * their own, so that many classes can't crowd them out. */
static void
lay_out_key (Layout *layout, const TsBoundary *boundary, const TsPalette *palette, TsRect *room)
{
  double line = ts_legend_draw (NULL, palette, room, &(TsLegendItem){ "0" }, 1);
  guint n_classes;

  layout->items = g_array_new (FALSE, FALSE, sizeof (TsLegendItem));
  list_classes (layout->items, boundary, palette);
  n_classes = layout->items->len;
  list_marks (layout->items, boundary, palette);

  layout->n_first = layout->items->len;
  layout->key[0] = layout->key[1] = (TsRect){ room->x, 0, room->width, 2 * line };
  if (draw_key_part (NULL, palette, layout, 0) > line)
    layout->n_first = n_classes;
  if (room->height < ROOMY)
    layout->key[0].height = line;

  for (int part = 1; part >= 0; part--)
    {
      room->height -= draw_key_part (NULL, palette, layout, part);
      layout->key[part].y = room->y + room->height;
    }

  /* Its room is kept, so that the plot does not move when training starts. */
  drop_unused_mark (layout->items, boundary);
  layout->n_first = MIN (layout->n_first, layout->items->len);
}

/* Likewise, on one line if they fit. */
static void
lay_out_captions (Layout *layout, const TsBoundary *boundary, const TsPalette *palette,
                  TsRect *room)
{
  g_auto (GStrv) captions = ts_boundary_list_captions (boundary);
  g_autofree char *joined = g_strjoinv (" · ", captions);

  if (captions[0] == NULL || ts_label_measure (palette, joined, NULL).width > room->width)
    layout->captions = g_steal_pointer (&captions);
  else
    layout->captions = g_strdupv ((char *[]){ joined, NULL });

  room->height -= g_strv_length (layout->captions) * ts_label_get_height (palette);
  layout->captions_y = room->y + room->height;
}

/* Returns the width of the widest label. */
static double
choose_bar_ticks (const TsBoundary *boundary, const TsPalette *palette, TsTicks *ticks)
{
  TsAxis axis = ts_boundary_convert_axis (&boundary->scale);
  double widest = 0;

  ts_ticks_choose (ticks, &axis, 6);
  for (int i = 0; i < ticks->n; i++)
    widest = MAX (widest, ts_label_measure (palette, ticks->labels[i], NULL).width);
  return widest;
}

/* Narrows or lowers the area about its middle. */
static void
keep_aspect (TsAxes *axes)
{
  TsRect *area = &axes->area;
  double aspect = (axes->x.max - axes->x.min) / (axes->y.max - axes->y.min);
  double width = MIN (area->width, MAX (round (area->height * aspect), LEAST_WIDTH));
  double height = MIN (area->height, MAX (round (area->width / aspect), LEAST_HEIGHT));

  *area = (TsRect){ area->x + floor ((area->width - width) / 2),
                    area->y + floor ((area->height - height) / 2), width, height };
}

/* A square plot stands in the middle of a wide figure, and a key of one line goes with it. */
static void
indent_key (Layout *layout, const TsPalette *palette)
{
  TsRect *key = &layout->key[0];
  double indent = layout->axes.area.x - key->x;
  TsRect moved = { key->x + indent, key->y, key->width - indent, 2 * key->height };
  const TsLegendItem *items = (const TsLegendItem *) layout->items->data;

  if (layout->captions[0] == NULL && layout->n_first == layout->items->len
      && ts_legend_draw (NULL, palette, &moved, items, layout->n_first)
             <= ts_legend_draw (NULL, palette, &moved, items, 1))
    *key = moved;
}

static void
lay_out (Layout *layout, const TsBoundary *boundary, double width, double height,
         const TsPalette *palette)
{
  TsRect room = { MARGIN, 0, width - 2 * MARGIN, height - MARGIN + 2 };
  TsTicks ticks;

  lay_out_captions (layout, boundary, palette, &room);
  lay_out_key (layout, boundary, palette, &room);
  room.height -= GAP;
  if (ts_boundary_is_surface (boundary))
    room.width -= BAR_WIDTH + 3 * GAP + choose_bar_ticks (boundary, palette, &ticks)
                  + ts_label_get_height (palette);

  layout->axes.x = ts_boundary_convert_axis (&boundary->axes[0]);
  layout->axes.y = ts_boundary_convert_axis (&boundary->axes[1]);
  ts_axes_lay_out (&layout->axes, palette, &room);
  if (ts_boundary_keeps_aspect (boundary))
    {
      keep_aspect (&layout->axes);
      indent_key (layout, palette);
    }
}

static void
fill_color_bar (cairo_t *cr, const TsPalette *palette, const TsRect *bar)
{
  cairo_pattern_t *gradient = cairo_pattern_create_linear (0, bar->y + bar->height, 0, bar->y);

  for (int i = 0; i <= BAR_STOPS; i++)
    {
      double level = (double) i / BAR_STOPS;
      TsColor color = ts_boundary_shade_value (palette, level);

      cairo_pattern_add_color_stop_rgb (gradient, level, color.red, color.green, color.blue);
    }
  cairo_set_source (cr, gradient);
  ts_rect_add_rounded (cr, bar, 3);
  cairo_fill (cr);
  cairo_pattern_destroy (gradient);
}

static void
draw_color_bar (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                const TsBoundary *boundary)
{
  TsRect bar = { area->x + area->width + 2 * GAP, area->y, BAR_WIDTH, area->height };
  double x = bar.x + bar.width + GAP;
  TsTicks ticks;
  double widest = choose_bar_ticks (boundary, palette, &ticks);

  fill_color_bar (cr, palette, &bar);
  for (int i = 0; i < ticks.n; i++)
    ts_label_draw (
        cr, palette, ticks.labels[i], x,
        ts_area_map_y (&bar, ts_range_get_fraction (&boundary->scale.range, ticks.values[i])),
        &(TsLabelStyle){ .align_y = 0.5 });
  ts_label_draw (cr, palette, boundary->scale.title, x + widest + GAP, bar.y + bar.height / 2,
                 &(TsLabelStyle){ .align_y = 0.5, .max_width = bar.height, .upright = TRUE });
}

/* Covering the corners afterwards is far quicker than drawing through a rounded clip. */
static void
draw_frame (cairo_t *cr, const TsPalette *palette, const TsRect *area)
{
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_rectangle (cr, area->x, area->y, area->width, area->height);
  ts_rect_add_rounded (cr, area, CORNER_RADIUS);
  ts_color_fill (cr, palette->background, 1);

  ts_rect_add_rounded (cr,
                       &(TsRect){ area->x + 0.5, area->y + 0.5, area->width - 1, area->height - 1 },
                       CORNER_RADIUS);
  ts_color_stroke (cr, palette->text, palette->high_contrast ? 0.6 : 0.14, 1);
}

static void
draw_plane (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsBoundaryPlot *plot)
{
  const TsBoundary *boundary = plot->boundary;
  const TsRect *area = &axes->area;

  cairo_save (cr);
  cairo_rectangle (cr, area->x, area->y, area->width, area->height);
  cairo_clip (cr);
  if (boundary->regions != NULL && !ts_boundary_is_fitted_curve (boundary))
    {
      ts_boundary_draw_shading (cr, palette, area, boundary, plot->hard);
      ts_boundary_draw_borders (cr, palette, area, boundary);
    }
  else
    ts_axes_draw_grid (axes, cr, palette);

  /* A fitted curve goes over its points; the curves of classes go under theirs. */
  if (boundary->classes != NULL)
    ts_boundary_draw_curves (cr, palette, area, boundary);
  ts_boundary_draw_points (cr, palette, area, boundary);
  if (boundary->classes == NULL)
    ts_boundary_draw_curves (cr, palette, area, boundary);
  draw_frame (cr, palette, area);
  cairo_restore (cr);
}

void
ts_boundary_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                       gpointer data)
{
  const TsBoundaryPlot *plot = data;
  g_auto (Layout) layout = { 0 };

  lay_out (&layout, plot->boundary, width, height, palette);
  draw_plane (cr, palette, &layout.axes, plot);
  ts_axes_draw_labels (&layout.axes, cr, palette);
  if (ts_boundary_is_surface (plot->boundary))
    draw_color_bar (cr, palette, &layout.axes.area, plot->boundary);

  draw_key_part (cr, palette, &layout, 0);
  draw_key_part (cr, palette, &layout, 1);
  for (int i = 0; layout.captions[i] != NULL; i++)
    ts_label_draw (cr, palette, layout.captions[i], MARGIN,
                   layout.captions_y + i * ts_label_get_height (palette),
                   &(TsLabelStyle){ .max_width = width - 2 * MARGIN });
}

TsRect
ts_boundary_plot_find_area (const TsBoundary *boundary, double width, double height,
                            const TsPalette *palette)
{
  g_auto (Layout) layout = { 0 };

  lay_out (&layout, boundary, width, height, palette);
  return layout.axes.area;
}
