#include "app/predict/pad.h"

#include "app/widgets/plot-view.h"
#include "app/widgets/widget.h"
#include "plot/label.h"

#include <glib/gi18n.h>
#include <math.h>

/* As shares of the pad's side. */
#define PEN_WIDTH 0.045
#define KEY_STEP 0.0625
#define LEAST_MOVE 0.005

struct _TsPad
{
  AdwBin parent_instance;

  TsPlotView *view;
  GArray *points;
  TsPenPoint pen; /* where the keyboard has it; it begins a stroke unless it is drawing one */
  gboolean shows_pen;
};

G_DEFINE_FINAL_TYPE (TsPad, ts_pad, ADW_TYPE_BIN)

static void
draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsPad *self = data;

  if (self->points->len == 0)
    ts_label_draw (cr, palette, _ ("Draw here"), width / 2, height / 2,
                   &(TsLabelStyle){ .align_x = 0.5, .align_y = 0.5, .scale = 1.5 });
  for (guint i = 0; i < self->points->len; i++)
    {
      TsPenPoint point = g_array_index (self->points, TsPenPoint, i);

      if (point.begins_stroke)
        cairo_move_to (cr, point.x * width, point.y * height);
      cairo_line_to (cr, point.x * width, point.y * height);
    }
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  ts_color_stroke (cr, palette->text, 1, PEN_WIDTH * width);
}

static void
draw_pen (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsPad *self = data;

  if (!self->shows_pen || !gtk_widget_is_focus (GTK_WIDGET (self->view)))
    return;
  cairo_arc (cr, self->pen.x * width, self->pen.y * height, PEN_WIDTH * width, 0, 2 * G_PI);
  ts_color_stroke (cr, palette->accent, 1, 2);
}

static void
announce (TsPad *self)
{
  ts_plot_view_invalidate (self->view);
  g_signal_emit_by_name (self, "changed");
}

static void
add_point (TsPad *self, TsPenPoint point)
{
  point.x = CLAMP (point.x, 0, 1);
  point.y = CLAMP (point.y, 0, 1);
  if (self->points->len == 0)
    point.begins_stroke = TRUE;
  else if (!point.begins_stroke)
    {
      TsPenPoint last = g_array_index (self->points, TsPenPoint, self->points->len - 1);

      if (hypot (point.x - last.x, point.y - last.y) < LEAST_MOVE)
        return;
    }
  g_array_append_val (self->points, point);
  announce (self);
}

static void
touch (TsPad *self, double x, double y, gboolean begins_stroke)
{
  GtkWidget *view = GTK_WIDGET (self->view);

  add_point (self, (TsPenPoint){ x / gtk_widget_get_width (view), y / gtk_widget_get_height (view),
                                 begins_stroke });
}

static void
on_drag_begin (TsPad *self, double x, double y, GtkGesture *drag)
{
  gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  self->shows_pen = FALSE;
  self->pen.begins_stroke = TRUE;
  touch (self, x, y, TRUE);
}

static void
on_drag_update (TsPad *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x, y;

  if (gtk_gesture_drag_get_start_point (drag, &x, &y))
    touch (self, x + dx, y + dy, FALSE);
}

static void
move_pen (TsPad *self, int dx, int dy, gboolean draws)
{
  if (draws && self->pen.begins_stroke)
    add_point (self, self->pen);
  self->pen.x = CLAMP (self->pen.x + dx * KEY_STEP, 0, 1);
  self->pen.y = CLAMP (self->pen.y + dy * KEY_STEP, 0, 1);
  self->pen.begins_stroke = !draws;
  self->shows_pen = TRUE;
  if (draws)
    add_point (self, self->pen);
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

static void
keep_points (TsPad *self, guint n)
{
  g_array_set_size (self->points, n);
  self->pen.begins_stroke = TRUE;
  announce (self);
}

static void
undo_stroke (TsPad *self)
{
  guint n = self->points->len;

  while (n > 0 && !g_array_index (self->points, TsPenPoint, --n).begins_stroke)
    ;
  keep_points (self, n);
}

static gboolean
on_key (TsPad *self, guint key, guint code, GdkModifierType modifiers)
{
  /* The diagonals lie as on a numeric keypad. */
  static const guint keys[3][3] = {
    { GDK_KEY_Home, GDK_KEY_Up, GDK_KEY_Page_Up },
    { GDK_KEY_Left, GDK_KEY_VoidSymbol, GDK_KEY_Right },
    { GDK_KEY_End, GDK_KEY_Down, GDK_KEY_Page_Down },
  };

  if ((modifiers & (GDK_ALT_MASK | GDK_CONTROL_MASK)) != 0
      || !gtk_widget_is_focus (GTK_WIDGET (self->view)))
    return FALSE;
  for (int i = 0; i < 9; i++)
    if (key == keys[i / 3][i % 3])
      {
        move_pen (self, i % 3 - 1, i / 3 - 1, (modifiers & GDK_SHIFT_MASK) != 0);
        return TRUE;
      }
  if (key == GDK_KEY_BackSpace)
    undo_stroke (self);
  else if (key == GDK_KEY_Delete)
    ts_pad_clear (self);
  return key == GDK_KEY_BackSpace || key == GDK_KEY_Delete;
}

const GArray *
ts_pad_get_points (TsPad *self)
{
  return self->points;
}

void
ts_pad_clear (TsPad *self)
{
  keep_points (self, 0);
}

static void
ts_pad_finalize (GObject *object)
{
  g_array_unref (TS_PAD (object)->points);
  G_OBJECT_CLASS (ts_pad_parent_class)->finalize (object);
}

static void
ts_pad_class_init (TsPadClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_pad_finalize;
  ts_signal_new ("changed", klass, 0);
}

static void
ts_pad_init (TsPad *self)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->points = g_array_new (FALSE, FALSE, sizeof (TsPenPoint));
  self->pen = (TsPenPoint){ 0.25, 0.25, TRUE };
  self->view = g_object_new (TS_TYPE_PLOT_VIEW, "title", _ ("Drawing Pad"), NULL);
  ts_plot_view_set_plot (self->view, draw, self);
  ts_plot_view_set_overlay (self->view, draw_pen, self);
  ts_plot_view_set_summary (self->view, _ ("Arrow keys move the pen, and draw while Shift is held. "
                                           "Backspace takes back a stroke."));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->view), "crosshair");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self->view), drag);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self->view), keys);
}
