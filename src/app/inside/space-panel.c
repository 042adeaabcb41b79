#include "app/inside/space-panel.h"

#include "plot/inside/space.h"

#include <glib/gi18n.h>
#include <math.h>

#define STAGE_MS 1100

/* The part of a stage's time that the picture rests at either end. */
#define REST 0.1

struct _TsSpacePanel
{
  TsPlanePanel parent_instance;

  TsSpacePlot plot;
  GtkScale *slider;
  GtkAdjustment *position;
  GtkButton *play;
  GtkToggleButton *side_by_side;
  AdwAnimation *animation;
};

G_DEFINE_FINAL_TYPE (TsSpacePanel, ts_space_panel, TS_TYPE_PLANE_PANEL)

gboolean
ts_space_panel_applies (TsDocument *document)
{
  return ts_document_get_dataset (document) != NULL
         && ts_space_applies (ts_document_get_model (document));
}

static gpointer
compute (TsPlane *plane, const TsModel *model, int target, TsJob *job)
{
  return ts_space_new (plane, model, target, job);
}

static gboolean
is_moving (TsSpacePanel *self)
{
  return adw_animation_get_state (self->animation) == ADW_ANIMATION_PLAYING;
}

static void
refresh (TsSpacePanel *self)
{
  TsPlotView *view = ts_plot_panel_get_view (self);
  g_autofree char *stage = NULL, *summary = NULL;
  double position = gtk_adjustment_get_value (self->position);
  double between = CLAMP ((position - floor (position) - REST) / (1 - 2 * REST), 0, 1);

  if (self->plot.space == NULL)
    return;

  self->plot.position = floor (position) + between * between * (3 - 2 * between);
  self->plot.side_by_side = gtk_toggle_button_get_active (self->side_by_side);
  stage = ts_space_summarize (self->plot.space, (int) lround (position));
  summary =
      g_strjoin ("\n", stage, _ ("The left and right arrow keys go through the layers."), NULL);
  ts_plot_view_set_summary (view, summary);
  ts_plot_view_set_plot (view, ts_space_plot_draw, &self->plot);
}

static void
update_button (TsSpacePanel *self)
{
  gtk_button_set_icon_name (self->play, is_moving (self) ? "media-playback-pause-symbolic"
                                                         : "media-playback-start-symbolic");
}

static void
on_animated (double value, gpointer self)
{
  gtk_adjustment_set_value (TS_SPACE_PANEL (self)->position, value);
}

static void
travel (TsSpacePanel *self, double from, double to)
{
  gtk_toggle_button_set_active (self->side_by_side, FALSE);
  g_object_set (self->animation, "value-from", from, "value-to", to, "duration",
                (guint) (STAGE_MS * fabs (to - from)), NULL);
  adw_animation_play (self->animation);
}

static gboolean
halt (TsSpacePanel *self)
{
  if (is_moving (self))
    adw_animation_pause (self->animation);
  return GDK_EVENT_PROPAGATE;
}

/* From the inputs, unless it was halted between two stages. */
static void
play (TsSpacePanel *self)
{
  double position = gtk_adjustment_get_value (self->position);

  if (is_moving (self))
    halt (self);
  else
    travel (self, position == round (position) ? 0 : position,
            gtk_adjustment_get_upper (self->position));
}

static void
move (TsPlanePanel *panel, int direction)
{
  TsSpacePanel *self = TS_SPACE_PANEL (panel);
  double position = gtk_adjustment_get_value (self->position);
  double next = direction > 0 ? floor (position) + 1 : ceil (position) - 1;

  /* A quick second press goes further. */
  if (is_moving (self)
      && next == adw_timed_animation_get_value_to (ADW_TIMED_ANIMATION (self->animation)))
    next += direction;
  travel (self, position, CLAMP (next, 0, gtk_adjustment_get_upper (self->position)));
}

/* It comes to rest at the last hidden layer, where the network has done its bending. */
static void
show (TsPlanePanel *panel, gconstpointer space)
{
  TsSpacePanel *self = TS_SPACE_PANEL (panel);
  gboolean first = self->plot.space == NULL;
  int last;

  self->plot.space = space;
  last = self->plot.space->n_stages - 1;
  if (gtk_adjustment_get_upper (self->position) != last)
    {
      halt (self);
      gtk_adjustment_configure (self->position, last - 2, 0, last, 0.1, 1, 0);
      gtk_scale_clear_marks (self->slider);
      for (int stage = 0; stage <= last; stage += 2)
        gtk_scale_add_mark (self->slider, stage, GTK_POS_BOTTOM, NULL);
    }
  if (first)
    travel (self, MAX (last - 6, 0), last - 2);
  refresh (self);
}

static void
ts_space_panel_dispose (GObject *object)
{
  TsSpacePanel *self = TS_SPACE_PANEL (object);

  self->plot.space = NULL;
  if (self->animation != NULL)
    halt (self);
  g_clear_object (&self->animation);
  G_OBJECT_CLASS (ts_space_panel_parent_class)->dispose (object);
}

static void
ts_space_panel_class_init (TsSpacePanelClass *klass)
{
  TsPlanePanelClass *panel_class = TS_PLANE_PANEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_space_panel_dispose;
  panel_class->applies = ts_space_applies;
  panel_class->compute = compute;
  panel_class->free_picture = (GDestroyNotify) ts_space_free;
  panel_class->show = show;
  panel_class->move = move;
}

static gpointer
add_control (GtkBox *bar, GType type, const char *name, const char *label)
{
  GtkWidget *control =
      g_object_new (type, "name", name, "tooltip-text", label, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (control, "flat");
  ts_widget_set_spoken_name (control, label);
  gtk_box_append (bar, control);
  return control;
}

static void
ts_space_panel_init (TsSpacePanel *self)
{
  GtkBox *bar =
      g_object_new (GTK_TYPE_BOX, "margin-start", 6, "margin-end", 12, "margin-bottom", 4, NULL);

  self->play = add_control (bar, GTK_TYPE_BUTTON, "space-play", _ ("Play Through the Layers"));
  self->slider = add_control (bar, GTK_TYPE_SCALE, "space-layer", _ ("Layer"));
  self->side_by_side =
      add_control (bar, GTK_TYPE_TOGGLE_BUTTON, "space-all", _ ("Show the Layers Side by Side"));
  gtk_widget_set_hexpand (GTK_WIDGET (self->slider), TRUE);
  gtk_button_set_icon_name (GTK_BUTTON (self->side_by_side), "view-grid-symbolic");
  g_object_bind_property (self->side_by_side, "active", self->slider, "sensitive",
                          G_BINDING_INVERT_BOOLEAN);
  gtk_box_append (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), GTK_WIDGET (bar));

  self->position = gtk_range_get_adjustment (GTK_RANGE (self->slider));
  self->animation = adw_timed_animation_new (
      GTK_WIDGET (self), 0, 0, 0, adw_callback_animation_target_new (on_animated, self, NULL));
  adw_timed_animation_set_easing (ADW_TIMED_ANIMATION (self->animation), ADW_LINEAR);
  update_button (self);

  g_signal_connect_swapped (self->animation, "notify::state", G_CALLBACK (update_button), self);
  g_signal_connect_swapped (self->play, "clicked", G_CALLBACK (play), self);
  g_signal_connect_swapped (self->slider, "change-value", G_CALLBACK (halt), self);
  g_signal_connect_swapped (self->position, "value-changed", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (self->side_by_side, "toggled", G_CALLBACK (refresh), self);
}
