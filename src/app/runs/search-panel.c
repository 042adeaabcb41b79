#include "app/runs/search-panel.h"

#include "app/evaluate/cell-cursor.h"
#include "app/evaluate/plot-card.h"
#include "app/widgets/dialogs.h"
#include "plot/evaluate/search.h"

#include <glib/gi18n.h>

/* Shared by the panel and the threads that search. */
typedef struct
{
  TsData *data;
  TsSettings settings;
  GMutex mutex; /* guards the next two */
  TsSearch progress;
  gboolean fresh;
} Request;

struct _TsSearchPanel
{
  TsPanel parent_instance;

  TsPlotCard *card;
  GtkWidget *again_button;
  GtkWidget *cancel_button;

  TsWorker *worker;
  Request *running;
  TsSearchPlot plot;
};

G_DEFINE_FINAL_TYPE (TsSearchPanel, ts_search_panel, TS_TYPE_PANEL)

static void
clear_request (gpointer data)
{
  Request *request = data;

  ts_data_unref (request->data);
  g_mutex_clear (&request->mutex);
}

static void
release_request (gpointer request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}

static void
note_progress (const TsSearch *search, gpointer data)
{
  Request *request = data;

  g_mutex_lock (&request->mutex);
  request->progress = *search;
  request->fresh = TRUE;
  g_mutex_unlock (&request->mutex);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  TsSearch search;

  if (!ts_search_run (&search, request->data, &request->settings, TS_SEARCH_DEFAULT_FOLDS,
                      note_progress, request, job, error))
    return NULL;
  return g_memdup2 (&search, sizeof search);
}

static gboolean
has_candidates (TsSearchPanel *self)
{
  return self->plot.search.candidates[0].hidden > 0;
}

static void
refresh (TsSearchPanel *self)
{
  const TsSettings *settings = ts_document_get_settings (ts_panel_get_document (self));

  self->plot.in_use =
      settings != NULL && settings->hidden.n == 1 ? (int) settings->hidden.values[0] : 0;
  if (has_candidates (self))
    ts_plot_card_show (self->card, ts_search_plot_draw, &self->plot,
                       ts_search_plot_summarize (&self->plot));
  else
    ts_plot_card_show (self->card, NULL, NULL, NULL);

  gtk_widget_set_visible (self->cancel_button, self->running != NULL);
  gtk_widget_set_visible (self->again_button, self->running == NULL && has_candidates (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "search.start", self->running == NULL);
  ts_job_bar_set_job (ts_plot_card_get_job_bar (self->card), ts_worker_get_job (self->worker));
}

static void
collect_progress (TsSearchPanel *self)
{
  Request *request = self->running;
  gboolean fresh;

  g_mutex_lock (&request->mutex);
  fresh = request->fresh;
  request->fresh = FALSE;
  self->plot.search = request->progress;
  g_mutex_unlock (&request->mutex);

  if (fresh)
    refresh (self);
}

static void
stop_search (TsSearchPanel *self)
{
  ts_worker_cancel (self->worker);
  g_clear_pointer (&self->running, release_request);
  refresh (self);
}

static void
adopt (TsSearchPanel *self, int index)
{
  TsDocument *document = ts_panel_get_document (self);
  TsSettings settings = *ts_document_get_settings (document);
  int hidden = self->plot.search.candidates[index].hidden;
  g_autofree char *message = g_strdup_printf (
      ngettext ("Training with %d hidden unit", "Training with %d hidden units", hidden), hidden);
  g_autoptr (GError) error = NULL;

  if (ts_search_adopt (&settings, hidden, ts_document_get_data (document), &error)
      && ts_document_set_settings (document, &settings, &error))
    ts_document_set_playing (document, TRUE);
  ts_dialogs_toast (GTK_WIDGET (self), error != NULL ? error->message : message);
}

/* Data on its way was not searched, so the best size is not applied to it. */
static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsSearchPanel *self = owner;
  g_autofree TsSearch *search = result;
  gboolean loading = ts_document_get_loading (ts_panel_get_document (owner)) != NULL;

  self->plot.search = search != NULL ? *search : (TsSearch){ 0 };
  stop_search (self);
  if (search == NULL)
    ts_dialogs_tell (owner, _ ("Could Not Search"), error->message);
  else if (search->best < 0)
    ts_dialogs_toast (owner, _ ("Nothing was clearly better, so the settings stay"));
  else if (!loading)
    adopt (self, search->best);
}

