#include "app/boundary/boundary-view.h"

#include "analysis/boundary/boundary.h"
#include "app/explain/reasons-panel.h"
#include "app/widgets/widget.h"
#include "base/counted.h"
#include "plot/boundary/boundary.h"
#include "plot/boundary/marks.h"

#include <glib/gi18n.h>
#include <math.h>

/* In pixels. */
#define ERASER_RADIUS 14.0
#define PICK_MARGIN 3.0
#define PEN_SPACING 16.0
#define ERASER_SPACING 4.0
#define KEY_STEP 12.0
#define FINE_KEY_STEP 2.0

typedef enum
{
  CURSOR_HIDDEN,
  CURSOR_AT_POINTER,
  CURSOR_AT_KEYS,
} CursorMode;

struct _TsBoundaryView
{
  AdwBin parent_instance;

  TsPlotView *view;
  TsBoundaryPlot plot;
  TsTool tool;
  int label;

  CursorMode mode;
  double x, y;
  double pointer_x, pointer_y;
  gboolean stroking;
  double touched_x, touched_y;
};

G_DEFINE_FINAL_TYPE (TsBoundaryView, ts_boundary_view, ADW_TYPE_BIN)

static TsRect
find_area (TsBoundaryView *self)
{
  if (self->plot.boundary == NULL)
    return (TsRect){ 0 };
  return ts_boundary_plot_find_area (
      self->plot.boundary, gtk_widget_get_width (GTK_WIDGET (self->view)),
      gtk_widget_get_height (GTK_WIDGET (self->view)), ts_plot_view_get_palette (self->view));
}

static TsSpot
to_spot (const TsRect *area, double x, double y)
{
  return (TsSpot){ (x - area->x) / area->width, 1 - (y - area->y) / area->height };
}

static TsSpot
to_reach (const TsRect *area, double radius)
{
  return (TsSpot){ radius / area->width, radius / area->height };
}

static gboolean
has_cursor (TsBoundaryView *self, const TsRect *area)
{
  return self->plot.boundary != NULL && self->mode != CURSOR_HIDDEN
         && ts_rect_contains (area, self->x, self->y);
}

static const TsPoint *
find_point (TsBoundaryView *self, const TsRect *area)
{
  double radius = ts_boundary_get_point_radius (self->plot.boundary, area) + PICK_MARGIN;
  const TsPoint *point = ts_boundary_find_point (
      self->plot.boundary, to_spot (area, self->x, self->y),
      to_reach (area, self->mode == CURSOR_AT_KEYS ? MAX (radius, 0.7 * KEY_STEP) : radius));

  return point != NULL && point->row != TS_POINT_UNKNOWN ? point : NULL;
}

static char *
describe_cursor (TsBoundaryView *self, const TsRect *area)
{
  const TsPoint *point = find_point (self, area);

  if (point != NULL)
    return ts_boundary_describe_point (self->plot.boundary, point);
  return ts_boundary_describe_spot (self->plot.boundary, to_spot (area, self->x, self->y));
}

static void
draw_readout (TsBoundaryView *self, cairo_t *cr, const TsPalette *palette, const TsRect *area,
              const TsRect *bounds)
{
  const TsPoint *point = find_point (self, area);
  g_autofree char *text = describe_cursor (self, area);

  if (point != NULL)
    ts_boundary_draw_halo (cr, palette, area, self->plot.boundary, point);
  ts_label_draw_bubble (cr, palette, text, self->x, self->y, bounds);
}

static void
draw_overlay (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsBoundaryView *self = data;
  TsRect area = find_area (self);

  if (!has_cursor (self, &area))
    return;

  if (self->mode == CURSOR_AT_KEYS)
    ts_boundary_draw_crosshair (cr, palette, &area, self->x, self->y);
  if (self->tool == TS_TOOL_PEN)
    ts_boundary_draw_pen (cr, palette, self->x, self->y, self->label);
  else if (self->tool == TS_TOOL_ERASER)
    ts_boundary_draw_eraser (cr, palette, self->x, self->y, ERASER_RADIUS);
  else
    draw_readout (self, cr, palette, &area, &(TsRect){ 0, 0, width, height });
}

