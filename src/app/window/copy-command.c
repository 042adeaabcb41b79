#include "app/window/copy-command.h"

#include "app/widgets/dialogs.h"
#include "run/repeat.h"

#include <glib/gi18n.h>

static void
on_answer (GtkWidget *window, const char *response)
{
  gtk_widget_activate_action (window, "win.save", NULL);
}

static void
offer_saving (GtkWidget *window, const char *obstacle)
{
  const TsResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  ts_dialogs_ask (window, _ ("No Command Repeats This Run"), obstacle, responses, on_answer);
}

static void
copy_command (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (ts_dialogs_get_document (window));
  g_auto (TsOptions) options = { 0 };
  const char *obstacle = ts_repeat_find_obstacle (snapshot);
  g_autofree char *command = NULL;

  if (obstacle != NULL)
    {
      offer_saving (window, obstacle);
      return;
    }

  ts_repeat_get_options (snapshot->dataset->data, &snapshot->model->settings, &options);
  options.decision = ts_document_get_run (ts_dialogs_get_document (window))->decision;
  command = ts_options_format_command (&options, snapshot->dataset->data->source->location);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (window), command);
  ts_dialogs_toast (window, _ ("Copied the command that repeats this run"));
}

void
ts_copy_command_install (GtkWidget *window)
{
  static const GActionEntry entry = { "copy-command", copy_command };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
}
