#include "app/evaluate/views-card.h"

#include "analysis/evaluate/cell-rows.h"
#include "analysis/evaluate/consequences.h"
#include "app/evaluate/rows-window.h"
#include "app/widgets/widget.h"
#include "plot/evaluate/views.h"

#include <glib/gi18n.h>
#include <math.h>

#define THRESHOLD_STEPS 200

struct _TsViewsCard
{
  TsPlotCard parent_instance;

  GPtrArray *views;
  GMenu *menu;
  guint offered;                  /* a bit for each of the views */
  const TsEvaluationView *wanted; /* shown whenever it applies */
  const TsEvaluationView *shown;
  TsEvaluation *evaluation;
  TsEvaluationPlot plot;
  double drag_start;
};

G_DEFINE_FINAL_TYPE (TsViewsCard, ts_views_card, TS_TYPE_PLOT_CARD)

enum
{
  PROP_VIEWS = 1,
  PROP_VIEW,
};

static gboolean
is_offered (TsViewsCard *self, guint index)
{
  return (self->offered & 1U << index) != 0;
}

static void
update_offers (TsViewsCard *self)
{
  guint before = self->offered;

  self->offered = 0;
  for (guint i = 0; i < self->views->len; i++)
    self->offered |= (guint) ((TsEvaluationView *) self->views->pdata[i])->applies (&self->plot)
                     << i;
  if (self->offered == before)
    return;

  g_menu_remove_all (self->menu);
  for (guint i = 0; i < self->views->len; i++)
    if (is_offered (self, i))
      {
        const TsEvaluationView *view = self->views->pdata[i];
        g_autofree char *action = g_strconcat ("card.view::", view->name, NULL);

        g_menu_append (self->menu, _ (view->title), action);
      }
  ts_plot_card_set_switch (
      TS_PLOT_CARD (self),
      g_menu_model_get_n_items (G_MENU_MODEL (self->menu)) > 1 ? G_MENU_MODEL (self->menu) : NULL);
}

static const TsEvaluationView *
choose_view (TsViewsCard *self)
{
  const TsEvaluationView *chosen = NULL;

  for (guint i = 0; i < self->views->len; i++)
    if (is_offered (self, i) && (chosen == NULL || self->views->pdata[i] == self->wanted))
      chosen = self->views->pdata[i];
  return chosen;
}

/* A view that keeps to its own rows says which they are. */
static char *
dup_hint (TsViewsCard *self)
{
  TsPart part = ts_evaluation_view_get_part (self->shown, self->evaluation);

  if (self->shown->find_threshold == NULL)
    return g_strdup (_ (self->shown->hint));
  return g_strjoin (" · ", ts_consequences_name_rows (part), _ (self->shown->hint), NULL);
}

static void
update (TsViewsCard *self)
{
  const TsEvaluationView *before = self->shown;
  g_autofree char *hint = NULL;

  if (self->evaluation != NULL)
    update_offers (self);
  self->shown = self->evaluation != NULL ? choose_view (self) : NULL;
  if (self->shown != before)
    g_object_notify (G_OBJECT (self), "view");
  if (self->shown == NULL)
    {
      ts_plot_card_show (TS_PLOT_CARD (self), NULL, NULL, NULL);
      return;
    }

  hint = dup_hint (self);
  g_object_set (self, "title", _ (self->shown->title), "hint", hint, NULL);
  ts_plot_card_show (TS_PLOT_CARD (self), self->shown->draw, &self->plot,
                     self->shown->summarize (&self->plot));
}

void
ts_views_card_show (TsViewsCard *self, TsEvaluation *evaluation, int target)
{
  ts_set_counted (&self->evaluation, evaluation, ts_evaluation);
  self->plot = (TsEvaluationPlot){ evaluation, target };
  update (self);
}

static GtkWidget *
get_view (TsViewsCard *self)
{
  return GTK_WIDGET (ts_plot_card_get_view (TS_PLOT_CARD (self)));
}