static void
draw_plot (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsBoundaryView *self = data;

  if (self->plot.boundary != NULL)
    ts_boundary_plot_draw (cr, width, height, palette, &self->plot);
}

static char *
summarize (TsBoundaryView *self)
{
  g_autofree char *content = ts_boundary_summarize (self->plot.boundary);

  return g_strjoin ("\n", content,
                    self->tool == TS_TOOL_NONE
                        ? _ ("The arrow keys move a read-out.")
                        : _ ("The arrow keys move the tool, Enter uses it, Delete erases, and the "
                             "number keys choose a class."),
                    NULL);
}

static void
update_summary (TsBoundaryView *self)
{
  TsRect area = self->mode == CURSOR_AT_KEYS ? find_area (self) : (TsRect){ 0 };
  g_autofree char *summary = NULL;

  if (self->mode == CURSOR_AT_KEYS && has_cursor (self, &area))
    summary = describe_cursor (self, &area);
  else if (self->plot.boundary != NULL)
    summary = summarize (self);
  ts_plot_view_set_summary (self->view, summary);
}

static void
set_cursor (TsBoundaryView *self, CursorMode mode, double x, double y)
{
  gboolean was_at_keys = self->mode == CURSOR_AT_KEYS;

  self->mode = mode;
  self->x = x;
  self->y = y;
  ts_plot_view_set_overlay (self->view, mode != CURSOR_HIDDEN ? draw_overlay : NULL, self);
  if (was_at_keys || mode == CURSOR_AT_KEYS)
    update_summary (self);
}

static void
touch (TsBoundaryView *self, gboolean erase)
{
  TsRect area = find_area (self);
  TsSpot spot = to_spot (&area, self->x, self->y);
  TsSpot reach = to_reach (&area, ERASER_RADIUS);

  self->touched_x = self->x;
  self->touched_y = self->y;
  if (has_cursor (self, &area))
    g_signal_emit_by_name (self, "touched", &spot, &reach, erase);
}

static void
pick (TsBoundaryView *self)
{
  TsRect area = find_area (self);
  const TsPoint *point = has_cursor (self, &area) ? find_point (self, &area) : NULL;
  const TsDataset *dataset = point != NULL ? self->plot.boundary->plane->dataset : NULL;

  if (point == NULL)
    return;

  /* The reasons lie beside the plot, which picking may change. */
  ts_reasons_pop_up (
      GTK_WIDGET (self),
      &(GdkRectangle){ 0, (int) self->y, gtk_widget_get_width (GTK_WIDGET (self)), 1 }, dataset,
      point->row);
  g_signal_emit_by_name (self, "picked", dataset->table_rows[point->row] + 1);
}

static void
on_drag_begin (TsBoundaryView *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  set_cursor (self, CURSOR_AT_POINTER, x, y);
  self->stroking = self->tool != TS_TOOL_NONE;
  if (self->stroking)
    touch (self, self->tool == TS_TOOL_ERASER);
  else
    pick (self);
}

/* Steps evenly towards the pointer, so that a quick stroke leaves no gaps. */
static void
on_drag_update (TsBoundaryView *self, double offset_x, double offset_y, GtkGestureDrag *drag)
{
  double spacing = self->tool == TS_TOOL_ERASER ? ERASER_SPACING : PEN_SPACING;
  double x, y;

  if (!self->stroking || self->tool == TS_TOOL_NONE
      || !gtk_gesture_drag_get_start_point (drag, &x, &y))
    return;

  x += offset_x;
  y += offset_y;
  while (hypot (x - self->touched_x, y - self->touched_y) >= spacing)
    {
      double angle = atan2 (y - self->touched_y, x - self->touched_x);

      set_cursor (self, CURSOR_AT_POINTER, self->touched_x + spacing * cos (angle),
                  self->touched_y + spacing * sin (angle));
      touch (self, self->tool == TS_TOOL_ERASER);
    }
  set_cursor (self, CURSOR_AT_POINTER, x, y);
}

static void
on_drag_end (TsBoundaryView *self)
{
  if (self->stroking)
    g_signal_emit_by_name (self, "lifted");
  self->stroking = FALSE;
}

