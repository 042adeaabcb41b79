#include "app/cost/runs-menu.h"

#include "base/display.h"

#include <glib/gi18n.h>

#define MOST_RUNS 6

static void
restore (GSimpleAction *action, GVariant *index, gpointer document)
{
  g_autoptr (TsRunRecord) run =
      g_list_model_get_item (ts_document_get_runs (document), g_variant_get_uint32 (index));

  if (run != NULL)
    ts_document_show_run (document, run);
}

GPtrArray *
ts_runs_menu_list (TsDocument *document)
{
  GListModel *runs = ts_document_get_runs (document);
  GPtrArray *others = g_ptr_array_new ();

  for (guint i = g_list_model_get_n_items (runs); i-- > 0 && others->len < MOST_RUNS;)
    {
      g_autoptr (TsRunRecord) run = g_list_model_get_item (runs, i);

      if (run != ts_document_get_run (document))
        g_ptr_array_insert (others, 0, run);
    }
  return others;
}

TsCostPlot
ts_runs_menu_describe (TsDocument *document, GArray *earlier)
{
  g_autoptr (GPtrArray) runs = ts_runs_menu_list (document);
  const TsRunRecord *shown = ts_document_get_run (document);

  g_array_set_size (earlier, runs->len);
  for (guint i = 0; i < runs->len; i++)
    {
      const TsRunRecord *run = g_ptr_array_index (runs, i);

      g_array_index (earlier, TsCostRun, i) =
          (TsCostRun){ run->name, run->snapshot->history, run->color };
    }

  return (TsCostPlot){
    .snapshot = ts_document_get_snapshot (document),
    .earlier = (TsCostRun *) earlier->data,
    .n_earlier = (int) runs->len,
    .color = shown != NULL ? shown->color : 0,
  };
}

static void
fill_menu (GtkMenuButton *button, gpointer document)
{
  g_autoptr (GPtrArray) runs = ts_runs_menu_list (document);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) restore = g_menu_new ();

  for (guint i = runs->len; i-- > 0;)
    {
      const TsRunRecord *run = g_ptr_array_index (runs, i);
      g_autofree char *cost = ts_display_number (run->snapshot->cost, 3);
      g_autofree char *action = g_strdup_printf ("runs.restore(uint32 %u)", run->number - 1);
      g_autoptr (GString) label = g_string_new (NULL);

      /* Translators: an earlier run's name, its last cost and how far it got. */
      g_string_printf (label, _ ("%s — cost %s at epoch %ld"), run->name, cost,
                       (long) run->snapshot->epoch);

      /* A lone underscore would mark a mnemonic. */
      g_string_replace (label, "_", "__", 0);
      g_menu_append (restore, label->str, action);
    }
  g_menu_append_section (menu, _ ("Restore a Run"), G_MENU_MODEL (restore));
  g_menu_append (menu, _ ("_Compare All Runs"), "win.page::runs");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
ts_runs_menu_attach (GtkMenuButton *button, TsDocument *document)
{
  static const GActionEntry entries[] = { { "restore", restore, "u" } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries),
                                   document);
  gtk_widget_insert_action_group (GTK_WIDGET (button), "runs", G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (button, fill_menu, document, NULL);
}
