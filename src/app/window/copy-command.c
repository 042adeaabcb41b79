#include "app/window/copy-command.h"

#include "app/widgets/dialogs.h"
#include "run/trials/choose.h"
#include "settings/edits.h"

#include <glib/gi18n.h>

static const char *
find_obstacle (const TsSnapshot *snapshot)
{
  TsSourceKind kind = snapshot->dataset->data->source->kind;

  if (kind != TS_SOURCE_FILE && kind != TS_SOURCE_SAMPLE)
    return _ ("This data is in no file, so a command could not find it. A saved model keeps the "
              "run instead.");
  if (!snapshot->repeatable)
    return _ ("Weights were set by hand, or settings changed along the way, so no command gives "
              "the same result. A saved model keeps the run instead.");
  return NULL;
}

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
  TsData *data = snapshot->dataset->data;
  TsOptions options = { .data = data->options, .settings = snapshot->model->settings };
  const char *obstacle = find_obstacle (snapshot);
  g_autofree char *command = NULL;

  if (obstacle != NULL)
    {
      offer_saving (window, obstacle);
      return;
    }

  /* Trials under settings that were edited afterwards might choose another candidate. */
  if (options.settings.candidate != TS_CANDIDATE_BY_SIZE || ts_trials_are_wanted (data, &options))
    ts_settings_take (&options.settings, TS_SETTING_CANDIDATE, &snapshot->model->settings);
  options.decision = ts_document_get_run (ts_dialogs_get_document (window))->decision;
  command = ts_options_format_command (&options, data->source);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (window), command);
  ts_dialogs_toast (window, _ ("Copied the command that repeats this run"));
}

void
ts_copy_command_install (GtkWidget *window)
{
  static const GActionEntry entry = { "copy-command", copy_command };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
}
