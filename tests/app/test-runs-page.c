#include "app/keys.h"
#include "app/runs/runs-page.h"
#include "app/runs/search-panel.h"
#include "app/widgets/plot-view.h"
#include "harness.h"

static TsPanel *
show_page (TsWindow *window)
{
  ts_test_activate (window, "page::runs");
  ts_test_settle (window);
  return ts_test_find (window, TS_TYPE_RUNS_PAGE);
}

static void
test_pick_rename_delete (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris --epochs 20 --pace max");
  TsDocument *document = ts_window_get_document (window);
  GListModel *runs = ts_document_get_runs (document);
  TsPanel *page = show_page (window);
  GtkColumnView *view = ts_test_find (page, GTK_TYPE_COLUMN_VIEW);
  GtkEditableLabel *name;
  TsRunRecord *first;

  ts_test_wait_until (ts_test_shows (page, "No Runs Yet"));
  ts_test_train_window (window);
  first = ts_document_get_run (document);
  ts_test_set_setting (window, "hidden", "3");
  ts_test_train_window (window);
  ts_test_wait_until (ts_test_shows (page, "★ Best"));
  g_assert_false (ts_test_shows (page, "another exam"));
  g_assert_cmpint (first->color, !=, ts_document_get_run (document)->color);

  g_assert_true (ts_document_set_option (document, "test", "0.4", NULL));
  ts_test_settle (window);
  ts_test_train_window (window);
  ts_test_wait_until (ts_test_shows (page, "another exam"));

  g_signal_emit_by_name (view, "activate", 0);
  ts_test_settle (window);
  g_assert_true (ts_document_get_run (document) == first);

  name = ts_test_find (page, GTK_TYPE_EDITABLE_LABEL);
  gtk_editable_label_start_editing (name);
  gtk_editable_set_text (GTK_EDITABLE (name), "<b>&");
  gtk_editable_label_stop_editing (name, TRUE);
  g_assert_cmpstr (first->name, ==, "<b>&");

  ts_test_wait_until (
      gtk_widget_is_sensitive (ts_test_find_label (page, "Keep Only the One in Use")));
  ts_test_click (page, "Keep Only the One in Use");
  g_assert_cmpuint (g_list_model_get_n_items (runs), ==, 1);
  ts_test_wait_until (ts_test_shows (window, "Deleted 2 runs"));
  ts_test_activate (window, "undo");
  g_assert_cmpuint (g_list_model_get_n_items (runs), ==, 3);
  ts_test_close_window (window);
}

static TsPanel *
show_search (TsWindow *window)
{
  gpointer page = show_page (window);

  ts_test_click (page, "Hidden Layer Size");
  ts_test_settle (window);
  return ts_test_find (page, TS_TYPE_SEARCH_PANEL);
}

static void
test_trials_and_improve (void)
{
  g_autoptr (json_t) json = ts_test_run_cli_json ("train sample:wine --epochs 10 --json");
  TsWindow *window = ts_test_open_window ("sample:wine --epochs 10 --pace max");
  gpointer page;

  g_assert_true (ts_test_shows (window, "did best in cross-validation"));
  ts_test_train_window (window);
  ts_test_assert_cost (window, json);

  page = show_page (window);
  ts_test_click (page, "Improve");
  ts_test_wait_until (ts_test_find_label (page, "Stop") != NULL);
  ts_test_click (page, "Stop");
  ts_test_assert_cost (window, json);
  ts_test_wait_until (ts_test_find_label (page, "Improve") != NULL);
  ts_test_click (page, "Improve");
  ts_test_close_window (window);
}

static gboolean
has_trained (TsDocument *document, int hidden)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (document);

  return snapshot != NULL && snapshot->stop != TS_STOP_NONE
         && snapshot->model->network.n_layers == 2 && snapshot->model->network.sizes[1] == hidden;
}

static void
test_search (void)
{
  const char *arguments = "sample:iris --epochs 20 --recipe standard-bp";
  g_autoptr (json_t) json = ts_test_run_cli_json ("search %s --json", arguments);
  TsWindow *window = ts_test_open_window ("%s --pace max", arguments);
  TsPanel *panel = show_search (window);
  TsDocument *document = ts_panel_get_document (panel);

  ts_test_click (panel, "Search");
  ts_test_wait_until (has_trained (document, (int) ts_test_json_number (json, "best")));

  ts_test_press (ts_test_find (panel, TS_TYPE_PLOT_VIEW), GDK_KEY_Right);
  ts_test_press (ts_test_find (panel, TS_TYPE_PLOT_VIEW), GDK_KEY_Return);
  ts_test_wait_until (
      has_trained (document, (int) ts_test_json_number (json, "candidates.1.hidden")));
  ts_test_close_window (window);
}

static void
test_cancel_and_close_in_mid_search (void)
{
  TsWindow *window =
      ts_test_open_window ("sample:iris --epochs 1000000 --hidden 2,2 --candidate 0");
  TsPanel *panel = show_search (window);

  ts_test_click (panel, "Search");
  ts_test_wait_until (!ts_test_shows (panel, "How Many Hidden Units?"));
  ts_test_click (panel, "Cancel");
  g_assert_cmpint (ts_document_get_settings (ts_panel_get_document (panel))->hidden.n, ==, 2);

  ts_test_click (panel, "Search Again");
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/runs-page/pick-rename-delete", test_pick_rename_delete);
  g_test_add_func ("/runs-page/search", test_search);
  g_test_add_func ("/runs-page/cancel-and-close-in-mid-search",
                   test_cancel_and_close_in_mid_search);
  g_test_add_func ("/runs-page/trials-and-improve", test_trials_and_improve);
  return g_test_run ();
}
