#include "app/cost/advice-bar.h"

#include "analysis/advice/advice.h"
#include "app/widgets/dialogs.h"

/* The least time between two looks at a run that is going on. */
#define INTERVAL (G_TIME_SPAN_SECOND / 2)

struct _TsAdviceBar
{
  TsPanel parent_instance;

  GtkRevealer *revealer;
  GtkLabel *sentence;
  GtkButton *cure_button;

  TsWorker *worker;
  TsSnapshot *examined;
  gint64 examined_at;
  TsAdvice *advice;
  guint dismissed; /* a bit for each trouble, until another run begins */
};

G_DEFINE_FINAL_TYPE (TsAdviceBar, ts_advice_bar, TS_TYPE_PANEL)

/* Takes @advice, which may be NULL. The texts stay while the bar slides away. */
static void
show (TsAdviceBar *self, TsAdvice *advice)
{
  g_free (self->advice);
  self->advice = advice;

  if (advice != NULL)
    {
      gtk_label_set_text (self->sentence, advice->sentence);
      gtk_widget_set_visible (GTK_WIDGET (self->cure_button), advice->cure != NULL);
      if (advice->cure != NULL)
        gtk_button_set_label (self->cure_button, advice->cure);
    }
  gtk_revealer_set_reveal_child (self->revealer, advice != NULL);
}

static gpointer
examine (gpointer snapshot, TsJob *job, GError **error)
{
  TsAdvice *advice = ts_advice_new (snapshot);

  /* A worker's result is never NULL, so no advice is one without a sentence. */
  return advice != NULL ? advice : g_new0 (TsAdvice, 1);
}

/* What has been said stands until the run rests, so that the bar never comes and goes. */
static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsAdviceBar *self = owner;
  const TsSnapshot *snapshot = request;
  g_autofree TsAdvice *advice = result;

  if (snapshot->running && self->advice != NULL)
    return;

  if (advice->sentence == NULL || (self->dismissed & 1U << advice->trouble) != 0)
    show (self, NULL);
  else
    show (self, g_steal_pointer (&advice));
}

static const TsWorkerClass worker_class = {
  .compute = examine,
  .deliver = deliver,
  .free_request = (GDestroyNotify) ts_snapshot_unref,
  .free_result = g_free,
  .live = TRUE,
};

static void
withdraw (TsAdviceBar *self)
{
  ts_worker_cancel (self->worker);
  show (self, NULL);
  self->examined_at = g_get_monotonic_time ();
}

static void
update (TsAdviceBar *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (ts_panel_get_document (self));
  const TsSnapshot *before = self->examined;

  if (snapshot == before)
    return;

  if (snapshot == NULL || before == NULL || snapshot->start != before->start)
    self->dismissed = 0;
  if (snapshot == NULL || before == NULL || snapshot->start != before->start
      || snapshot->epoch < before->epoch
      || ts_settings_compare (&snapshot->model->settings, &before->model->settings)
             != TS_EFFECT_NONE)
    withdraw (self);

  ts_set_counted (&self->examined, snapshot, ts_snapshot);
  if (snapshot == NULL
      || (snapshot->running && g_get_monotonic_time () - self->examined_at < INTERVAL))
    return;

  self->examined_at = g_get_monotonic_time ();
  ts_worker_submit (self->worker, ts_snapshot_ref (snapshot));
}

static void
apply (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TsAdviceBar *self = TS_ADVICE_BAR (widget);
  TsDocument *document = ts_panel_get_document (self);
  g_autofree TsAdvice *advice = g_steal_pointer (&self->advice);
  g_autoptr (GError) error = NULL;

  if (advice == NULL || advice->cure == NULL)
    return;

  withdraw (self);
  ts_document_show_checkpoint (document, advice->from_best ? self->examined->best : NULL);
  if (advice->restart)
    ts_document_reset (document);

  if (ts_document_set_settings (document, &advice->settings, &error))
    ts_document_set_playing (document, TRUE);
  else
    ts_dialogs_toast (widget, error->message);
}

static void
dismiss (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TsAdviceBar *self = TS_ADVICE_BAR (widget);

  if (self->advice != NULL)
    self->dismissed |= 1U << self->advice->trouble;
  show (self, NULL);
}

static void
ts_advice_bar_dispose (GObject *object)
{
  TsAdviceBar *self = TS_ADVICE_BAR (object);

  g_clear_pointer (&self->examined, ts_snapshot_unref);
  g_clear_pointer (&self->advice, g_free);
  G_OBJECT_CLASS (ts_advice_bar_parent_class)->dispose (object);
}

static void
ts_advice_bar_class_init (TsAdviceBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_advice_bar_dispose;
  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));

  gtk_widget_class_install_action (widget_class, "advice.apply", NULL, apply);
  gtk_widget_class_install_action (widget_class, "advice.dismiss", NULL, dismiss);

  gtk_widget_class_set_css_name (widget_class, "advicebar");
  ts_widget_class_set_template (widget_class, "advice-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TsAdviceBar, revealer);
  gtk_widget_class_bind_template_child (widget_class, TsAdviceBar, sentence);
  gtk_widget_class_bind_template_child (widget_class, TsAdviceBar, cure_button);
}

static void
ts_advice_bar_init (TsAdviceBar *self)
{
  self->worker = ts_panel_add_worker (self, &worker_class);
  gtk_widget_init_template (GTK_WIDGET (self));
}