static const TsWorkerClass worker_class = { compute, deliver, release_request, g_free };

static void
start_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsSearchPanel *self = TS_SEARCH_PANEL (widget);
  TsDocument *document = ts_panel_get_document (self);

  if (ts_document_get_data (document) == NULL)
    return;

  self->running = g_atomic_rc_box_new0 (Request);
  self->running->data = ts_data_ref (ts_document_get_data (document));
  self->running->settings = *ts_document_get_settings (document);
  g_mutex_init (&self->running->mutex);
  self->plot.task = self->running->data->task;

  ts_worker_submit (self->worker, g_atomic_rc_box_acquire (self->running));
  refresh (self);
}

static void
cancel_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  stop_search (TS_SEARCH_PANEL (widget));
}

static void
forget_search (TsSearchPanel *self)
{
  self->plot.search = (TsSearch){ 0 };
  stop_search (self);
}

static TsCellGrid
lay_out_candidates (gpointer owner)
{
  TsSearchPanel *self = owner;
  TsPlotView *view = ts_plot_card_get_view (self->card);

  if (!has_candidates (self))
    return (TsCellGrid){ 0 };
  return (TsCellGrid){ ts_search_plot_lay_out (&self->plot,
                                               gtk_widget_get_width (GTK_WIDGET (view)),
                                               gtk_widget_get_height (GTK_WIDGET (view)),
                                               ts_plot_view_get_palette (view)),
                       TS_SEARCH_CANDIDATES, 1 };
}

static char *
describe_candidate (gpointer owner, int column, int row)
{
  return ts_search_plot_describe_candidate (&TS_SEARCH_PANEL (owner)->plot, column);
}

/* The user has chosen, so the search must not choose again when it ends. */
static void
activate_candidate (gpointer owner, int column, int row)
{
  stop_search (owner);
  adopt (owner, column);
}

static void
ts_search_panel_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::data", G_CALLBACK (forget_search), panel,
                           G_CONNECT_SWAPPED);
}

static void
ts_search_panel_dispose (GObject *object)
{
  TsSearchPanel *self = TS_SEARCH_PANEL (object);

  G_OBJECT_CLASS (ts_search_panel_parent_class)->dispose (object);
  g_clear_pointer (&self->running, release_request);
}

static void
ts_search_panel_class_init (TsSearchPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_search_panel_dispose;
  TS_PANEL_CLASS (klass)->attach = ts_search_panel_attach;
  ts_panel_class_follow (klass, "notify::settings", G_CALLBACK (refresh));
  gtk_widget_class_install_action (widget_class, "search.start", NULL, start_search);
  gtk_widget_class_install_action (widget_class, "search.cancel", NULL, cancel_search);

  g_type_ensure (TS_TYPE_PLOT_CARD);
  ts_widget_class_set_template (widget_class, "search-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsSearchPanel, card);
  gtk_widget_class_bind_template_child (widget_class, TsSearchPanel, again_button);
  gtk_widget_class_bind_template_child (widget_class, TsSearchPanel, cancel_button);
}

static void
ts_search_panel_init (TsSearchPanel *self)
{
  static const TsCellCursorClass cursor = { lay_out_candidates, describe_candidate,
                                            activate_candidate };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ts_panel_add_worker (self, &worker_class);
  ts_cell_cursor_attach (ts_plot_card_get_view (self->card), &cursor, self);
  g_signal_connect_swapped (ts_plot_card_get_job_bar (self->card), "poll",
                            G_CALLBACK (collect_progress), self);
}
