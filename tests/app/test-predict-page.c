#include "app/predict/answer-card.h"
#include "app/predict/field-row.h"
#include "app/predict/predict-page.h"
#include "app/predict/predictions-panel.h"
#include "app/rows/row-browser.h"
#include "harness.h"

#include <glib/gstdio.h>

/* A saved model whose data is gone. Its log-odds of yes are x, and 2 more for red. */
static TsWindow *
open_model (void)
{
  g_autofree char *data =
      ts_test_scratch_path ("train.csv", "x,颜色,y\n-1,blue,no\n0,blue,no\n1,red <b>,yes\n");
  g_autofree char *thetas = ts_test_scratch_path ("thetas.json", "{\"thetas\": [[[0, 1, 0, 2]]]}");
  g_autofree char *model = ts_test_scratch_path ("model.theta", NULL);
  g_autoptr (json_t) json = ts_test_run_cli_json (
      "train '%s' --recipe batch-descent --epochs 0 --thetas '%s' -o '%s' --json", data, thetas,
      model);
  TsWindow *window;

  g_assert_cmpint (g_unlink (data), ==, 0);
  window = ts_test_open_window ("'%s'", model);
  ts_test_activate (window, "page::predict");
  ts_test_wait_until (ts_test_shows (window, "Prediction for y"));
  return window;
}

static void
test_answers_as_one_types (void)
{
  TsWindow *window = open_model ();
  gpointer page = ts_test_find (window, TS_TYPE_PREDICT_PAGE);
  gpointer card = ts_test_find (page, TS_TYPE_ANSWER_CARD);
  GtkEditable *entry = ts_test_find (ts_test_find (page, TS_TYPE_FIELD_ROW), GTK_TYPE_ENTRY);

  g_assert_true (ts_test_shows (card, "50.0%"));
  gtk_editable_set_text (entry, "1");
  ts_test_wait_until (ts_test_shows (card, "73.1%"));
  gtk_drop_down_set_selected (ts_test_find (page, GTK_TYPE_DROP_DOWN), 1);
  ts_test_wait_until (ts_test_shows (card, "95.3%"));

  gtk_editable_set_text (entry, "-2,500");
  ts_test_wait_until (ts_test_shows (card, "100.0%"));

  gtk_editable_set_text (entry, "one");
  ts_test_wait_until (ts_test_shows (card, "88.1%"));
  g_assert_true (ts_test_shows (page, "Not a number"));

  ts_test_click (page, "Typical");
  ts_test_wait_until (ts_test_shows (card, "50.0%"));
  g_assert_cmpstr (gtk_editable_get_text (entry), ==, "0");
  ts_test_close_window (window);
}

static void
test_nothing_to_evaluate_on (void)
{
  TsWindow *window = open_model ();

  g_assert_false (gtk_widget_is_sensitive (ts_test_find_label (window, "Random Row")));
  ts_test_activate (window, "page::evaluate");
  ts_test_wait_until (ts_test_shows (window, "The Data Is Not Here"));
  ts_test_close_window (window);
}

static void
test_many_inputs (void)
{
  TsWindow *window = ts_test_open_window ("sample:breast-cancer");
  gpointer page;

  ts_test_activate (window, "page::predict");
  page = ts_test_find (window, TS_TYPE_PREDICT_PAGE);
  ts_test_wait_until (ts_test_shows (page, "mean_radius"));
  g_assert_false (ts_test_shows (page, "worst_symmetry"));

  gtk_editable_set_text (ts_test_find_id (page, "search_entry"), "T_SYM");
  ts_test_wait_until (ts_test_shows (page, "worst_symmetry"));
  ts_test_click (page, "Random Row");
  ts_test_wait_until (ts_test_shows (page, "(Test), the data says"));
  ts_test_close_window (window);
}

static TsPredictionsPanel *
show_table (TsWindow *window)
{
  ts_test_activate (window, "page::predict");
  gtk_stack_set_visible_child_name (
      ts_test_find_id (ts_test_find (window, TS_TYPE_PREDICT_PAGE), "views"), "table");
  return ts_test_find (window, TS_TYPE_PREDICTIONS_PANEL);
}

