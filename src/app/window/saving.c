#include "app/window/saving.h"

#include "app/widgets/dialogs.h"
#include "base/output.h"
#include "base/worker.h"
#include "model/calibrate.h"
#include "model/export/export.h"
#include "model/file/model-file.h"
#include "report/report.h"

#include <glib/gi18n.h>

#define SAVER_KEY "ts-saver"

static const struct
{
  const char *action;
  const char *title;
  const char *filter_name;
  const char *suffixes[2];
  const char *ending;
} kinds[] = {
  [TS_SAVE_MODEL] = { "save-as",
                      N_ ("Save the Model"),
                      N_ ("Thetascope Models"),
                      { "theta" },
                      TS_MODEL_FILE_SUFFIX },
  [TS_SAVE_ONNX] = { "export-onnx",
                     N_ ("Export as ONNX"),
                     N_ ("ONNX Models"),
                     { "onnx" },
                     ".onnx" },
  [TS_SAVE_C] = { "export-c", N_ ("Export as a C Header"), N_ ("C Headers"), { "h" }, ".h" },
  [TS_SAVE_HISTORY] = { "export-history",
                        N_ ("Export the Cost History"),
                        N_ ("Tables"),
                        { "csv" },
                        "-cost.csv" },
  [TS_SAVE_REPORT] = { "export-report",
                       N_ ("Write a Report"),
                       N_ ("Web Pages"),
                       { "html" },
                       "-report.html" },
};

typedef struct
{
  TsSaveKind kind;
  char *path;
  TsJob *job;

  /* A model file has the first two, and an export the others. */
  TsProject *project;
  guint64 revision;
  TsSnapshot *snapshot;
  TsModel *model;
  TsData *open_data; /* or NULL */
  char *other_run;   /* the name of the run that is written, if that is not the one on show */
} Request;

typedef struct
{
  GtkWidget *window;
  TsDocument *document;
  TsWorker *worker;
  TsSaveKind chosen_kind;
  void (*then) (GtkWidget *window); /* once the model is saved, or given up */
  gboolean closes;                  /* was asked to while writing */
  Request *waiting;                 /* for the runs to answer every edit */
  char *asked_path;                 /* that a question is about */
  gboolean overwrites;              /* the answers to such questions, for the next writing */
  gboolean omits_rows;
} Saver;

static Saver *
get_saver (gpointer window)
{
  return g_object_get_data (window, SAVER_KEY);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_free (request->path);
  ts_job_unref (request->job);
  g_clear_pointer (&request->project, ts_project_free);
  g_clear_pointer (&request->snapshot, ts_snapshot_unref);
  g_clear_pointer (&request->model, ts_model_unref);
  g_clear_pointer (&request->open_data, ts_data_unref);
  g_free (request->other_run);
  g_free (request);
}

/* A run that is not on show has no dataset, which is then made again. */
static gboolean
write_report (const Request *request, GError **error)
{
  const TsSnapshot *run = request->snapshot;
  g_autoptr (TsDataset) dataset =
      run->dataset != NULL ? ts_dataset_ref (run->dataset)
                           : ts_origin_load_dataset (run->origin, run->model, request->open_data,
                                                     request->job, error);
  g_autoptr (TsSnapshot) snapshot = dataset != NULL ? ts_snapshot_take_up (run, dataset) : NULL;

  return snapshot != NULL
         && ts_report_write (&(TsReportSubject){ snapshot, request->model, dataset,
                                                 dataset->data->source, &dataset->data->options,
                                                 TRUE },
                             request->path, request->job, error);
}

