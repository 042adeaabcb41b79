#include "app/boundary/sketch-bar.h"

#include "app/widgets/widget.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define DOT_SIZE 14
#define MAX_NAMED_CHARACTERS 3

struct _TsSketchBar
{
  AdwBin parent_instance;

  GtkBox *pens;
  GtkToggleButton *value_pen;
  GtkSpinButton *value;
  GtkWidget *add;
  GtkToggleButton *eraser;

  GStrv classes; /* NULL for values */
  GPtrArray *class_pens;
  TsRange range;
};

G_DEFINE_FINAL_TYPE (TsSketchBar, ts_sketch_bar, ADW_TYPE_BIN)

static void
on_toggled (TsSketchBar *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    g_signal_emit_by_name (self, "chosen");
}

static void
draw_dot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer label)
{
  TsPalette palette = ts_plot_view_choose_palette ();

  cairo_arc (cr, width / 2.0, height / 2.0, DOT_SIZE / 2.0, 0, 2 * G_PI);
  ts_color_fill (cr, ts_palette_class (&palette, GPOINTER_TO_INT (label)), 1);
}

/* Longer names would push pens out of sight, and the plot's key has them. */
static gboolean
have_room_for_names (GStrv classes)
{
  g_autofree char *all = g_strjoinv ("", classes);

  return g_utf8_strlen (all, -1) <= MAX_NAMED_CHARACTERS;
}

static GtkWidget *
create_pen_content (TsSketchBar *self, int label)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 5, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *dot = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", DOT_SIZE, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (dot), draw_dot, GINT_TO_POINTER (label), NULL);
  gtk_box_append (GTK_BOX (box), dot);
  if (have_room_for_names (self->classes))
    gtk_box_append (GTK_BOX (box), gtk_label_new (self->classes[label]));
  return box;
}

static void
add_pen (TsSketchBar *self, const char *name)
{
  int label = self->class_pens->len;
  /* Translators: %s is the name of a class. */
  g_autofree char *tooltip = g_strdup_printf (_ ("Draw Points of %s"), name);
  GtkWidget *pen = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", create_pen_content (self, label),
                                 "group", self->eraser, "has-frame", FALSE, "focus-on-click", FALSE,
                                 "tooltip-text", tooltip, NULL);

  ts_widget_set_spoken_name (pen, tooltip);
  g_signal_connect_object (pen, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
  g_ptr_array_add (self->class_pens, pen);
  gtk_box_append (self->pens, pen);
}

static void
replace_pens (TsSketchBar *self, const char *const *classes)
{
  g_autofree char *chosen = ts_sketch_bar_dup_answer (self);
  gboolean erasing = gtk_toggle_button_get_active (self->eraser);
  int label = 0;

  while (self->class_pens->len > 0)
    gtk_box_remove (self->pens, g_ptr_array_steal_index (self->class_pens, 0));
  g_strfreev (self->classes);
  self->classes = g_strdupv ((GStrv) classes);

  for (int i = 0; classes != NULL && classes[i] != NULL; i++)
    {
      add_pen (self, classes[i]);
      if (g_str_equal (classes[i], chosen))
        label = i;
    }
  if (!erasing)
    ts_sketch_bar_choose (self, label);
}

static void
offer_values (TsSketchBar *self, const TsRange *range)
{
  int exponent = floor (log10 ((range->max - range->min) / 15));
  double step = pow (10, exponent);

  if (range->min == self->range.min && range->max == self->range.max)
    return;

  self->range = *range;
  gtk_spin_button_set_digits (self->value, CLAMP (-exponent, 0, 12));
  gtk_adjustment_configure (gtk_spin_button_get_adjustment (self->value),
                            step * rint (ts_range_get_value (range, 0.8) / step), range->min,
                            range->max, step, 5 * step, 0);
}

void
ts_sketch_bar_offer (TsSketchBar *self, const char *const *classes, const TsBoundary *canvas)
{
  gboolean same = classes != NULL && self->classes != NULL
                      ? g_strv_equal (classes, (const char *const *) self->classes)
                      : classes == NULL && self->classes == NULL;

  if (!same)
    replace_pens (self, classes);
  if (classes == NULL)
    offer_values (self, &canvas->scale.range);

  gtk_widget_set_visible (self->add, classes != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->value_pen), classes == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->value), ts_boundary_is_surface (canvas));
}

void
ts_sketch_bar_choose (TsSketchBar *self, int label)
{
  if (self->classes == NULL)
    gtk_toggle_button_set_active (self->value_pen, TRUE);
  else if (label < (int) self->class_pens->len)
    gtk_toggle_button_set_active (g_ptr_array_index (self->class_pens, label), TRUE);
}

TsTool
ts_sketch_bar_get_tool (TsSketchBar *self)
{
  return gtk_toggle_button_get_active (self->eraser) ? TS_TOOL_ERASER : TS_TOOL_PEN;
}

int
ts_sketch_bar_get_label (TsSketchBar *self)
{
  for (guint i = 0; i < self->class_pens->len; i++)
    if (gtk_toggle_button_get_active (g_ptr_array_index (self->class_pens, i)))
      return (int) i;
  return -1;
}

char *
ts_sketch_bar_dup_answer (TsSketchBar *self)
{
  int label = ts_sketch_bar_get_label (self);

  if (self->classes != NULL && label >= 0)
    return g_strdup (self->classes[label]);

  gtk_spin_button_update (self->value);
  return ts_text_format_number (gtk_spin_button_get_value (self->value), 12);
}

static void
ts_sketch_bar_finalize (GObject *object)
{
  TsSketchBar *self = TS_SKETCH_BAR (object);

  g_strfreev (self->classes);
  g_ptr_array_unref (self->class_pens);
  G_OBJECT_CLASS (ts_sketch_bar_parent_class)->finalize (object);
}

static void
ts_sketch_bar_class_init (TsSketchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_sketch_bar_finalize;

  ts_signal_new ("chosen", klass, 0);

  ts_widget_class_set_template (widget_class, "sketch-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TsSketchBar, pens);
  gtk_widget_class_bind_template_child (widget_class, TsSketchBar, value_pen);
  gtk_widget_class_bind_template_child (widget_class, TsSketchBar, value);
  gtk_widget_class_bind_template_child (widget_class, TsSketchBar, add);
  gtk_widget_class_bind_template_child (widget_class, TsSketchBar, eraser);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
}

static void
ts_sketch_bar_init (TsSketchBar *self)
{
  self->class_pens = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