/* Waits for the button to say @label. */
static void
assert_saves (TsPredictionsPanel *panel, const char *label, const char *expected)
{
  g_autofree char *output = ts_test_scratch_path ("output.csv", NULL);
  g_autofree char *text = NULL;
  GtkWidget *button = ts_test_find_id (panel, "save");

  ts_test_wait_until (gtk_widget_is_sensitive (button) && ts_test_shows (button, label));
  ts_predictions_panel_save (panel, output);
  ts_test_wait_until (gtk_widget_is_sensitive (button));
  text = ts_test_read_file (output);
  g_assert_cmpstr (text, ==, expected);
}

static void
pick_column (TsPredictionsPanel *panel, const char *name, const char *new_name)
{
  GtkWidget *picker = ts_test_find_id (panel, "picker"), *check;

  ts_test_wait_until (ts_test_find_label (picker, name) != NULL);
  check = gtk_widget_get_ancestor (ts_test_find_label (picker, name), GTK_TYPE_CHECK_BUTTON);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (check), TRUE);
  gtk_editable_set_text (GTK_EDITABLE (gtk_widget_get_next_sibling (check)), new_name);
}

static void
test_file (void)
{
  g_autofree char *input = ts_test_scratch_path ("new.csv", "颜色,CustomerId,x\ngreen,007,0\n");
  TsWindow *window = open_model ();
  TsPredictionsPanel *panel = show_table (window);

  ts_test_wait_until (ts_test_shows (panel, "No Rows to Predict"));
  ts_predictions_panel_open (panel, input);
  assert_saves (panel, "1 Row", "CustomerId,prediction,p_no,p_yes\n007,yes,0.5,0.5\n");
  g_assert_true (ts_test_shows (panel, "green"));
  g_assert_true (ts_test_shows (window, "Saved 1 prediction"));

  gtk_toggle_button_set_active (ts_test_find_id (panel, "columns_toggle"), TRUE);
  gtk_widget_activate_action (ts_test_find_id (panel, "picker"), "columns.all", "b", FALSE);
  g_assert_false (gtk_widget_is_sensitive (ts_test_find_id (panel, "save")));
  pick_column (panel, "prediction", "y, or not");
  pick_column (panel, "Row", "Id");
  assert_saves (panel, "1 Row", "Id,\"y, or not\"\n1,yes\n");

  ts_predictions_panel_save (panel, input);
  ts_test_wait_until (ts_test_find_dialog () != NULL);
  g_assert_nonnull (
      strstr (adw_message_dialog_get_body (ts_test_find_dialog ()), "will not be overwritten"));
  gtk_window_destroy (GTK_WINDOW (ts_test_find_dialog ()));
  ts_test_close_window (window);
}

static void
test_ranks_and_scores (void)
{
  g_autofree char *input = ts_test_scratch_path (
      "known.csv",
      "id,颜色,x,y\n=a,blue,1,yes\nb,blue,-1,yes\nc,blue,2,yes\nd,blue,-2,no\ne,blue,-3,\n");
  g_autoptr (TsSource) iris = ts_source_new ("sample:iris");
  TsWindow *window = open_model ();
  TsPredictionsPanel *panel = show_table (window);
  TsRowBrowser *browser = ts_test_find (panel, TS_TYPE_ROW_BROWSER);

  ts_predictions_panel_open (panel, input);
  ts_test_wait_until (
      ts_test_shows (panel, "Scored on 4 rows with a known target · Accuracy 75.0%"));
  gtk_editable_set_text (ts_test_find_id (browser, "row-limit"), "2");
  assert_saves (panel, "2 Rows",
                "id,prediction,p_no,p_yes\nc,yes,0.119203,0.880797\n'=a,yes,0.2689414,0.7310586\n");
  ts_row_browser_find (browser, "actual = yes & prediction = no");
  assert_saves (panel, "1 Row", "id,prediction,p_no,p_yes\nb,no,0.7310586,0.2689414\n");

  ts_document_open (ts_panel_get_document (panel), iris, &(TsDataOptions){ 0 });
  ts_test_wait_until (ts_test_shows (panel, "150 Rows"));
  g_assert_false (ts_test_shows (panel, "known.csv"));
  ts_row_browser_find (browser, "used for = test");
  ts_test_wait_until (ts_test_shows (panel, "30 of 150 rows"));
  ts_test_close_window (window);
}

