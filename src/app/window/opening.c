#include "app/window/opening.h"

#include "app/boundary/gallery.h"
#include "app/lesson/lesson-pane.h"
#include "app/preferences.h"
#include "app/widgets/dialogs.h"
#include "model/file/model-file.h"

#include <glib/gi18n.h>

static void
open_path (GtkWidget *window, const char *path)
{
  TsDocument *document = ts_dialogs_get_document (window);
  g_autoptr (TsSource) source = ts_source_new (path);

  if (g_str_has_suffix (path, TS_LESSON_SUFFIX))
    ts_lesson_pane_open (window, path);
  else if (ts_model_file_is_model (path))
    ts_document_open_model (document, source->location, 0);
  else
    ts_document_open (document, source, NULL);
}

static void
on_file_chosen (GtkWidget *window, const char *path)
{
  open_path (window, path);
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const char *const suffixes[] = { TS_TABLE_SUFFIXES, "theta", "lesson", NULL };
  TsFileRequest request = { _ ("Open a Table or a Model"), NULL, _ ("Tables, Models and Lessons"),
                            suffixes };

  ts_dialogs_choose_file (window, &request, on_file_chosen);
}

static void
on_data_located (GtkWidget *window, const char *path)
{
  TsDocument *document = ts_dialogs_get_document (window);
  g_autoptr (TsSource) source = ts_source_new (path);

  if (ts_document_get_data_error (document) != NULL)
    ts_document_locate_data (document, source);
}

static void
locate_data (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const char *const suffixes[] = { TS_TABLE_SUFFIXES, NULL };
  TsFileRequest request = { _ ("Locate the Model’s Data"), NULL, _ ("Tables"), suffixes };

  ts_dialogs_choose_file (window, &request, on_data_located);
}

static void
reload_data (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ts_document_reload_data (ts_dialogs_get_document (window));
}

static void
open_recent (GSimpleAction *action, GVariant *path, gpointer window)
{
  open_path (window, g_variant_get_bytestring (path));
}

static void
open_location (GSimpleAction *action, GVariant *location, gpointer window)
{
  open_path (window, g_variant_get_string (location, NULL));
}

static void
open_blank_canvas (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ts_document_clear (ts_dialogs_get_document (window));
}

static void
forget_recent (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ts_preferences_forget_recent_files ();
}

static void
show_gallery (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ts_gallery_present (window, ts_dialogs_get_document (window));
}

static void
open_file (GtkWidget *window, GFile *file)
{
  g_autofree char *path = g_file_get_path (file);

  if (path != NULL)
    open_path (window, path);
  else
    ts_dialogs_toast (window, _ ("Choose a file on this computer"));
}

static void
open_text (GtkWidget *window, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TsSource) source = ts_source_new_for_text (_ ("Pasted Table"), bytes);

  ts_document_open (ts_dialogs_get_document (window), source, NULL);
}

static void
ask_for_table (GtkWidget *window)
{
  ts_dialogs_toast (window, _ ("Copy a table first, from a spreadsheet for example"));
}

typedef struct
{
  GWeakRef window;
  guint n_openings; /* when it was asked for */
} Paste;

/* The program that owns the clipboard may answer after something else has been opened. */
static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autofree Paste *paste = data;
  g_autoptr (GtkWidget) window = g_weak_ref_get (&paste->window);
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  g_weak_ref_clear (&paste->window);
  if (window == NULL || !gtk_widget_get_realized (window)
      || ts_document_count_openings (ts_dialogs_get_document (window)) != paste->n_openings)
    return;

  if (value != NULL && G_VALUE_HOLDS (value, G_TYPE_FILE) && g_value_get_object (value) != NULL)
    open_file (window, g_value_get_object (value));
  else if (value != NULL && G_VALUE_HOLDS_STRING (value) && g_value_get_string (value) != NULL)
    open_text (window, g_value_get_string (value));
  else
    ask_for_table (window);
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (window);
  GdkContentFormats *formats = gdk_clipboard_get_formats (clipboard);
  GType type =
      gdk_content_formats_contain_gtype (formats, G_TYPE_FILE) ? G_TYPE_FILE : G_TYPE_STRING;
  Paste *request;

  /* GTK 4.8 leaks a read that finds nothing. */
  if (!gdk_content_formats_contain_gtype (formats, type))
    {
      ask_for_table (window);
      return;
    }

  request = g_new (Paste, 1);
  g_weak_ref_init (&request->window, window);
  request->n_openings = ts_document_count_openings (ts_dialogs_get_document (window));
  gdk_clipboard_read_value_async (clipboard, type, G_PRIORITY_DEFAULT, NULL, on_pasted, request);
}

static gboolean
on_drop (GtkWidget *window, const GValue *value)
{
  open_file (window, g_value_get_object (value));
  return TRUE;
}

static void
append_recent (GMenu *menu, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GString) label = g_string_new (name);
  g_autoptr (GMenuItem) item = NULL;

  /* A lone underscore would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, "win.open-recent",
                                           g_variant_new_bytestring (path));
  g_menu_append_item (menu, item);
}

static void
fill_recent_menu (GMenu *menu)
{
  g_auto (GStrv) paths = ts_preferences_dup_recent_files ();

  g_menu_remove_all (menu);
  for (int i = 0; paths[i] != NULL; i++)
    append_recent (menu, paths[i]);
  if (paths[0] != NULL)
    g_menu_append (menu, _ ("_Clear Recent Files"), "win.forget-recent");
}

static void
remember_file (TsDocument *document)
{
  const char *path = ts_document_get_path (document);
  TsData *data = ts_document_get_data (document);
  gboolean allowed;

  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &allowed, NULL);
  if (path == NULL && data != NULL && data->source->kind == TS_SOURCE_FILE)
    path = data->source->location;
  if (path != NULL && allowed)
    ts_preferences_add_recent_file (path);
}

void
ts_opening_install (GtkWidget *window, GMenu *recent_menu)
{
  static const GActionEntry entries[] = {
    { "open", choose_file },
    { "open-recent", open_recent, "ay" },
    { "open-location", open_location, "s" },
    { "blank-canvas", open_blank_canvas },
    { "forget-recent", forget_recent },
    { "locate-data", locate_data },
    { "reload-data", reload_data },
    { "gallery", show_gallery },
    { "paste", paste },
  };
  GtkDropTarget *drop = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (window, GTK_EVENT_CONTROLLER (drop));

  g_signal_connect (ts_dialogs_get_document (window), "notify::data", G_CALLBACK (remember_file),
                    NULL);
  g_signal_connect (ts_dialogs_get_document (window), "saved", G_CALLBACK (remember_file), NULL);
  ts_preferences_follow_recent_files (G_CALLBACK (fill_recent_menu), recent_menu);
  fill_recent_menu (recent_menu);
}
