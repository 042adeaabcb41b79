#include "app/train/pace-control.h"

#include "run/run.h"

#include <glib/gi18n.h>
#include <math.h>

/* The slider counts powers of ten. Past this one there is no limit. */
#define LAST_LIMITED 4.25

struct _TsPaceControl
{
  TsPanel parent_instance;

  double shown;
  GtkLabel *caption;
  GtkRange *slider;
};

G_DEFINE_FINAL_TYPE (TsPaceControl, ts_pace_control, TS_TYPE_PANEL)

static double
get_pace_at (double position)
{
  double unit = pow (10, MAX (floor (position) - 1, 0));

  return position > LAST_LIMITED ? TS_PACE_UNLIMITED : unit * round (pow (10, position) / unit);
}

static void
on_slider_moved (TsPaceControl *self)
{
  ts_document_set_pace (ts_panel_get_document (self),
                        get_pace_at (gtk_range_get_value (self->slider)));
}

static char *
describe (double pace)
{
  if (pace == TS_PACE_UNLIMITED)
    return g_strdup (_ ("Unlimited pace"));

  return g_strdup_printf (ngettext ("%g epoch/s", "%g epochs/s", (gulong) ceil (pace)),
                          pace < 1 ? pace : round (pace));
}

static void
update (TsPaceControl *self)
{
  double pace = ts_document_get_pace (ts_panel_get_document (self));
  g_autofree char *text = NULL;

  if (pace == self->shown)
    return;

  self->shown = pace;
  text = describe (pace);
  gtk_label_set_label (self->caption, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                  text, -1);
  if (pace != get_pace_at (gtk_range_get_value (self->slider)))
    {
      double position = pace == TS_PACE_UNLIMITED ? G_MAXINT : MIN (log10 (pace), LAST_LIMITED);

      g_signal_handlers_block_by_func (self->slider, on_slider_moved, self);
      gtk_range_set_value (self->slider, position);
      g_signal_handlers_unblock_by_func (self->slider, on_slider_moved, self);
    }
}

static void
ts_pace_control_class_init (TsPaceControlClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));

  ts_widget_class_set_template (widget_class, "pace-control.ui");
  gtk_widget_class_bind_template_child (widget_class, TsPaceControl, caption);
  gtk_widget_class_bind_template_child (widget_class, TsPaceControl, slider);
  gtk_widget_class_bind_template_callback (widget_class, on_slider_moved);
}

static void
ts_pace_control_init (TsPaceControl *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->shown = NAN;
}
