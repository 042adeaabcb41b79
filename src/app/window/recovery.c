#include "app/window/recovery.h"

#include "app/widgets/dialogs.h"

#include <glib/gi18n.h>

#define MOST_LISTED 6
#define REUSE_KEY "ts-recovery-reuses"

/* The drafts are looked for again, since another window may have taken them meanwhile. */
static void
on_answer (GtkWidget *parent, const char *response)
{
  g_autoptr (GPtrArray) orphans = ts_orphans_find ();
  TsWindow *window = TS_WINDOW (parent);

  if (g_str_equal (response, "discard"))
    {
      for (guint i = 0; i < orphans->len; i++)
        ts_orphan_discard (g_ptr_array_index (orphans, i));
      return;
    }

  if (g_object_get_data (G_OBJECT (parent), REUSE_KEY) == NULL
      || ts_document_is_modified (ts_window_get_document (window)))
    window = NULL;
  for (; orphans->len > 0; window = NULL)
    {
      if (window == NULL)
        window = ts_window_new (gtk_window_get_application (GTK_WINDOW (parent)));
      ts_draft_recover (ts_window_get_draft (window), g_ptr_array_steal_index (orphans, 0));
      gtk_window_present (GTK_WINDOW (window));
    }
}

void
ts_recovery_offer (TsWindow *window, gboolean reuse)
{
  const TsResponse responses[] = {
    { "cancel", _ ("_Not Now") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };
  g_autoptr (GPtrArray) orphans = ts_orphans_find ();
  g_autoptr (GString) body = g_string_new (
      _ ("Thetascope was closed before this work was saved, and kept a draft of it."));

  if (orphans->len == 0)
    return;

  g_string_append_c (body, '\n');
  for (guint i = 0; i < MIN (orphans->len, MOST_LISTED); i++)
    {
      const TsOrphan *orphan = g_ptr_array_index (orphans, i);
      g_autofree char *time = g_date_time_format (orphan->written, "%F %R");

      g_string_append_c (body, '\n');
      g_string_append_printf (body,
                              /* Translators: the name of the data, and the date of the draft. */
                              ngettext ("%s: %u run, %s", "%s: %u runs, %s", orphan->n_runs),
                              orphan->title, orphan->n_runs, time);
    }
  if (orphans->len > MOST_LISTED)
    g_string_append (body, "\n…");

  g_object_set_data (G_OBJECT (window), REUSE_KEY, GINT_TO_POINTER (reuse));
  ts_dialogs_ask (GTK_WIDGET (window), _ ("Recover Unsaved Work?"), body->str, responses,
                  on_answer);
}