static gboolean
write_file (const Request *request, GError **error)
{
  g_autofree char *csv = NULL;

  if (request->kind == TS_SAVE_MODEL)
    return ts_project_write (request->project, request->path, request->job, error);
  if (!ts_job_report (request->job, 0, error))
    return FALSE;
  if (request->kind == TS_SAVE_REPORT)
    return write_report (request, error);
  if (request->kind != TS_SAVE_HISTORY)
    {
      /* Costs lead to a threshold through the calibration, which an earlier epoch lacks. */
      g_autoptr (TsModel) model =
          ts_model_ensure_calibration (request->model, request->snapshot->dataset);

      return ts_export_model (model, request->kind == TS_SAVE_C ? TS_EXPORT_C : TS_EXPORT_ONNX,
                              request->path, error);
    }

  csv = ts_history_format_csv (request->snapshot->history);
  return ts_output_save (request->path, csv, strlen (csv), error);
}

static gpointer
compute (gpointer request, TsJob *job, GError **error)
{
  GCancellable *cancellable = ts_job_get_cancellable (((Request *) request)->job);
  gboolean written;

  /* The loops that spell out millions of weights watch the thread's current cancellable. */
  g_cancellable_push_current (cancellable);
  written = write_file (request, error);
  g_cancellable_pop_current (cancellable);
  return written ? request : NULL;
}

static void
report_saved (Saver *saver, const Request *request)
{
  g_autofree char *name = g_filename_display_basename (request->path);
  g_autofree char *text =
      request->other_run != NULL
          /* Translators: the names of a file and of a run. The network on show is untrained. */
          ? g_strdup_printf (_ ("Saved “%s” with the last trained run, “%s”"), name,
                             request->other_run)
          : g_strdup_printf (_ ("Saved “%s”"), name);

  if (request->kind == TS_SAVE_MODEL)
    ts_document_mark_saved (saver->document, request->path, request->project->version,
                            request->revision);
  ts_dialogs_toast (saver->window, text);
}

static void choose_path (GtkWidget *window, TsSaveKind kind);

static void
on_write_answer (GtkWidget *window, const char *response)
{
  Saver *saver = get_saver (window);
  g_autofree char *path = g_steal_pointer (&saver->asked_path);

  /* The question about replacing comes only after that about the rows. */
  saver->overwrites = g_str_equal (response, "replace");
  saver->omits_rows = saver->overwrites || g_str_equal (response, "omit");
  if (g_str_equal (response, "include"))
    ts_document_set_includes_data (saver->document, TRUE);

  if (g_str_equal (response, "save-as"))
    choose_path (window, TS_SAVE_MODEL);
  else
    ts_saving_write (window, TS_SAVE_MODEL, path);
}

static void
ask_before_writing (Saver *saver, const char *path, const char *heading, const char *body,
                    const TsResponse *responses)
{
  g_free (saver->asked_path);
  saver->asked_path = g_strdup (path);
  ts_dialogs_ask (saver->window, heading, body, responses, on_write_answer);
}

static void
ask_about_changed_file (Saver *saver, const char *path, const char *cause)
{
  const TsResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  ask_before_writing (saver, path, _ ("Replace the Changed File?"), cause, responses);
}

