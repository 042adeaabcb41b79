#include "app/window/run-actions.h"

#include "app/widgets/dialogs.h"
#include "settings/edits.h"

/* Each change of a state is a message on the bus. */
#define STATUS_INTERVAL_MS 100

typedef struct
{
  TsDocument *document;
  GSimpleAction *train;
  GSimpleAction *status;
  gint64 published_at;
  guint status_source;
} Reporter;

static void
change_train (GSimpleAction *action, GVariant *state, gpointer document)
{
  ts_document_set_playing (document, g_variant_get_boolean (state));
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ts_document_step (document);
}

static void
step_update (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ts_document_step_update (document);
}

static void
reset (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ts_document_reset (document);
}

static void
draw (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  TsSettings settings = *ts_document_get_settings (document);

  ts_settings_set_number (&settings, TS_SETTING_DRAW, settings.draw + 1.0);
  ts_document_set_settings (document, &settings, NULL);
}

static void
set_option (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  g_autoptr (GError) error = NULL;
  const char *name, *value;

  g_variant_get (parameter, "(&s&s)", &name, &value);
  if (!ts_document_set_option (document, name, value, &error))
    g_signal_emit_by_name (document, "message", error->message);
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ts_document_undo (document);
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ts_document_redo (document);
}

/* Without a handler, anyone on the bus could set the status. */
static void
keep_state (GSimpleAction *action, GVariant *state, gpointer document)
{
}

static void
publish_status (Reporter *reporter)
{
  TsDocument *document = reporter->document;

  g_clear_handle_id (&reporter->status_source, g_source_remove);
  reporter->published_at = g_get_monotonic_time ();
  g_simple_action_set_state (
      reporter->status,
      g_variant_new_parsed (
          "{'epoch': <%x>, 'cost': <%d>, 'stop': <%s>, 'runs': <%x>, 'busy': <%b>}",
          ts_document_get_epoch (document), ts_document_get_cost (document),
          ts_stop_get_name (ts_document_get_stop (document)),
          (gint64) g_list_model_get_n_items (ts_document_get_runs (document)),
          ts_document_is_busy (document)));
}

static void
on_run_changed (Reporter *reporter)
{
  gboolean playing = ts_document_is_playing (reporter->document);
  g_autoptr (GVariant) was_playing = g_action_get_state (G_ACTION (reporter->train));
  gint64 wait_ms = STATUS_INTERVAL_MS
                   - (g_get_monotonic_time () - reporter->published_at) / G_TIME_SPAN_MILLISECOND;

  if (!playing || !g_variant_get_boolean (was_playing) || ts_document_is_busy (reporter->document)
      || wait_ms <= 0)
    publish_status (reporter);
  else if (reporter->status_source == 0)
    reporter->status_source =
        g_timeout_add_once (wait_ms, (GSourceOnceFunc) publish_status, reporter);
  g_simple_action_set_state (reporter->train, g_variant_new_boolean (playing));
}

static void
free_reporter (gpointer data, GClosure *closure)
{
  Reporter *reporter = data;

  g_clear_handle_id (&reporter->status_source, g_source_remove);
  g_object_unref (reporter->train);
  g_object_unref (reporter->status);
  g_free (reporter);
}

void
ts_run_actions_install (GtkWidget *window)
{
  static const GActionEntry entries[] = {
    { "train", NULL, NULL, "false", change_train },
    { "step", step },
    { "step-update", step_update },
    { "reset", reset },
    { "draw", draw },
    { "set", set_option, "(ss)" },
    { "undo", undo },
    { "redo", redo },
    { "status", NULL, NULL, "@a{sv} {}", keep_state },
  };
  GActionMap *map = G_ACTION_MAP (window);
  Reporter *reporter = g_new0 (Reporter, 1);

  reporter->document = ts_dialogs_get_document (window);
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), reporter->document);
  reporter->train = g_object_ref (G_SIMPLE_ACTION (g_action_map_lookup_action (map, "train")));
  reporter->status = g_object_ref (G_SIMPLE_ACTION (g_action_map_lookup_action (map, "status")));
  g_signal_connect_data (reporter->document, "changed", G_CALLBACK (on_run_changed), reporter,
                         free_reporter, G_CONNECT_SWAPPED);
  publish_status (reporter);
}