static void
test_other_encoding (void)
{
  g_autofree char *text = g_convert ("颜色,x\nblue,0\n", -1, "GB18030", "UTF-8", NULL, NULL, NULL);
  g_autofree char *input = ts_test_scratch_path ("gbk.csv", text);
  TsWindow *window = open_model ();
  TsPredictionsPanel *panel = show_table (window);

  ts_predictions_panel_open (panel, input);
  ts_test_wait_until (ts_test_shows (panel, "Encoding"));
  g_assert_false (gtk_widget_is_sensitive (ts_test_find_id (panel, "save")));

  gtk_drop_down_set_selected (ts_test_find (panel, GTK_TYPE_DROP_DOWN), 1);
  assert_saves (panel, "1 Row", "prediction,p_no,p_yes\nyes,0.5,0.5\n");
  ts_test_close_window (window);
}

static void
test_threshold (void)
{
  g_autofree char *input = ts_test_scratch_path ("new.csv", "颜色,x\nblue,0\n");
  TsWindow *window = open_model ();
  TsPredictionsPanel *panel;

  ts_document_set_option (ts_window_get_document (window), "threshold", "0.75", NULL);
  ts_test_wait_until (ts_test_shows (window, "“yes” is predicted from a probability of 75.0% up."));
  panel = show_table (window);
  ts_predictions_panel_open (panel, input);
  assert_saves (panel, "1 Row", "prediction,p_no,p_yes\nno,0.5,0.5\n");
  ts_test_activate (window, "undo");
  ts_test_wait_until (!ts_test_shows (panel, "is predicted from"));
  assert_saves (panel, "1 Row", "prediction,p_no,p_yes\nyes,0.5,0.5\n");
  ts_test_close_window (window);
}

/* A run that was never saved gives the intervals that its file will. */
static void
test_intervals (void)
{
  const char *options = "sample:sine --candidate 0 --epochs 3 --threads 1 --leave-out 1-7";
  g_autofree char *model = ts_test_scratch_path ("sine.theta", NULL);
  g_autoptr (json_t) json = ts_test_run_cli_json ("train %s -o '%s' --json", options, model);
  g_auto (TsTestResult) result = ts_test_run_cli ("predict '%s' sample:sine --interval 0.8", model);
  TsWindow *window = ts_test_open_window ("%s --pace max", options);
  TsPredictionsPanel *panel;

  ts_test_train_window (window);
  ts_test_activate (window, "page::predict");
  ts_test_wait_until (ts_test_shows (window, "90% interval: "));
  ts_document_set_option (ts_window_get_document (window), "interval", "0.8", NULL);
  panel = show_table (window);
  ts_test_wait_until (ts_test_shows (panel, "about 80% of new rows"));
  g_assert_true (g_str_has_prefix (result.out, "prediction,low,high\n"));
  assert_saves (panel, "Rows", result.out);
  ts_row_browser_find (ts_test_find (panel, TS_TYPE_ROW_BROWSER), "used for = left out");
  ts_test_wait_until (ts_test_shows (panel, "7 of "));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/predict-page/answers-as-one-types", test_answers_as_one_types);
  g_test_add_func ("/predict-page/nothing-to-evaluate-on", test_nothing_to_evaluate_on);
  g_test_add_func ("/predict-page/many-inputs", test_many_inputs);
  g_test_add_func ("/predict-page/file", test_file);
  g_test_add_func ("/predict-page/ranks-and-scores", test_ranks_and_scores);
  g_test_add_func ("/predict-page/other-encoding", test_other_encoding);
  g_test_add_func ("/predict-page/threshold", test_threshold);
  g_test_add_func ("/predict-page/intervals", test_intervals);
  return g_test_run ();
}