static void
ask_about_copied_rows (Saver *saver, const char *path)
{
  const TsResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "omit", _ ("_Leave It Out"), ADW_RESPONSE_DESTRUCTIVE },
    { "include", _ ("_Include the Data"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  ask_before_writing (
      saver, path, _ ("Include the Data?"),
      _ ("This data holds rows that came from a file, and it is kept nowhere else as it is now. If "
         "it is included, anyone who gets the model can read those rows. If not, any points that "
         "you drew are lost, and the model still predicts but cannot train further."),
      responses);
}

static void
deliver (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  Saver *saver = owner;
  const Request *request = data;
  g_autoptr (GtkWidget) window = g_object_ref (saver->window);
  gboolean closes = result != NULL && saver->closes;
  void (*then) (GtkWidget *) = saver->then;

  saver->closes = FALSE;
  if (result != NULL)
    report_saved (saver, request);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    ask_about_changed_file (saver, request->path, error->message);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    ts_dialogs_tell (window, _ ("Could Not Save"), error->message);
  ts_document_set_saving (saver->document, NULL);

  if (result != NULL && request->kind == TS_SAVE_MODEL && then != NULL)
    {
      saver->then = NULL;
      then (window);
    }
  else if (closes)
    gtk_window_close (GTK_WINDOW (window));
}

static const TsWorkerClass worker_class = { compute, deliver, free_request };

/* Returns FALSE if there is a question to answer first. */
static gboolean
fill_request (Saver *saver, Request *request, TsRunRecord *run)
{
  TsDocument *document = saver->document;
  gboolean overwrites = saver->overwrites;
  gboolean omits_rows = saver->omits_rows;

  saver->overwrites = saver->omits_rows = FALSE;
  request->snapshot = ts_snapshot_ref (run->snapshot);
  request->model = ts_model_decide (ts_document_get_chosen_model (document), &run->decision);
  ts_set_counted (&request->open_data, ts_document_get_data (document), ts_data);
  request->other_run = run != ts_document_get_run (document) ? g_strdup (run->name) : NULL;
  if (request->kind != TS_SAVE_MODEL)
    return TRUE;

  request->project = ts_document_dup_project (document);
  request->revision = ts_document_get_revision (document);
  if (!overwrites && g_strcmp0 (request->path, ts_document_get_path (document)) == 0)
    request->project->version = g_strdup (ts_document_get_version (document));
  if (request->project->includes_data || omits_rows
      || !ts_project_has_copied_rows (request->project))
    return TRUE;

  ask_about_copied_rows (saver, request->path);
  return FALSE;
}

static void
submit_if_ready (GtkWidget *window)
{
  Saver *saver = get_saver (window);
  TsRunRecord *run = ts_document_get_chosen_run (saver->document);
  Request *request = saver->waiting;

  if (request == NULL || !ts_document_is_up_to_date (saver->document))
    return;

  saver->waiting = NULL;
  if (run != NULL && fill_request (saver, request, run))
    {
      ts_worker_submit (saver->worker, request);
      return;
    }

  free_request (request);
  saver->closes = FALSE;
  ts_document_set_saving (saver->document, NULL);
}

void
ts_saving_write (gpointer window, TsSaveKind kind, const char *path)
{
  Saver *saver = get_saver (window);
  g_autoptr (TsJob) job = ts_job_new ();

  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (window), kinds[kind].action))
    return;

  if (kind == TS_SAVE_MODEL)
    ts_document_keep_moment (saver->document);
  saver->waiting = g_new0 (Request, 1);
  *saver->waiting = (Request){ kind, g_strdup (path), ts_job_ref (job) };
  ts_document_set_saving (saver->document, job);
}

/* A model is known by its suffix. The chooser has not asked about replacing the longer name. */
static void
on_path_chosen (GtkWidget *window, const char *path)
{
  TsSaveKind kind = get_saver (window)->chosen_kind;
  gboolean bare = kind == TS_SAVE_MODEL && !g_str_has_suffix (path, TS_MODEL_FILE_SUFFIX);
  g_autofree char *whole = g_strconcat (path, bare ? TS_MODEL_FILE_SUFFIX : "", NULL);

  if (bare && g_file_test (whole, G_FILE_TEST_EXISTS))
    ts_dialogs_tell (
        window, _ ("Could Not Save"),
        _ ("A model of that name exists. To replace it, choose it by its whole name."));
  else
    ts_saving_write (window, kind, whole);
}

static char *
suggest_name (TsDocument *document, TsSaveKind kind)
{
  const char *path = ts_document_get_path (document);
  const TsSource *source = ts_document_get_chosen_run (document)->snapshot->origin->source;
  g_autofree char *name = path != NULL ? g_filename_display_basename (path)
                                       : g_strdup (source != NULL ? source->title : _ ("Model"));
  g_autofree char *stem = ts_dialogs_dup_stem (name);

  return g_strconcat (stem, kinds[kind].ending, NULL);
}

