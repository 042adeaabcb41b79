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

static void
type_into (TsPanel *page, const char *id, const char *text)
{
  GtkEditable *entry = ts_test_find_id (page, id);

  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
}

static const char *
read_entry (TsPanel *page, const char *id)
{
  return gtk_editable_get_text (ts_test_find_id (page, id));
}

/* Nothing here waits, since the page must follow a threshold at once. */
static void
test_threshold (void)
{
  TsWindow *window = ts_test_open_window (
      "sample:moons --rows 200 --candidate 0 --hidden 3 --epochs 5 --validation 0.2 --pace max");
  TsDocument *document;
  TsPanel *page;

  ts_test_train_window (window);
  page = show_page (window);
  document = ts_panel_get_document (page);

  gtk_range_set_value (ts_test_find_id (page, "slider"), 0);
  g_assert_true (ts_test_shows (
      page, "Validation rows: it finds 20 of the 20 “B” (recall 1.000), with 20 false"));
  g_signal_emit_by_name (ts_test_find_id (page, "slider"), "move-slider", GTK_SCROLL_PAGE_FORWARD);
  g_assert_cmpstr (read_entry (page, "threshold"), ==, "0.1");

  type_into (page, "miss", "5");
  g_assert_cmpstr (read_entry (page, "false_alarm"), ==, "1");
  g_assert_true (ts_test_shows (page, "A row costs"));
  g_assert_cmpfloat (g_ascii_strtod (read_entry (page, "threshold"), NULL), ==,
                     ts_document_get_predictor (document)->threshold);
  type_into (page, "miss", "dear");
  g_assert_cmpstr (read_entry (page, "miss"), ==, "5");

  ts_test_activate (window, "undo");
  g_assert_cmpstr (read_entry (page, "threshold"), ==, "0.1");
  g_assert_cmpstr (read_entry (page, "miss"), ==, "");
  ts_test_click (page, "Predict the Likelier Class Again");
  g_assert_cmpstr (read_entry (page, "threshold"), ==, "0.5");

  gtk_widget_activate_action (ts_test_find_id (page, "views_card"), "card.view", "s", "threshold");
  g_signal_emit_by_name (ts_test_find_id (page, "views_card"), "threshold-dragged", 0.25);
  g_assert_true (ts_test_shows (page, "Validation rows · Drag to choose"));
  g_assert_cmpfloat (ts_document_get_predictor (document)->threshold, ==, 0.25);
  ts_test_close_window (window);
}

static void
test_intervals_and_worst_rows (void)
{
  TsWindow *window =
      ts_test_open_window ("sample:auto-mpg --candidate 0 --hidden 3 --epochs 5 --pace max");
  GtkEditable *search;
  TsPanel *page;

  ts_test_train_window (window);
  page = show_page (window);
  g_assert_true (ts_test_shows (page, "The 90% intervals hold"));
  g_assert_false (ts_test_shows (page, "Cost of a miss"));
  g_assert_true (ts_document_set_option (ts_panel_get_document (page), "interval", "0.75", NULL));
  ts_test_wait_until (ts_test_shows (page, "The 75% intervals hold"));

  ts_test_click (page, "Worst Rows");
  g_assert_cmpstr (gtk_window_get_title (find_rows_window ()), ==, "Worst Rows");

  /* Escape first clears the search, and then closes the window. */
  search = ts_test_find_id (find_rows_window (), "row-search");
  gtk_editable_set_text (search, "ford");
  g_signal_emit_by_name (search, "stop-search");
  g_assert_cmpstr (gtk_editable_get_text (search), ==, "");
  g_assert_nonnull (find_rows_window ());
  g_signal_emit_by_name (search, "stop-search");
  g_assert_null (find_rows_window ());
  ts_test_close_window (window);
}

static void
test_bar_brings_effect_into_view (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris --candidate 0");
  TsPanel *page = show_page (window);
  GtkWidget *effect = ts_test_find_id (page, "effect_panel");
  graphene_rect_t card;

  g_signal_emit_by_name (ts_test_find_id (page, "importance_card"), "column-chosen", "petal_width",
                         TRUE);
  ts_test_wait_until (gtk_widget_compute_bounds (effect, GTK_WIDGET (page), &card)
                      && card.origin.y + card.size.height
                             <= gtk_widget_get_height (GTK_WIDGET (page)) + 1);
  g_assert_cmpfloat (card.origin.y, >=, 0);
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
  g_test_add_func ("/evaluate-page/bar-brings-effect-into-view", test_bar_brings_effect_into_view);
  g_test_add_func ("/evaluate-page/threshold", test_threshold);
  g_test_add_func ("/evaluate-page/intervals-and-worst-rows", test_intervals_and_worst_rows);
  return g_test_run ();
}
