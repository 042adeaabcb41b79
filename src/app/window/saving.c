#include "app/window/saving.h"

#include "app/widgets/dialogs.h"
#include "base/output.h"
#include "base/worker.h"
#include "model/export/export.h"
#include "run/saved-run.h"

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
};

typedef struct
{
  TsSaveKind kind;
  char *path;
  TsSnapshot *snapshot;
  TsModel *model;
} Request;

typedef struct
{
  TsWindow *window;
  TsWorker *worker;
  TsSaveKind chosen_kind;
  TsWindowFunc then;
  Request *waiting; /* for the run to pause */
  gboolean resume;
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
  g_clear_pointer (&request->snapshot, ts_snapshot_unref);
  g_clear_pointer (&request->model, ts_model_unref);
  g_free (request);
}

static gboolean
write_file (const Request *request, GError **error)
{
  g_autofree char *csv = NULL;

  if (request->kind == TS_SAVE_MODEL)
    return ts_snapshot_save (request->snapshot, request->path, error);
  if (request->kind != TS_SAVE_HISTORY)
    return ts_export_model (request->model,
                            request->kind == TS_SAVE_C ? TS_EXPORT_C : TS_EXPORT_ONNX,
                            request->path, error);

  csv = ts_history_format_csv (request->snapshot->history);
  return ts_output_save (request->path, csv, strlen (csv), error);
}

static gpointer
compute (gpointer request, TsJob *job, GError **error)
{
  return write_file (request, error) ? request : NULL;
}

/* Returns whether it took a dialog. */
static gboolean
report_saved (TsWindow *window, const Request *request)
{
  g_autofree char *name = g_filename_display_basename (request->path);
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);
  gboolean exported = request->kind == TS_SAVE_ONNX || request->kind == TS_SAVE_C;
  g_autofree char *warning = exported ? ts_export_check_precision (request->model) : NULL;

  if (request->kind == TS_SAVE_MODEL)
    ts_document_mark_saved (ts_window_get_document (window), request->path, request->snapshot);
  if (warning != NULL)
    ts_dialogs_tell (GTK_WIDGET (window), text, warning);
  else
    ts_dialogs_toast (GTK_WIDGET (window), text);
  return warning != NULL;
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  Saver *saver = owner;
  g_autoptr (TsWindow) window = g_object_ref (saver->window);
  TsWindowFunc then = saver->then;
  gboolean has_message = TRUE;

  saver->then = NULL;
  if (result != NULL)
    has_message = report_saved (window, request);
  else
    ts_dialogs_tell (GTK_WIDGET (window), _ ("Could Not Save"), error->message);

  ts_window_end_saving (window, has_message);
  if (result != NULL && then != NULL && ((Request *) request)->kind == TS_SAVE_MODEL)
    then (window);
}

static const TsWorkerClass worker_class = { compute, deliver, free_request };

/* The run answers every change made so far. Loading begins only then, and must not be waited for,
 * or what it brings would be saved instead. */
static gboolean
is_paused (TsDocument *document)
{
  return ts_document_is_at_rest (document) || ts_document_get_loading (document) != NULL;
}

static void
submit_if_ready (TsWindow *window)
{
  TsDocument *document = ts_window_get_document (window);
  Saver *saver = get_saver (window);
  Request *request = saver->waiting;

  if (request == NULL || ts_document_get_snapshot (document) == NULL
      || (request->kind == TS_SAVE_MODEL && !is_paused (document)))
    return;

  request->snapshot = ts_snapshot_ref (ts_document_get_snapshot (document));
  request->model = ts_model_ref (ts_document_get_model (document));
  ts_worker_submit (saver->worker, g_steal_pointer (&saver->waiting));
  if (saver->resume && request->snapshot->stop == TS_STOP_NONE)
    ts_document_set_playing (document, TRUE);
}

void
ts_saving_write (TsWindow *window, TsSaveKind kind, const char *path)
{
  TsDocument *document = ts_window_get_document (window);
  Saver *saver = get_saver (window);
  Request *request;

  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (window), kinds[kind].action))
    return;

  request = g_new0 (Request, 1);
  request->kind = kind;
  request->path = g_strdup (path);
  saver->resume = kind == TS_SAVE_MODEL && ts_document_is_playing (document);
  if (saver->resume)
    ts_document_set_playing (document, FALSE);

  saver->waiting = request;
  ts_window_begin_saving (window);
  submit_if_ready (window);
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
    ts_saving_write (TS_WINDOW (window), kind, whole);
}

static char *
suggest_name (TsDocument *document, TsSaveKind kind)
{
  const char *path = ts_document_get_path (document);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path)
                                       : g_strdup (ts_document_get_data (document)->source->title);
  g_autofree char *stem = ts_dialogs_dup_stem (name);

  return g_strconcat (stem, kinds[kind].ending, NULL);
}

static void
choose_path (TsWindow *window, TsSaveKind kind)
{
  g_autofree char *name = suggest_name (ts_window_get_document (window), kind);
  TsFileRequest request = { _ (kinds[kind].title), name, _ (kinds[kind].filter_name),
                            kinds[kind].suffixes, kind == TS_SAVE_MODEL };

  get_saver (window)->chosen_kind = kind;
  ts_dialogs_choose_file (GTK_WIDGET (window), &request, on_path_chosen);
}

static void
save_model (TsWindow *window)
{
  const char *path = ts_document_get_path (ts_window_get_document (window));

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
on_answer (GtkWidget *widget, const char *response)
{
  TsWindow *window = TS_WINDOW (widget);
  Saver *saver = get_saver (window);
  TsWindowFunc then = saver->then;

  if (g_str_equal (response, "save"))
    {
      save_model (window);
      return;
    }

  saver->then = NULL;
  if (then != NULL)
    then (window);
}

void
ts_saving_ask (TsWindow *window, TsWindowFunc then)
{
  const TsResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  get_saver (window)->then = then;
  ts_dialogs_ask (GTK_WIDGET (window), _ ("Save Your Work?"),
                  _ ("Training, and any data or weights entered by hand, will be lost unless the "
                     "model is saved."),
                  responses, on_answer);
}

static void
free_saver (gpointer data)
{
  Saver *saver = data;

  ts_worker_free (saver->worker);
  g_clear_pointer (&saver->waiting, free_request);
  g_free (saver);
}

void
ts_saving_install (TsWindow *window)
{
  static const GActionEntry entries[] = {
    { "save", save },        { "save-as", save_as },        { "export-onnx", save_as },
    { "export-c", save_as }, { "export-history", save_as },
  };
  Saver *saver = g_new0 (Saver, 1);

  saver->window = window;
  saver->worker = ts_worker_new (&worker_class, saver);
  g_object_set_data_full (G_OBJECT (window), SAVER_KEY, saver, free_saver);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (ts_window_get_document (window), "changed", G_CALLBACK (submit_if_ready),
                           window, G_CONNECT_SWAPPED);
}