static void
choose_path (GtkWidget *window, TsSaveKind kind)
{
  TsDocument *document = get_saver (window)->document;
  g_autofree char *name = ts_document_get_chosen_run (document) != NULL
                              ? suggest_name (document, kind)
                              : g_strdup (kinds[kind].ending);
  TsFileRequest request = { _ (kinds[kind].title), name, _ (kinds[kind].filter_name),
                            kinds[kind].suffixes, kind == TS_SAVE_MODEL };

  get_saver (window)->chosen_kind = kind;
  ts_dialogs_choose_file (window, &request, on_path_chosen);
}

static void
save_model (GtkWidget *window)
{
  const char *path = ts_document_get_path (ts_dialogs_get_document (window));

  if (path != NULL)
    ts_saving_write (window, TS_SAVE_MODEL, path);
  else
    choose_path (window, TS_SAVE_MODEL);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  get_saver (window)->then = NULL;
  save_model (window);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  get_saver (window)->then = NULL;
  for (TsSaveKind kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    if (g_str_equal (kinds[kind].action, g_action_get_name (G_ACTION (action))))
      choose_path (window, kind);
}

static void
on_answer (GtkWidget *window, const char *response)
{
  Saver *saver = get_saver (window);
  void (*then) (GtkWidget *) = saver->then;

  if (g_str_equal (response, "save"))
    {
      save_model (window);
      return;
    }

  saver->then = NULL;
  if (then != NULL)
    then (window);
}

static void
ask_about_unsaved_work (GtkWidget *window, void (*then) (GtkWidget *window))
{
  const TsResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  get_saver (window)->then = then;
  ts_dialogs_ask (window, _ ("Save Your Work?"),
                  _ ("The runs, and any points or weights entered by hand, will be lost unless "
                     "they are saved."),
                  responses, on_answer);
}

static void
go_on_opening (GtkWidget *window)
{
  ts_document_confirm_discard (get_saver (window)->document);
}

static void
on_confirm_discard (GtkWidget *window)
{
  ask_about_unsaved_work (window, go_on_opening);
}

static void
close_now (GtkWidget *window)
{
  gtk_window_destroy (GTK_WINDOW (window));
}

static gboolean
on_close_request (GtkWidget *window)
{
  Saver *saver = get_saver (window);

  if (ts_document_get_saving (saver->document) != NULL)
    saver->closes = TRUE;
  else if (ts_document_has_unsaved_work (saver->document))
    ask_about_unsaved_work (window, close_now);
  else
    close_now (window);
  return TRUE;
}

static void
change_includes_data (GSimpleAction *action, GVariant *state, gpointer window)
{
  ts_document_set_includes_data (get_saver (window)->document, g_variant_get_boolean (state));
}

static void
show_includes_data (GSimpleAction *action, GParamSpec *pspec, TsDocument *document)
{
  g_simple_action_set_state (action,
                             g_variant_new_boolean (ts_document_get_includes_data (document)));
}

static void
free_saver (gpointer data)
{
  Saver *saver = data;

  ts_worker_free (saver->worker);
  g_clear_pointer (&saver->waiting, free_request);
  g_free (saver->asked_path);
  g_free (saver);
}

void
ts_saving_install (GtkWidget *window)
{
  static const GActionEntry entries[] = {
    { "save", save },
    { "save-as", save_as },
    { "export-onnx", save_as },
    { "export-c", save_as },
    { "export-history", save_as },
    { "export-report", save_as },
    { "include-data", NULL, NULL, "false", change_includes_data },
  };
  Saver *saver = g_new0 (Saver, 1);

  saver->window = window;
  saver->document = ts_dialogs_get_document (window);
  saver->worker = ts_worker_new (&worker_class, saver);
  g_object_set_data_full (G_OBJECT (window), SAVER_KEY, saver, free_saver);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);

  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect_object (saver->document, "changed", G_CALLBACK (submit_if_ready), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (saver->document, "confirm-discard", G_CALLBACK (on_confirm_discard),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect_object (
      saver->document, "notify::includes-data", G_CALLBACK (show_includes_data),
      g_action_map_lookup_action (G_ACTION_MAP (window), "include-data"), G_CONNECT_SWAPPED);
}
