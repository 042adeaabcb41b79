#include "app/cost/runs-menu.h"

#include "base/display.h"

#include <glib/gi18n.h>

static void
restore (GSimpleAction *action, GVariant *index, gpointer document)
{
  if (g_variant_get_uint32 (index) < ts_document_get_earlier_runs (document)->len)
    ts_document_restore_run (document, g_variant_get_uint32 (index));
}

static void
forget (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ts_document_forget_runs (document);
}

static void
fill_menu (GtkMenuButton *button, gpointer document)
{
  GPtrArray *runs = ts_document_get_earlier_runs (document);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) restore = g_menu_new ();
  g_autoptr (GMenu) forget = g_menu_new ();

  for (guint i = runs->len; i-- > 0;)
    {
      const TsEarlierRun *run = g_ptr_array_index (runs, i);
      g_autofree char *cost = ts_display_number (run->snapshot->cost, 3);
      /* Translators: an earlier run's name, its last cost and how far it got. */
      g_autofree char *label = g_strdup_printf (_ ("%s — cost %s at epoch %ld"), run->name, cost,
                                                (long) run->snapshot->epoch);
      g_autofree char *action = g_strdup_printf ("runs.restore(uint32 %u)", i);

      g_menu_append (restore, label, action);
    }
  g_menu_append (forget, _ ("_Clear Earlier Runs"), "runs.forget");
  g_menu_append_section (menu, _ ("Restore a Run"), G_MENU_MODEL (restore));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (forget));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
ts_runs_menu_attach (GtkMenuButton *button, TsDocument *document)
{
  static const GActionEntry entries[] = { { "restore", restore, "u" }, { "forget", forget } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries),
                                   document);
  gtk_widget_insert_action_group (GTK_WIDGET (button), "runs", G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (button, fill_menu, document, NULL);
}
