#include "app/data/data-page.h"
#include "app/rows/row-browser.h"
#include "harness.h"

static TsData *
get_data (TsWindow *window)
{
  return ts_document_get_data (ts_window_get_document (window));
}

static gpointer
show_page (TsWindow *window)
{
  ts_test_activate (window, "page::data");
  ts_test_settle (window);
  return ts_test_find (window, TS_TYPE_DATA_PAGE);
}

static void
choose (TsWindow *window, const char *id, guint position)
{
  gtk_drop_down_set_selected (ts_test_find_id (ts_test_find (window, TS_TYPE_DATA_PAGE), id),
                              position);
  ts_test_settle (window);
}

static void
click (TsWindow *window, const char *label)
{
  ts_test_click (ts_test_find (window, TS_TYPE_DATA_PAGE), label);
  ts_test_settle (window);
}

static void
open_text (TsWindow *window, const char *name, const char *text)
{
  g_autofree char *path = ts_test_scratch_path (name, text);
  g_autoptr (TsSource) source = ts_source_new (path);

  ts_document_open (ts_window_get_document (window), source, &(TsDataOptions){ 0 });
  ts_test_settle (window);
}

static void
test_columns (void)
{
  TsWindow *window = ts_test_open_window ("sample:penguins");
  gpointer page = show_page (window);

  g_assert_true (ts_test_shows (page, "344 rows · 8 columns"));
  g_assert_true (ts_test_shows (page, "Palmer Station"));
  choose (window, "column-chooser", 6);
  click (window, "Categorical");
  g_assert_cmpint (get_data (window)->columns[6].type, ==, TS_COLUMN_CATEGORICAL);
  click (window, "Ignored");
  g_assert_true (ts_test_shows (page, "You left it out."));
  choose (window, "column-chooser", 4);
  click (window, "Target");
  g_assert_true (ts_test_shows (page, "Regression"));
  g_assert_true (ts_test_shows (page, "2 rows have no value to predict"));
  choose (window, "column-chooser", 3);
  click (window, "Add as Another Target");
  g_assert_cmpint (get_data (window)->n_targets, ==, 2);
  g_assert_cmpint (get_data (window)->columns[6].role, ==, TS_ROLE_IGNORED);
  ts_test_close_window (window);
}

static void
test_reading_options (void)
{
  g_autofree char *path = ts_test_scratch_path ("bare.csv", "7,9\n1,2.5\n3,4.5\n");
  TsWindow *window = ts_test_open_window ("'%s' --target column2", path);

  show_page (window);
  choose (window, "header", 1);
  g_assert_cmpstr (get_data (window)->columns[0].name, ==, "7");
  choose (window, "separator", 2);
  g_assert_true (ts_test_shows (window, "only one"));
  click (window, "Undo the Change");
  g_assert_true (ts_test_shows (window, "2 rows · 2 columns"));
  ts_test_close_window (window);
}

static void
test_cure (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris");

  open_text (window, "melons.csv", "x,\xba\xc3\xb9\xcf\n1,a\n2,b\n");
  g_assert_true (ts_test_shows (window, "Line 1 is not UTF-8"));
  g_assert_false (ts_test_shows (window, "--encoding"));
  g_assert_cmpuint (get_data (window)->n_usable_rows, ==, 150);
  choose (window, "encoding", 1);
  g_assert_cmpstr (get_data (window)->columns[1].name, ==, "好瓜");
  ts_test_close_window (window);
}

static void
test_way_back (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris");

  open_text (window, "<b>ragged.csv", "x,y\n1,a\n2,<i>,b\n3,a\n");
  ts_test_wait_until (ts_test_shows (window, "3 │ 2,<i>,b"));
  click (window, "Back to “Iris”");
  g_assert_true (ts_test_shows (window, "150 rows"));
  ts_test_close_window (window);
}

