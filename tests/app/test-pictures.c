#include "app/pictures/mistakes-panel.h"
#include "app/pictures/picture-grid.h"
#include "app/pictures/row-views.h"
#include "app/predict/picture-form.h"
#include "harness.h"

static const TsSheet *
get_sheet (gpointer root)
{
  return ts_picture_grid_get_sheet (ts_test_find (root, TS_TYPE_PICTURE_GRID));
}

static void
test_every_page (void)
{
  TsWindow *window = ts_test_open_window ("sample:digits --candidate 0 --epochs 3 --pace max");
  gpointer mistakes;
  gpointer rows;
  gssize untrained;

  ts_test_activate (window, "view::pictures");
  mistakes = ts_test_find (window, TS_TYPE_MISTAKES_PANEL);
  ts_test_wait_until (get_sheet (mistakes)->album != NULL);
  untrained = ts_album_count_items (get_sheet (mistakes)->album, 0);
  ts_test_train_window (window);
  ts_test_wait_until (ts_album_count_items (get_sheet (mistakes)->album, 0) < untrained);

  ts_test_activate (window, "page::data");
  rows = ts_test_find (window, TS_TYPE_ROW_VIEWS);
  ts_test_wait_until (ts_test_shows (rows, "8 × 8 pixels"));
  g_assert_cmpint (get_sheet (rows)->album->lanes->len, ==, 10);
  g_assert_cmpint (get_sheet (rows)->layout->inputs[1], ==, 1);
  gtk_toggle_button_set_active (ts_test_find_id (rows, "turn"), TRUE);
  g_assert_cmpint (get_sheet (rows)->layout->inputs[1], ==, 8);
  ts_test_wait_until (get_sheet (mistakes)->layout->inputs[1] == 8);

  ts_test_activate (window, "page::predict");
  ts_test_wait_until (ts_test_shows (window, "Draw on the pad"));
  ts_test_click (ts_test_find (window, TS_TYPE_PICTURE_FORM), "Random Row");
  ts_test_wait_until (ts_test_shows (window, "(Test), the data says"));
  ts_test_click (ts_test_find (window, TS_TYPE_PICTURE_FORM), "Clear");
  ts_test_wait_until (ts_test_shows (window, "Draw on the pad"));
  ts_test_close_window (window);
}

static void
test_not_offered (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris --candidate 0");

  ts_test_activate (window, "view::pictures");
  g_assert_true (ts_test_shows (window, "Decision Boundary"));
  g_assert_false (ts_test_shows (window, "Pictures"));
  ts_test_activate (window, "page::data");
  ts_test_settle (window);
  g_assert_false (ts_test_shows (window, "Pictures"));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/pictures/every-page", test_every_page);
  g_test_add_func ("/pictures/not-offered", test_not_offered);
  return g_test_run ();
}