/* NULL where there are none. */
static GArray *
pick_rows (TsViewsCard *self, double x, double y)
{
  GtkWidget *view = get_view (self);
  g_autoptr (GArray) rows = NULL;

  if (self->shown != NULL && self->shown->pick != NULL)
    rows =
        self->shown->pick (&self->plot, gtk_widget_get_width (view), gtk_widget_get_height (view),
                           ts_plot_view_get_palette (TS_PLOT_VIEW (view)), x, y);
  return rows != NULL && rows->len > 0 ? g_steal_pointer (&rows) : NULL;
}

static void
on_motion (TsViewsCard *self, double x, double y)
{
  g_autoptr (GArray) rows = pick_rows (self, x, y);
  gboolean drags = self->shown != NULL && self->shown->find_threshold != NULL;

  gtk_widget_set_cursor_from_name (get_view (self), drags          ? "col-resize"
                                                    : rows != NULL ? "pointer"
                                                                   : NULL);
}

static void
on_released (TsViewsCard *self, int n_presses, double x, double y)
{
  g_autoptr (GArray) rows = n_presses == 1 ? pick_rows (self, x, y) : NULL;
  g_autoptr (TsRowList) list = NULL;

  if (rows == NULL)
    return;

  list = ts_predicted_rows_list (self->evaluation, self->plot.target,
                                 (const TsPredictedRow *) rows->data, rows->len);
  ts_rows_window_present_list (GTK_WIDGET (self), _ ("Rows at This Point"), self->evaluation->part,
                               list);
}

static void
on_drag_update (TsViewsCard *self, double dx)
{
  GtkWidget *view = get_view (self);
  double threshold;

  if (self->shown == NULL || self->shown->find_threshold == NULL)
    return;

  threshold = self->shown->find_threshold (
      &self->plot, gtk_widget_get_width (view), gtk_widget_get_height (view),
      ts_plot_view_get_palette (TS_PLOT_VIEW (view)), self->drag_start + dx);
  g_signal_emit_by_name (self, "threshold-dragged",
                         round (threshold * THRESHOLD_STEPS) / THRESHOLD_STEPS);
}

static void
on_drag_begin (TsViewsCard *self, double x)
{
  self->drag_start = x;
  on_drag_update (self, 0);
}

static void
ts_views_card_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TsViewsCard *self = TS_VIEWS_CARD (object);

  g_value_set_string (value, self->shown != NULL ? self->shown->name : "");
}

static void
ts_views_card_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsViewsCard *self = TS_VIEWS_CARD (object);

  if (id == PROP_VIEWS)
    {
      g_auto (GStrv) names = g_strsplit (g_value_get_string (value), " ", -1);

      for (GStrv name = names; *name != NULL; name++)
        g_ptr_array_add (self->views, (gpointer) ts_evaluation_view_find (*name));
      return;
    }

  self->wanted = ts_evaluation_view_find (g_value_get_string (value));
  update (self);
}

static void
ts_views_card_finalize (GObject *object)
{
  TsViewsCard *self = TS_VIEWS_CARD (object);

  g_clear_pointer (&self->evaluation, ts_evaluation_unref);
  g_ptr_array_unref (self->views);
  g_object_unref (self->menu);
  G_OBJECT_CLASS (ts_views_card_parent_class)->finalize (object);
}

static void
ts_views_card_class_init (TsViewsCardClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = ts_views_card_get_property;
  object_class->set_property = ts_views_card_set_property;
  object_class->finalize = ts_views_card_finalize;

  g_object_class_install_property (
      object_class, PROP_VIEWS,
      g_param_spec_string ("views", NULL, NULL, "",
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      object_class, PROP_VIEW,
      g_param_spec_string ("view", NULL, NULL, "",
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_install_property_action (GTK_WIDGET_CLASS (klass), "card.view", "view");
  ts_signal_new ("threshold-dragged", klass, 1, G_TYPE_DOUBLE);
}

static void
ts_views_card_init (TsViewsCard *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->views = g_ptr_array_new ();
  self->menu = g_menu_new ();
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (get_view (self), motion);
  gtk_widget_add_controller (get_view (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (get_view (self), GTK_EVENT_CONTROLLER (drag));
}
