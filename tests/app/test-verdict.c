#include "app/harness.h"
#include "document/assessor.h"

static TsWindow *
open_pitfall (const char *name)
{
  g_autofree char *folder = ts_test_data_path ("pitfalls");

  return ts_test_open_window ("'%s/%s.csv' --pace max", folder, name);
}

static const char *
train_for_icon (TsWindow *window)
{
  ts_test_train_window (window);
  ts_test_wait_until (ts_assessor_get_assessment (ts_assessor_get (ts_window_get_document (window)))
                      != NULL);
  return gtk_image_get_icon_name (ts_test_find_id (window, "state_icon"));
}

static void
test_leak (void)
{
  TsWindow *window = open_pitfall ("leaking-column");
  TsDocument *document = ts_window_get_document (window);

  ts_test_activate (window, "page::train");
  g_assert_cmpstr (train_for_icon (window), !=, "object-select-symbolic");
  ts_test_click (window, "A Column Gives the Answer Away");
  ts_test_wait_until (ts_test_shows (window, "“account_state” alone gives the answer away"));
  ts_test_click (window, "Leave Out");
  ts_test_settle (window);
  g_assert_cmpint (ts_document_get_data (document)->columns[1].role, ==, TS_ROLE_IGNORED);
  ts_test_activate (window, "undo");
  ts_test_wait_until (ts_test_shows (window, "alone gives the answer away"));
  ts_test_close_window (window);
}

static void
test_tick (void)
{
  TsWindow *window = open_pitfall ("pure-noise");

  ts_test_activate (window, "page::train");
  g_assert_cmpstr (train_for_icon (window), ==, "dialog-warning-symbolic");
  ts_test_activate (window, "page::evaluate");
  ts_test_wait_until (ts_test_shows (window, "does no better than always answering"));
  ts_test_close_window (window);

  window = ts_test_open_window ("sample:iris --pace max");
  ts_test_activate (window, "page::train");
  g_assert_cmpstr (train_for_icon (window), ==, "object-select-symbolic");
  ts_test_close_window (window);
}

static void
test_overruling (void)
{
  TsWindow *window = open_pitfall ("grouped-rows");

  ts_test_activate (window, "page::data");
  ts_test_wait_until (ts_test_shows (window, "Rows with the same “patient_id”"));
  gtk_drop_down_set_selected (ts_test_find_id (window, "split-by"), 2);
  ts_test_wait_until (ts_test_shows (window, "Rows with the same “t0”"));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/verdict/leak", test_leak);
  g_test_add_func ("/verdict/tick", test_tick);
  g_test_add_func ("/verdict/overruling", test_overruling);
  return g_test_run ();
}
