#include "app/predict/answer-card.h"
#include "app/predict/field-row.h"
#include "app/predict/file-panel.h"
#include "app/predict/predict-page.h"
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

static void
assert_saves (TsFilePanel *panel, const char *message, const char *expected)
{
  g_autofree char *output = ts_test_scratch_path ("output.csv", NULL);
  g_autofree char *text = NULL;

  ts_test_wait_until (ts_test_shows (panel, "Columns to Keep"));
  ts_file_panel_save (panel, output);
  ts_test_wait_until (ts_test_shows (panel, message));
  text = ts_test_read_file (output);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_file (void)
{
  g_autofree char *input = ts_test_scratch_path ("new.csv", "颜色,CustomerId,x\ngreen,007,0\n");
  TsWindow *window = open_model ();
  TsFilePanel *panel = ts_test_find (window, TS_TYPE_FILE_PANEL);

  ts_file_panel_open (panel, input);
  assert_saves (panel, "green", "CustomerId,prediction,p_no,p_yes\n007,yes,0.5,0.5\n");

  gtk_widget_activate_action (ts_test_find_id (panel, "keep_row"), "keep.all", "b", FALSE);
  assert_saves (panel, "Saved 1 prediction", "prediction,p_no,p_yes\nyes,0.5,0.5\n");

  ts_file_panel_save (panel, input);
  ts_test_wait_until (ts_test_shows (panel, "will not be overwritten"));
  ts_test_close_window (window);
}

static void
test_other_encoding (void)
{
  g_autofree char *text = g_convert ("颜色,x\nblue,0\n", -1, "GB18030", "UTF-8", NULL, NULL, NULL);
  g_autofree char *input = ts_test_scratch_path ("gbk.csv", text);
  TsWindow *window = open_model ();
  TsFilePanel *panel = ts_test_find (window, TS_TYPE_FILE_PANEL);

  ts_file_panel_open (panel, input);
  ts_test_wait_until (ts_test_shows (panel, "Encoding"));
  g_assert_false (ts_test_shows (panel, "Columns to Keep"));

  gtk_drop_down_set_selected (ts_test_find (panel, GTK_TYPE_DROP_DOWN), 1);
  assert_saves (panel, "Saved 1 prediction", "prediction,p_no,p_yes\nyes,0.5,0.5\n");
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
  g_test_add_func ("/predict-page/other-encoding", test_other_encoding);
  return g_test_run ();
}
