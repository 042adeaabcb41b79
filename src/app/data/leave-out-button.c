#include "app/data/leave-out-button.h"

#include "app/widgets/dialogs.h"
#include "table/rows/condition.h"
#include "table/rows/left-out.h"

#include <glib/gi18n.h>

/* Linux takes no longer word on a command line than 128 KB, and the copied command must run. */
#define LONGEST_OPTION 100000

typedef struct
{
  TsRowBrowser *browser;
  GActionMap *actions; /* the browser's */
} Menu;

static const TsTableView *
get_view (Menu *menu)
{
  return ts_table_grid_get_view (ts_row_browser_get_grid (menu->browser));
}

/* The data lags behind an edit, and the next one must not drop it. */
static const char *
get_option (Menu *menu)
{
  TsDocument *document = ts_dialogs_get_document (GTK_WIDGET (menu->browser));

  return ts_document_get_data_options (document)->values[TS_DATA_OPTION_LEAVE_OUT];
}

/* Takes @option. */
static void
set_option (Menu *menu, char *option)
{
  TsDocument *document = ts_dialogs_get_document (GTK_WIDGET (menu->browser));
  g_autofree char *taken = option;
  g_autoptr (GError) error = NULL;

  if (strlen (taken) > LONGEST_OPTION)
    ts_dialogs_toast (GTK_WIDGET (menu->browser),
                      _ ("Too many rows to list one by one. Find them with a condition instead."));
  else if (!ts_document_set_option (document, "leave-out", taken, &error))
    ts_dialogs_toast (GTK_WIDGET (menu->browser), error->message);
}

static void
mark_selected (GSimpleAction *action, GVariant *parameter, gpointer menu)
{
  const TsTableView *view = get_view (menu);
  TsRowSet rows = { NULL, MAX (view->line, view->anchor) - MIN (view->line, view->anchor) + 1,
                    MIN (view->line, view->anchor) };

  if (view->entries != NULL)
    rows.rows = &g_array_index (view->entries, guint32, rows.first);
  set_option (menu, ts_left_out_mark_rows (
                        get_option (menu), view->list->rows.n, rows,
                        g_str_equal (g_action_get_name (G_ACTION (action)), "selected")));
}

static char *
dup_condition (Menu *menu)
{
  return ts_condition_from_search (ts_row_browser_get_query (menu->browser)->search,
                                   get_view (menu)->list);
}

static void
leave_found (GSimpleAction *action, GVariant *parameter, gpointer menu)
{
  g_autofree char *condition = dup_condition (menu);

  set_option (menu, ts_left_out_add_condition (get_option (menu), condition));
}

static void
put_all_back (GSimpleAction *action, GVariant *parameter, gpointer menu)
{
  set_option (menu, g_strdup (""));
}

static void
enable (Menu *menu, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (menu->actions, name)),
                               enabled);
}

static void
update (Menu *menu)
{
  const TsTableView *view = get_view (menu);
  gsize n_found = view != NULL ? ts_table_view_count_lines (view) : 0;
  gboolean any_in = FALSE, any_out = FALSE;

  if (view != NULL && view->has_pick)
    for (gsize line = MIN (view->line, view->anchor); line <= MAX (view->line, view->anchor);
         line++)
      *(ts_table_view_is_left_out (view, line) ? &any_out : &any_in) = TRUE;
  enable (menu, "selected", any_in);
  enable (menu, "back", any_out);
  enable (menu, "found", n_found > 0 && n_found < view->list->rows.n);
  enable (menu, "all-back", view != NULL && view->data->left_out != NULL);
}

static void
add_item (GMenu *items, GtkEventController *keys, const char *label, const char *action,
          const char *key)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);

  g_menu_item_set_attribute (item, "accel", "s", key);
  g_menu_append_item (items, item);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (key), gtk_named_action_new (action)));
}

void
ts_leave_out_button_add (TsRowBrowser *browser)
{
  static const GActionEntry entries[] = {
    { "selected", mark_selected },
    { "back", mark_selected },
    { "found", leave_found },
    { "all-back", put_all_back },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) items = g_menu_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();
  TsTableGrid *grid = ts_row_browser_get_grid (browser);
  Menu *menu = g_new0 (Menu, 1);

  *menu = (Menu){ browser, G_ACTION_MAP (actions) };
  g_object_set_data_full (G_OBJECT (browser), "leave-out", menu, g_free);
  g_action_map_add_action_entries (menu->actions, entries, G_N_ELEMENTS (entries), menu);
  gtk_widget_insert_action_group (GTK_WIDGET (browser), "leave", G_ACTION_GROUP (actions));
  g_signal_connect_swapped (browser, "row-picked", G_CALLBACK (update), menu);
  update (menu);

  add_item (items, keys, _ ("_Leave Out Selected Rows"), "leave.selected", "Delete");
  g_menu_append (items, _ ("Leave Out _Found Rows"), "leave.found");
  add_item (items, keys, _ ("Put _Back Selected Rows"), "leave.back", "<Shift>Delete");
  g_menu_append (items, _ ("Put Back All _Rows"), "leave.all-back");
  gtk_widget_add_controller (GTK_WIDGET (grid), keys);
  ts_plot_view_extend_menu (ts_scrolled_plot_get_view (grid), G_MENU_MODEL (items));
  ts_row_browser_add_tool (
      browser, g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("_Leave Out"), "use-underline", TRUE,
                             "menu-model", items, "tooltip-text",
                             _ ("Train without some rows. The file is not changed."), NULL));
}