static void
test_scrolling (void)
{
  TsWindow *window = ts_test_open_window ("sample:digits");
  TsTableGrid *grid = ts_test_find (show_page (window), TS_TYPE_TABLE_GRID);
  GtkAdjustment *rows = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (grid));
  TsTableView *view = ts_table_grid_get_view (grid);
  gssize row;
  int column;

  ts_test_click (ts_test_find (window, TS_TYPE_DATA_PAGE), "Table");
  ts_test_settle (window);
  choose (window, "column-chooser", 63);
  gtk_adjustment_set_value (rows, gtk_adjustment_get_upper (rows));
  ts_test_settle (window);
  g_assert_true (ts_table_view_find (view, gtk_widget_get_width (GTK_WIDGET (grid)) - 2,
                                     gtk_widget_get_height (GTK_WIDGET (grid)) - 2, &column, &row));
  g_assert_cmpint (column, ==, 63);
  g_assert_cmpint (row, ==, 1796);
  ts_test_close_window (window);
}

static void
leave (TsWindow *window, const char *action)
{
  g_assert_true (gtk_widget_activate_action (ts_test_find (show_page (window), TS_TYPE_ROW_BROWSER),
                                             action, NULL));
}

static void
test_leaving_out (void)
{
  static const char text[] = "x,y\n1,a\n2,b\n30,a\n4,b\n9,a\n6,b\n";
  g_autofree char *path = ts_test_scratch_path ("rows.csv", text);
  TsWindow *window =
      ts_test_open_window ("'%s' --recipe batch-descent --epochs 5 --pace max", path);
  TsDocument *document = ts_window_get_document (window);
  TsRowBrowser *browser = ts_test_find (show_page (window), TS_TYPE_ROW_BROWSER);
  TsTableGrid *grid = ts_row_browser_get_grid (browser);
  g_autofree char *after = NULL;
  TsRunRecord *first;

  ts_test_train_window (window);
  first = ts_document_get_run (document);
  show_page (window);
  choose (window, "column-chooser", 0);
  ts_test_wait_until (ts_test_shows (window, "median 5\nStandard deviation 10.838"));

  ts_row_browser_sort (browser, 0, TS_SORT_DESCENDING);
  ts_test_wait_until (ts_table_grid_get_view (grid)->sort == TS_SORT_DESCENDING);
  ts_table_grid_pick (grid, 0);
  leave (window, "leave.selected");
  ts_test_wait_until (ts_test_shows (window, "1 row is left out: “3”"));
  ts_test_wait_until (ts_test_shows (window, "Mean 4.4, median 4\nStandard deviation 3.2094"));

  ts_row_browser_find (browser, "x < 3");
  ts_test_wait_until (ts_test_shows (window, "2 of 6 rows"));
  leave (window, "leave.found");
  ts_test_wait_until (ts_test_shows (window, "3 rows are left out: “3; x < 3”"));
  ts_test_wait_until (ts_table_view_is_left_out (ts_table_grid_get_view (grid), 0));
  ts_table_grid_pick (grid, 0);
  leave (window, "leave.back");
  ts_test_wait_until (ts_test_shows (window, "2 rows are left out"));
  ts_test_settle (window);
  g_assert_cmpuint (ts_document_get_dataset (document)->n_rows, ==, 4);

  for (int i = 0; i < 3; i++)
    ts_test_activate (window, "undo");
  ts_test_settle (window);
  g_assert_true (ts_document_get_run (document) == first);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 5);
  g_assert_cmpuint (ts_document_get_dataset (document)->n_rows, ==, 6);
  g_assert_false (ts_test_shows (window, "left out"));
  after = ts_test_read_file (path);
  g_assert_cmpstr (after, ==, text);
  ts_test_close_window (window);
}

static void
test_cleared_with_the_focus (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris");

  g_assert_true (gtk_widget_grab_focus (ts_test_find_id (show_page (window), "column-chooser")));
  ts_document_close (ts_window_get_document (window));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/data-page/columns", test_columns);
  g_test_add_func ("/data-page/reading-options", test_reading_options);
  g_test_add_func ("/data-page/cure", test_cure);
  g_test_add_func ("/data-page/way-back", test_way_back);
  g_test_add_func ("/data-page/scrolling", test_scrolling);
  g_test_add_func ("/data-page/leaving-out", test_leaving_out);
  g_test_add_func ("/data-page/cleared-with-the-focus", test_cleared_with_the_focus);
  return g_test_run ();
}
