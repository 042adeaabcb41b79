#include "app/lesson/handout-dialog.h"

#include "app/lesson/controls.h"
#include "app/widgets/dialogs.h"
#include "base/output.h"
#include "base/worker.h"
#include "lesson/handout.h"

#include <glib/gi18n.h>

#define WRITER_KEY "ts-handout-writer"

/* What was typed outlasts the dialog, so that a failure or a second thought loses none of it. */
typedef struct
{
  GtkEntryBuffer *title;
  GtkTextBuffer *instructions;
  TsWorker *worker;
} Writer;

typedef struct
{
  TsHandout handout;
  char *path;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_free (request->handout.title);
  g_free (request->handout.instructions);
  g_free (request->handout.show);
  ts_dataset_unref (request->handout.dataset);
  ts_model_unref (request->handout.model);
  g_free (request->path);
  g_free (request);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  g_autofree char *text = ts_handout_format (&request->handout, job, error);
  g_autoptr (TsLesson) proof =
      text != NULL ? ts_lesson_parse (text, strlen (text), ts_controls_list_names, error) : NULL;

  return proof != NULL && ts_output_save (request->path, text, strlen (text), error) ? data : NULL;
}

static void
deliver (gpointer window, gpointer request, gpointer result, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((Request *) request)->path);
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);

  if (result != NULL)
    ts_dialogs_toast (window, text);
  else
    ts_dialogs_tell (window, _ ("Could Not Save"), error->message);
}

static const TsWorkerClass worker_class = { compute, deliver, free_request };

static const char *
get_title (const Writer *writer)
{
  const char *title = gtk_entry_buffer_get_text (writer->title);

  return *title != '\0' ? title : _ ("Handout");
}

void
ts_handout_dialog_write (GtkWidget *window, const char *path)
{
  Writer *writer = g_object_get_data (G_OBJECT (window), WRITER_KEY);
  TsDocument *document = ts_dialogs_get_document (window);
  Request *request;

  if (ts_document_get_dataset (document) == NULL)
    return;

  request = g_new (Request, 1);
  *request = (Request){
    { g_strdup (get_title (writer)), NULL, ts_controls_list_showing (window),
      ts_dataset_ref (ts_document_get_dataset (document)),
      ts_model_ref (ts_document_get_model (document)), *ts_document_get_settings (document) },
    g_strdup (path),
  };
  g_object_get (writer->instructions, "text", &request->handout.instructions, NULL);
  ts_worker_submit (writer->worker, request);
}

/* A lesson is known by its suffix. The chooser has not asked about replacing the longer name. */
static void
on_path_chosen (GtkWidget *window, const char *path)
{
  gboolean bare = !g_str_has_suffix (path, TS_LESSON_SUFFIX);
  g_autofree char *whole = g_strconcat (path, bare ? TS_LESSON_SUFFIX : "", NULL);

  if (bare && g_file_test (whole, G_FILE_TEST_EXISTS))
    ts_dialogs_tell (
        window, _ ("Could Not Save"),
        _ ("A lesson of that name exists. To replace it, choose it by its whole name."));
  else
    ts_handout_dialog_write (window, whole);
}

static void
choose_path (GtkWidget *window)
{
  static const char *const suffixes[] = { "lesson", NULL };
  Writer *writer = g_object_get_data (G_OBJECT (window), WRITER_KEY);
  g_autofree char *name = g_strconcat (get_title (writer), TS_LESSON_SUFFIX, NULL);
  TsFileRequest request = { _ ("Save as Handout"), g_strdelimit (name, "/", '-'), _ ("Lessons"),
                            suffixes };

  ts_dialogs_choose_file (window, &request, on_path_chosen);
}

static void
ask (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  Writer *writer = g_object_get_data (window, WRITER_KEY);
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/thetascope/Thetascope/handout-form.ui");
  AdwMessageDialog *dialog = ts_dialogs_new_message (
      GTK_WIDGET (window), _ ("Save as Handout"),
      _ ("One file holds your instructions, the settings, the weights on show and every row of the "
         "data. Whoever opens it starts from here."));

  g_object_set (gtk_builder_get_object (builder, "title"), "buffer", writer->title, NULL);
  g_object_set (gtk_builder_get_object (builder, "instructions"), "buffer", writer->instructions,
                NULL);
  g_object_set (dialog, "extra-child", gtk_builder_get_object (builder, "form"),
                "destroy-with-parent", TRUE, NULL);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "save", _ ("Save _As…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  g_signal_connect_object (dialog, "response::save", G_CALLBACK (choose_path), window,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
free_writer (gpointer data)
{
  Writer *writer = data;

  ts_worker_free (writer->worker);
  g_object_unref (writer->title);
  g_object_unref (writer->instructions);
  g_free (writer);
}

void
ts_handout_dialog_install (GtkWidget *window)
{
  static const GActionEntry entry = { "save-handout", ask };
  Writer *writer = g_new (Writer, 1);

  *writer = (Writer){ gtk_entry_buffer_new (NULL, 0), gtk_text_buffer_new (NULL),
                      ts_worker_new (&worker_class, window) };
  g_object_set_data_full (G_OBJECT (window), WRITER_KEY, writer, free_writer);
  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
}
