#include "app/runs/trials-panel.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/job-bar.h"
#include "base/display.h"
#include "run/trials/choose.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_LISTED 20

/* Shared by the panel and the thread that improves. */
typedef struct
{
  TsData *data;
  TsSettings settings;
  TsTrials *earlier;
  TsTrials *fresh; /* results that the panel has yet to take; exchanged atomically */
} Request;

struct _TsTrialsPanel
{
  TsPanel parent_instance;

  GtkLabel *sentence;
  GtkListBox *list;
  GtkWidget *headings;
  TsJobBar *bar;
  GtkWidget *improve_button;
  GtkWidget *stop_button;

  TsWorker *worker;
  Request *running;
  TsTrials *trials; /* those listed: Improve's last, or else the run's own */
};

G_DEFINE_FINAL_TYPE (TsTrialsPanel, ts_trials_panel, TS_TYPE_PANEL)

static void
clear_request (gpointer data)
{
  Request *request = data;

  ts_data_unref (request->data);
  g_clear_pointer (&request->earlier, ts_trials_unref);
  g_clear_pointer (&request->fresh, ts_trials_unref);
}

static void
release_request (gpointer request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}

static void
note_results (TsTrials *trials, gpointer data)
{
  Request *request = data;
  TsTrials *unread = g_atomic_pointer_exchange (&request->fresh, ts_trials_ref (trials));

  g_clear_pointer (&unread, ts_trials_unref);
}

static gpointer
improve (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_trials_improve (request->data, &request->settings, request->earlier,
                            TS_IMPROVE_DEFAULT_SECONDS, note_results, request, job, error);
}

static GtkWidget *
create_row (const TsTrials *trials, int index, gboolean in_use)
{
  const TsTrial *trial = &trials->trials[index];
  const char *remark = in_use ? _ ("In use") : trial->dropped ? _ ("Dropped early") : "";
  g_autofree char *name = ts_trials_dup_label (trials, index);
  g_autofree char *loss =
      isnan (trial->loss) ? g_strdup (_ ("Diverged")) : ts_display_fixed (trial->loss, 4);
  g_autofree char *spoken = g_strjoin (", ", name, loss, remark, NULL);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 10, "margin-end", 10,
                              "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                     "wrap", TRUE, "max-width-chars", 1, NULL));
  gtk_box_append (
      box,
      g_object_new (GTK_TYPE_LABEL, "label", remark, "css-classes",
                    (const char *[]){ "caption", in_use ? "accent" : "dim-label", NULL }, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", loss, "css-classes",
                                     (const char *[]){ "numeric", NULL }, NULL));
  ts_widget_set_spoken_name (row, spoken);
  return row;
}

static gboolean
can_improve (TsDocument *document)
{
  return ts_document_get_data (document) != NULL
         && ts_document_get_settings (document)->recipe == TS_RECIPE_AUTO
         && !ts_document_is_trying (document);
}

static char *
describe (TsTrialsPanel *self, TsDocument *document)
{
  if (self->running != NULL)
    return g_strdup (_ ("Looking for better settings. The current ones compete too."));
  if (ts_document_is_trying (document))
    return g_strdup (_ ("Trying settings…"));
  if (!can_improve (document))
    return g_strdup (_ ("Trials choose the settings of the Automatic recipe. This run follows "
                        "another recipe."));
  if (self->trials != NULL)
    return ts_trials_explain (self->trials);
  return g_strdup (_ ("No settings have been tried for this run. Improve compares many by "
                      "cross-validation, and leaves the test rows untouched."));
}

static void
refresh (TsTrialsPanel *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsTrials *trials = can_improve (document) ? self->trials : NULL;
  g_autofree char *sentence = describe (self, document);
  GtkWidget *row;

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->list)) != NULL)
    gtk_widget_grab_focus (self->running != NULL ? self->stop_button : self->improve_button);
  while ((row = gtk_widget_get_first_child (GTK_WIDGET (self->list))) != NULL)
    gtk_list_box_remove (self->list, row);
  for (int i = 0; trials != NULL && i < MIN (trials->n_trials, MOST_LISTED); i++)
    gtk_list_box_append (
        self->list,
        create_row (trials, i, ts_trials_match (trials, i, ts_document_get_settings (document))));

  gtk_label_set_text (self->sentence, sentence);
  gtk_widget_set_visible (self->headings, trials != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->list), trials != NULL);
  gtk_widget_set_visible (self->stop_button, self->running != NULL);
  gtk_widget_set_visible (self->improve_button, self->running == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "trials.improve",
                                 self->running == NULL && can_improve (document));
  ts_job_bar_set_job (self->bar, ts_worker_get_job (self->worker));
}

static void
collect_results (TsTrialsPanel *self)
{
  g_autoptr (TsTrials) fresh = g_atomic_pointer_exchange (&self->running->fresh, NULL);

  if (fresh == NULL)
    return;

  ts_set_counted (&self->trials, fresh, ts_trials);
  refresh (self);
}

