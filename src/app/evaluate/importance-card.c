#include "app/evaluate/importance-card.h"

#include "app/widgets/widget.h"
#include "base/worker.h"
#include "plot/evaluate/importance.h"

#define LAG_MILLISECONDS 400
#define FADED 0.35

struct _TsImportanceCard
{
  TsPlotCard parent_instance;

  TsWorker *worker;
  TsEvaluation *wanted;
  gboolean behind; /* what is shown is not of the wanted one */
  guint lag_source;
  TsImportance *importance;
};

G_DEFINE_FINAL_TYPE (TsImportanceCard, ts_importance_card, TS_TYPE_PLOT_CARD)

/* An old result fades, so that it does not pass for that of the present weights. */
static gboolean
show_lag (gpointer data)
{
  TsImportanceCard *self = data;

  gtk_widget_set_opacity (GTK_WIDGET (ts_plot_card_get_view (data)), self->behind ? FADED : 1);
  ts_job_bar_set_job (ts_plot_card_get_job_bar (data), ts_worker_get_job (self->worker));
  return G_SOURCE_CONTINUE;
}

static void
watch_lag (TsImportanceCard *self)
{
  if (!self->behind || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      g_clear_handle_id (&self->lag_source, g_source_remove);
      show_lag (self);
    }
  else if (self->lag_source == 0)
    self->lag_source = g_timeout_add (LAG_MILLISECONDS, show_lag, self);
}

/* Takes @importance, which may be NULL. */
static void
show_importance (TsImportanceCard *self, TsImportance *importance)
{
  g_clear_pointer (&self->importance, ts_importance_free);
  self->importance = importance;
  if (importance != NULL)
    ts_plot_card_show (TS_PLOT_CARD (self), ts_importance_plot_draw, importance,
                       ts_importance_plot_summarize (importance));
  else
    ts_plot_card_show (TS_PLOT_CARD (self), NULL, NULL, NULL);
}

static gpointer
compute (gpointer request, TsJob *job, GError **error)
{
  TsEvaluation *evaluation = request;

  return ts_importance_new (evaluation->model, evaluation->dataset, evaluation->part, job, error);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsImportanceCard *self = owner;

  self->behind = request != self->wanted;
  show_importance (self, result);
  watch_lag (self);
  g_signal_emit_by_name (self, "column-chosen",
                         self->importance->encoder->inputs[self->importance->inputs[0].input].name,
                         FALSE);
}

static void
on_clicked (TsImportanceCard *self, int n_presses, double x, double y)
{
  TsPlotView *view = ts_plot_card_get_view (TS_PLOT_CARD (self));
  const char *name = NULL;

  if (self->importance != NULL)
    name = ts_importance_plot_find (self->importance, gtk_widget_get_width (GTK_WIDGET (view)),
                                    gtk_widget_get_height (GTK_WIDGET (view)),
                                    ts_plot_view_get_palette (view), y);
  if (name != NULL)
    g_signal_emit_by_name (self, "column-chosen", name, TRUE);
}

static const TsWorkerClass worker_class = {
  compute,      deliver, (GDestroyNotify) ts_evaluation_unref, (GDestroyNotify) ts_importance_free,
  .live = TRUE,
};

static void
catch_up (TsImportanceCard *self)
{
  if (self->behind && gtk_widget_get_mapped (GTK_WIDGET (self)))
    ts_worker_submit (self->worker, ts_evaluation_ref (self->wanted));
  watch_lag (self);
}

void
ts_importance_card_set_evaluation (TsImportanceCard *self, TsEvaluation *evaluation)
{
  g_autoptr (TsEvaluation) old = g_steal_pointer (&self->wanted);

  /* Slightly older weights may stay on show, but never other rows. */
  if (evaluation == NULL || old == NULL || old->dataset != evaluation->dataset
      || old->part != evaluation->part)
    {
      ts_worker_cancel (self->worker);
      show_importance (self, NULL);
    }

  self->wanted = evaluation != NULL ? ts_evaluation_ref (evaluation) : NULL;
  self->behind = evaluation != NULL;
  catch_up (self);
}

static void
ts_importance_card_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ts_importance_card_parent_class)->map (widget);
  catch_up (TS_IMPORTANCE_CARD (widget));
}

static void
ts_importance_card_unmap (GtkWidget *widget)
{
  TsImportanceCard *self = TS_IMPORTANCE_CARD (widget);

  GTK_WIDGET_CLASS (ts_importance_card_parent_class)->unmap (widget);
  ts_worker_cancel (self->worker);
  watch_lag (self);
}

static void
ts_importance_card_finalize (GObject *object)
{
  TsImportanceCard *self = TS_IMPORTANCE_CARD (object);

  ts_worker_free (self->worker);
  g_clear_pointer (&self->wanted, ts_evaluation_unref);
  g_clear_pointer (&self->importance, ts_importance_free);
  G_OBJECT_CLASS (ts_importance_card_parent_class)->finalize (object);
}

static void
ts_importance_card_class_init (TsImportanceCardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_importance_card_finalize;
  GTK_WIDGET_CLASS (klass)->map = ts_importance_card_map;
  GTK_WIDGET_CLASS (klass)->unmap = ts_importance_card_unmap;
  ts_signal_new ("column-chosen", klass, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
ts_importance_card_init (TsImportanceCard *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->worker = ts_worker_new (&worker_class, self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_clicked), self);
  gtk_widget_add_controller (GTK_WIDGET (ts_plot_card_get_view (TS_PLOT_CARD (self))),
                             GTK_EVENT_CONTROLLER (click));
}
