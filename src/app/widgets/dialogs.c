#include "app/widgets/dialogs.h"

#include "base/output.h"

#include <glib/gi18n.h>

#define LEAST_HEADING_WIDTH 120
#define HOST_KEY "ts-dialogs-host"

/* What a main window lends to its dialogs. All are weak. */
typedef struct
{
  TsDocument *document;
  AdwToastOverlay *toasts;
  AdwToast *toast;
} Host;

typedef struct
{
  GtkWidget *parent; /* weak */
  TsPathFunc on_path;
  TsAnswerFunc on_answer;
  gboolean saves_model;
} Reply;

static Reply *
reply_new (GtkWidget *parent, TsPathFunc on_path, TsAnswerFunc on_answer)
{
  Reply *reply = g_new0 (Reply, 1);

  g_set_weak_pointer (&reply->parent, parent);
  reply->on_path = on_path;
  reply->on_answer = on_answer;
  return reply;
}

static void
reply_free (gpointer data, GClosure *closure)
{
  Reply *reply = data;

  g_clear_weak_pointer (&reply->parent);
  g_free (reply);
}

static void
host_free (gpointer data)
{
  Host *host = data;

  g_clear_weak_pointer (&host->document);
  g_clear_weak_pointer (&host->toasts);
  g_clear_weak_pointer (&host->toast);
  g_free (host);
}

void
ts_dialogs_attach (GtkWindow *window, TsDocument *document, AdwToastOverlay *toasts)
{
  Host *host = g_new0 (Host, 1);

  g_set_weak_pointer (&host->document, document);
  g_set_weak_pointer (&host->toasts, toasts);
  g_object_set_data_full (G_OBJECT (window), HOST_KEY, host, host_free);
}

/* That of the main window that holds @widget, or that its dialog belongs to. */
static Host *
find_host (GtkWidget *widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
  Host *host = NULL;

  for (; window != NULL && host == NULL; window = gtk_window_get_transient_for (window))
    host = g_object_get_data (G_OBJECT (window), HOST_KEY);
  return host;
}

TsDocument *
ts_dialogs_get_document (GtkWidget *widget)
{
  return find_host (widget)->document;
}

static const char *
get_data_path (TsDocument *document)
{
  TsData *data = ts_document_get_data (document);

  return data != NULL && data->source->kind == TS_SOURCE_FILE ? data->source->location : NULL;
}

static gboolean
check_spares_inputs (const Reply *reply, const char *path, GError **error)
{
  TsDocument *document = find_host (reply->parent)->document;
  const TsSnapshot *snapshot = ts_document_get_snapshot (document);

  return (snapshot == NULL || ts_origin_check_distinct (snapshot->origin, path, error))
         && (reply->saves_model
             || ts_output_check_distinct (path, ts_document_get_path (document), error));
}

static void
accept_file (GtkFileChooser *chooser, Reply *reply)
{
  g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);
  g_autofree char *path = file != NULL ? g_file_get_path (file) : NULL;
  gboolean saving = gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    ts_dialogs_toast (reply->parent, _ ("Choose a file on this computer"));
  else if (saving && !check_spares_inputs (reply, path, &error))
    ts_dialogs_tell (reply->parent, _ ("Could Not Save"), error->message);
  else
    reply->on_path (reply->parent, path);
}

static void
on_chooser_response (GtkNativeDialog *chooser, int response, Reply *reply)
{
  g_autoptr (GtkNativeDialog) owned = chooser;

  if (response == GTK_RESPONSE_ACCEPT && reply->parent != NULL)
    accept_file (GTK_FILE_CHOOSER (owned), reply);
}

static void
add_filters (GtkFileChooser *chooser, const TsFileRequest *request)
{
  g_autoptr (GtkFileFilter) wanted = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (wanted, request->filter_name);
  for (const char *const *suffix = request->suffixes; *suffix != NULL; suffix++)
    if (strchr (*suffix, '*') != NULL)
      gtk_file_filter_add_pattern (wanted, *suffix);
    else
      gtk_file_filter_add_suffix (wanted, *suffix);
  gtk_file_chooser_add_filter (chooser, wanted);

  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, all);
}