static void
on_motion (TsBoundaryView *self, double x, double y)
{
  /* GTK repeats the last motion after each layout, which must not take the cursor from the keys. */
  if (x == self->pointer_x && y == self->pointer_y)
    return;

  self->pointer_x = x;
  self->pointer_y = y;
  set_cursor (self, CURSOR_AT_POINTER, x, y);
}

static void
on_pointer_left (TsBoundaryView *self)
{
  self->pointer_x = NAN;
  if (self->mode == CURSOR_AT_POINTER)
    set_cursor (self, CURSOR_HIDDEN, self->x, self->y);
}

static void
on_focus_left (TsBoundaryView *self)
{
  if (self->mode == CURSOR_AT_KEYS)
    set_cursor (self, CURSOR_HIDDEN, self->x, self->y);
}

static void
move_cursor (TsBoundaryView *self, double right, double down)
{
  TsRect area = find_area (self);
  gboolean shown = has_cursor (self, &area);
  double x = shown ? self->x + right : area.x + area.width / 2;
  double y = shown ? self->y + down : area.y + area.height / 2;

  set_cursor (self, CURSOR_AT_KEYS, CLAMP (x, area.x + 1, area.x + area.width - 1),
              CLAMP (y, area.y + 1, area.y + area.height - 1));
}

static void
press (TsBoundaryView *self, gboolean erase)
{
  move_cursor (self, 0, 0);
  if (self->tool == TS_TOOL_NONE)
    {
      pick (self);
      return;
    }

  touch (self, erase);
  g_signal_emit_by_name (self, "lifted");
}

static gboolean
on_key_pressed (TsBoundaryView *self, guint key, guint code, GdkModifierType state)
{
  double step = state & GDK_SHIFT_MASK ? FINE_KEY_STEP : KEY_STEP;

  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_cursor (self, key == GDK_KEY_Left ? -step : step, 0);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    move_cursor (self, 0, key == GDK_KEY_Up ? -step : step);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    press (self, self->tool == TS_TOOL_ERASER);
  else if ((key == GDK_KEY_Delete || key == GDK_KEY_BackSpace) && self->tool != TS_TOOL_NONE)
    press (self, TRUE);
  else if (key == GDK_KEY_Escape && self->mode == CURSOR_AT_KEYS)
    on_focus_left (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

TsPlotView *
ts_boundary_view_get_plot_view (TsBoundaryView *self)
{
  return self->view;
}

TsBoundary *
ts_boundary_view_get_boundary (TsBoundaryView *self)
{
  return self->plot.boundary;
}

void
ts_boundary_view_set_boundary (TsBoundaryView *self, TsBoundary *boundary)
{
  if (boundary == self->plot.boundary)
    return;
  ts_set_counted (&self->plot.boundary, boundary, ts_boundary);

  update_summary (self);
  ts_plot_view_invalidate (self->view);
}

void
ts_boundary_view_set_hard (TsBoundaryView *self, gboolean hard)
{
  self->plot.hard = hard;
  ts_plot_view_invalidate (self->view);
}

void
ts_boundary_view_set_tool (TsBoundaryView *self, TsTool tool, int label)
{
  if (tool == self->tool && label == self->label)
    return;

  self->tool = tool;
  self->label = label;
  update_summary (self);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), tool != TS_TOOL_NONE ? "crosshair" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

static void
ts_boundary_view_finalize (GObject *object)
{
  g_clear_pointer (&TS_BOUNDARY_VIEW (object)->plot.boundary, ts_boundary_unref);
  G_OBJECT_CLASS (ts_boundary_view_parent_class)->finalize (object);
}

static void
ts_boundary_view_class_init (TsBoundaryViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_boundary_view_finalize;

  ts_signal_new ("picked", klass, 1, G_TYPE_UINT);
  ts_signal_new ("touched", klass, 3, G_TYPE_POINTER, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  ts_signal_new ("lifted", klass, 0);

  g_type_ensure (TS_TYPE_PLOT_VIEW);
  ts_widget_class_set_template (widget_class, "boundary-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryView, view);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_pointer_left);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_left);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
ts_boundary_view_init (TsBoundaryView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ts_plot_view_set_plot (self->view, draw_plot, self);
}