static void
stop (TsTrialsPanel *self)
{
  ts_worker_cancel (self->worker);
  g_clear_pointer (&self->running, release_request);
  refresh (self);
}

static void
train (TsTrialsPanel *self, int index)
{
  TsDocument *document = ts_panel_get_document (self);
  g_autoptr (TsTrials) trials = ts_trials_ref (self->trials);
  g_autofree char *label = ts_trials_dup_label (trials, index);
  /* Translators: %s describes a network, as in "32,32 ReLU". */
  g_autofree char *message = g_strdup_printf (_ ("Training “%s”"), label);
  g_autoptr (GError) error = NULL;

  if (ts_document_adopt_trial (document, trials, index, &error))
    ts_document_set_playing (document, TRUE);
  ts_dialogs_toast (GTK_WIDGET (self), error != NULL ? error->message : message);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsTrialsPanel *self = owner;
  g_autoptr (TsTrials) trials = result;

  if (trials != NULL)
    ts_set_counted (&self->trials, trials, ts_trials);
  stop (self);
  if (trials == NULL)
    ts_dialogs_tell (owner, _ ("Could Not Search"), error->message);
  else if (trials->winner == trials->incumbent)
    ts_dialogs_toast (owner, _ ("Nothing was clearly better, so the settings stay"));
  else if (!ts_document_is_busy (ts_panel_get_document (self)))
    train (self, trials->winner);
}

static const TsWorkerClass worker_class = { improve, deliver, release_request,
                                            (GDestroyNotify) ts_trials_unref };

static void
on_improve (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsTrialsPanel *self = TS_TRIALS_PANEL (widget);
  TsDocument *document = ts_panel_get_document (self);

  self->running = g_atomic_rc_box_new0 (Request);
  self->running->data = ts_data_ref (ts_document_get_data (document));
  self->running->settings = *ts_document_get_settings (document);
  ts_set_counted (&self->running->earlier, self->trials, ts_trials);
  ts_worker_submit (self->worker, g_atomic_rc_box_acquire (self->running));
  refresh (self);
  gtk_widget_grab_focus (self->stop_button);
}

/* The user has chosen, so Improve must not choose again when it ends. */
static void
on_row_activated (TsTrialsPanel *self, GtkListBoxRow *row)
{
  int index = gtk_list_box_row_get_index (row);

  stop (self);
  train (self, index);
}

/* Results hold only for the data and the given settings that they were measured with. */
static void
on_document_changed (TsTrialsPanel *self, GParamSpec *pspec, TsDocument *document)
{
  const TsSettings *settings = ts_document_get_settings (document);
  gboolean outdates =
      self->running != NULL
      && (settings == NULL
          || ts_settings_compare (&self->running->settings, settings) != TS_EFFECT_NONE);

  if (g_str_equal (pspec->name, "settings") && !outdates)
    {
      refresh (self);
      return;
    }

  ts_set_counted (&self->trials, ts_document_get_trials (document), ts_trials);
  stop (self);
}

static void
ts_trials_panel_attach (TsPanel *panel, TsDocument *document)
{
  static const char *const signals[] = { "notify::data", "notify::trials", "notify::settings" };

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (document, signals[i], G_CALLBACK (on_document_changed), panel,
                             G_CONNECT_SWAPPED);
  ts_set_counted (&TS_TRIALS_PANEL (panel)->trials, ts_document_get_trials (document), ts_trials);
}

static void
ts_trials_panel_dispose (GObject *object)
{
  TsTrialsPanel *self = TS_TRIALS_PANEL (object);

  G_OBJECT_CLASS (ts_trials_panel_parent_class)->dispose (object);
  g_clear_pointer (&self->running, release_request);
  g_clear_pointer (&self->trials, ts_trials_unref);
}

static void
ts_trials_panel_class_init (TsTrialsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_trials_panel_dispose;
  TS_PANEL_CLASS (klass)->attach = ts_trials_panel_attach;
  ts_panel_class_follow (klass, "notify::loading", G_CALLBACK (refresh));
  gtk_widget_class_install_action (widget_class, "trials.improve", NULL, on_improve);

  g_type_ensure (TS_TYPE_JOB_BAR);
  ts_widget_class_set_template (widget_class, "trials-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsTrialsPanel, sentence);
  gtk_widget_class_bind_template_child (widget_class, TsTrialsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, TsTrialsPanel, headings);
  gtk_widget_class_bind_template_child (widget_class, TsTrialsPanel, bar);
  gtk_widget_class_bind_template_child (widget_class, TsTrialsPanel, improve_button);
  gtk_widget_class_bind_template_child (widget_class, TsTrialsPanel, stop_button);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, collect_results);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
ts_trials_panel_init (TsTrialsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ts_panel_add_worker (self, &worker_class);
}