static void
start_beside_open_file (GtkFileChooser *chooser, TsDocument *document)
{
  const char *path = ts_document_get_path (document) != NULL ? ts_document_get_path (document)
                                                             : get_data_path (document);
  g_autoptr (GFile) folder = NULL;
  g_autofree char *folder_path = path != NULL ? g_path_get_dirname (path) : NULL;

  if (folder_path == NULL)
    return;

  folder = g_file_new_for_path (folder_path);
  gtk_file_chooser_set_current_folder (chooser, folder, NULL);
}

void
ts_dialogs_choose_file (GtkWidget *parent, const TsFileRequest *request, TsPathFunc func)
{
  gboolean saving = request->save_name != NULL;
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      request->title, GTK_WINDOW (gtk_widget_get_root (parent)),
      saving ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  Reply *reply = reply_new (parent, func, NULL);

  reply->saves_model = request->saves_model;
  start_beside_open_file (GTK_FILE_CHOOSER (chooser), find_host (parent)->document);
  if (saving)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), request->save_name);
  if (request->suffixes != NULL)
    add_filters (GTK_FILE_CHOOSER (chooser), request);

  g_signal_connect_data (chooser, "response", G_CALLBACK (on_chooser_response), reply, reply_free,
                         G_CONNECT_DEFAULT);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

char *
ts_dialogs_dup_stem (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL && dot != name ? g_strndup (name, dot - name) : g_strdup (name);
}

static void
on_answer (AdwMessageDialog *dialog, const char *response, Reply *reply)
{
  if (reply->parent != NULL
      && !g_str_equal (response, adw_message_dialog_get_close_response (dialog)))
    reply->on_answer (reply->parent, response);
}

AdwMessageDialog *
ts_dialogs_new_message (GtkWidget *parent, const char *heading, const char *body)
{
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)), heading, body);
  const char *const headings[] = { "heading_label", "heading_label_small" };

  /* libadwaita 1.7 has two headings, and measures the large one at the least width of the small
   * one. GTK warns unless it fits. */
  for (gsize i = 0; i < G_N_ELEMENTS (headings); i++)
    {
      GObject *label = gtk_widget_get_template_child (dialog, ADW_TYPE_MESSAGE_DIALOG, headings[i]);

      if (GTK_IS_LABEL (label))
        g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-request",
                      LEAST_HEADING_WIDTH, NULL);
    }
  return ADW_MESSAGE_DIALOG (dialog);
}

void
ts_dialogs_ask (GtkWidget *parent, const char *heading, const char *body,
                const TsResponse *responses, TsAnswerFunc func)
{
  AdwMessageDialog *dialog = ts_dialogs_new_message (parent, heading, body);

  for (const TsResponse *response = responses; response->id != NULL; response++)
    {
      adw_message_dialog_add_response (dialog, response->id, response->label);
      adw_message_dialog_set_response_appearance (dialog, response->id, response->appearance);
      if (response == responses || response->appearance == ADW_RESPONSE_SUGGESTED)
        adw_message_dialog_set_default_response (dialog, response->id);
    }
  adw_message_dialog_set_close_response (dialog, responses[0].id);

  g_signal_connect_data (dialog, "response", G_CALLBACK (on_answer), reply_new (parent, NULL, func),
                         reply_free, G_CONNECT_DEFAULT);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
ts_dialogs_tell (GtkWidget *parent, const char *heading, const char *body)
{
  const TsResponse responses[] = { { "close", _ ("_Close") }, { NULL } };

  ts_dialogs_ask (parent, heading, body, responses, NULL);
}

/* The newest news replaces the old instead of queueing behind it. */
void
ts_dialogs_toast (GtkWidget *widget, const char *text)
{
  Host *host = find_host (widget);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  if (host == NULL || host->toasts == NULL)
    return;

  if (host->toast != NULL)
    adw_toast_dismiss (host->toast);
  g_set_weak_pointer (&host->toast, adw_toast_new (markup));
  adw_toast_overlay_add_toast (host->toasts, host->toast);
}
