#include "app/evaluate/confusion-card.h"
#include "app/evaluate/evaluate-page.h"
#include "app/evaluate/rows-window.h"
#include "app/keys.h"
#include "harness.h"

static TsPanel *
show_page (TsWindow *window)
{
  TsPanel *page;

  ts_test_activate (window, "page::evaluate");
  page = ts_test_find (window, TS_TYPE_EVALUATE_PAGE);
  ts_test_wait_until (ts_test_shows (page, "Baseline"));
  ts_test_settle (window);
  return page;
}

static gboolean
press (gpointer card, guint key)
{
  return ts_test_press (ts_plot_card_get_view (card), key);
}

static GtkWindow *
find_rows_window (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (TS_IS_ROWS_WINDOW (link->data))
      return link->data;
  return NULL;
}

static void
test_follows_training (void)
{
  const char *arguments = "sample:iris --epochs 60 --candidate 0";
  g_autoptr (json_t) json = ts_test_run_cli_json ("train %s --json", arguments);
  g_autofree char *loss = g_strdup_printf ("%.3f", ts_test_json_number (json, "test.loss"));
  TsWindow *window = ts_test_open_window ("%s --pace max", arguments);
  TsPanel *page = show_page (window);

  g_assert_true (ts_test_shows (page, "untrained"));
  g_assert_true (ts_test_shows (page, "held out of training"));
  ts_test_click (page, "Start Training");
  ts_test_wait_until (ts_test_shows (page, loss));

  ts_test_click (page, "Training");
  ts_test_wait_until (ts_test_shows (page, "These are training scores"));
  ts_test_close_window (window);
}

static void
test_no_held_out_rows (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");

  g_assert_true (ts_test_shows (show_page (window), "no rows were held out"));
  ts_test_close_window (window);
}

static void
test_cell_leads_to_rows (void)
{
  TsWindow *window = ts_test_open_window ("sample:and --recipe perceptron --pace max");
  gpointer card;

  ts_test_train_window (window);
  card = ts_test_find (show_page (window), TS_TYPE_CONFUSION_CARD);
  g_assert_true (press (card, GDK_KEY_Right));
  g_assert_true (press (card, GDK_KEY_Return));
  g_assert_null (find_rows_window ());

  press (card, GDK_KEY_Down);
  press (card, GDK_KEY_Return);
  g_assert_cmpstr (gtk_window_get_title (find_rows_window ()), ==, "Actual “1”, Predicted “1”");
  ts_test_wait_until (ts_test_shows (find_rows_window (), "1 row"));
  gtk_window_destroy (find_rows_window ());
  ts_test_close_window (window);
}

static void
test_cards_follow_the_task (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris");
  TsPanel *page = show_page (window);
  g_autoptr (TsSource) source = ts_source_new ("sample:auto-mpg");

  g_assert_true (ts_test_shows (page, "ROC Curve"));
  ts_document_open (ts_panel_get_document (page), source, &(TsDataOptions){ 0 });
  ts_test_wait_until (ts_test_shows (page, "Predicted Against Actual"));
  g_assert_false (ts_test_shows (page, "ROC Curve"));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/evaluate-page/follows-training", test_follows_training);
  g_test_add_func ("/evaluate-page/no-held-out-rows", test_no_held_out_rows);
  g_test_add_func ("/evaluate-page/cell-leads-to-rows", test_cell_leads_to_rows);
  g_test_add_func ("/evaluate-page/cards-follow-the-task", test_cards_follow_the_task);
  return g_test_run ();
}
