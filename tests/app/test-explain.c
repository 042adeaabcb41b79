/* Reasons and effects in the window, of a model that predicts 1 + 2·size + 10·(colour is red). */

#include "app/data/data-page.h"
#include "app/evaluate/importance-card.h"
#include "app/evaluate/rows-window.h"
#include "app/explain/effect-panel.h"
#include "app/explain/reasons-panel.h"
#include "app/predict/field-row.h"
#include "app/predict/predict-page.h"
#include "app/predict/predictions-panel.h"
#include "harness.h"

#include <glib/gstdio.h>

#define TABLE "size,colour,y\n0.5,blue,1\n1.5,red,2\n2.5,blue,3\n3.5,blue,5\n"
#define SECOND_ROW                                                                                 \
  "Predicted “y”\nMean prediction: 7.5\ncolour = red: +7.50\nsize = 1.5: −1.00\nThis row: 14"
#define FIRST_ROW                                                                                  \
  "Predicted “y”\nMean prediction: 7.5\nsize = 0.5: −3.00\ncolour = blue: −2.50\nThis row: 2"
#define NO_ROW "Pick a row to see the reasons for its prediction"

static TsWindow *
open_model (const char *page, gboolean keeps_data)
{
  g_autofree char *data = ts_test_scratch_path ("data.csv", TABLE);
  g_autofree char *thetas = ts_test_scratch_path ("thetas.json", "{\"thetas\": [[[1, 2, 0, 10]]]}");
  g_autofree char *model = ts_test_scratch_path ("sum.theta", NULL);
  g_autoptr (json_t) json = ts_test_run_cli_json (
      "train '%s' --recipe batch-descent --task regress --epochs 0 --thetas '%s' -o '%s' --json",
      data, thetas, model);
  TsWindow *window;

  if (!keeps_data)
    g_assert_cmpint (g_unlink (data), ==, 0);
  window = ts_test_open_window ("'%s'", model);
  ts_test_activate (window, page);
  return window;
}

static gboolean
says (gpointer panel, const char *summary)
{
  return g_strcmp0 (ts_plot_view_get_summary (ts_plot_panel_get_view (panel)), summary) == 0;
}

static void
assert_follows_picks (gpointer root, const char *at_first)
{
  gpointer panel = ts_test_find (root, TS_TYPE_REASONS_PANEL);
  TsTableGrid *grid = ts_test_find (root, TS_TYPE_TABLE_GRID);

  gtk_toggle_button_set_active (ts_test_find_id (root, "why"), TRUE);
  ts_test_wait_until (ts_table_grid_get_view (grid) != NULL && says (panel, at_first));
  ts_table_grid_pick (grid, 1);
  ts_test_wait_until (says (panel, SECOND_ROW));
  g_assert_true (ts_test_shows (panel, "Row 2"));
  ts_table_grid_pick (grid, 0);
  ts_test_wait_until (says (panel, FIRST_ROW));
}

static void
test_data_page (void)
{
  TsWindow *window = open_model ("page::data", TRUE);

  assert_follows_picks (ts_test_find (window, TS_TYPE_DATA_PAGE), NO_ROW);
  ts_test_close_window (window);
}

static void
test_untrained (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  gpointer page;

  ts_test_activate (window, "page::data");
  ts_test_settle (window);
  page = ts_test_find (window, TS_TYPE_DATA_PAGE);
  gtk_toggle_button_set_active (ts_test_find_id (page, "why"), TRUE);
  ts_table_grid_pick (ts_test_find (page, TS_TYPE_TABLE_GRID), 2);
  ts_test_wait_until (ts_test_shows (page, "Row 3, untrained network"));
  ts_test_close_window (window);
}

/* Without the training data, the mean is that of the file's own rows. */
static void
test_predictions (gconstpointer keeps_data)
{
  TsWindow *window = open_model ("page::predict", keeps_data != NULL);
  gpointer page = ts_test_find (window, TS_TYPE_PREDICT_PAGE);
  gpointer panel = ts_test_find (page, TS_TYPE_PREDICTIONS_PANEL);
  g_autofree char *path =
      ts_test_scratch_path ("new.csv", "colour,size\nblue,0.5\nred,1.5\nblue,3\nblue,3\n");

  gtk_stack_set_visible_child_name (ts_test_find_id (page, "views"), "table");
  if (keeps_data == NULL)
    ts_predictions_panel_open (panel, path);
  assert_follows_picks (panel, NO_ROW);
  ts_test_close_window (window);
}

static void
test_list_of_rows (void)
{
  TsWindow *window = open_model ("page::data", TRUE);
  g_autoptr (TsRowList) list =
      ts_row_list_new_for_data (ts_document_get_data (ts_window_get_document (window)));
  g_autoptr (GList) windows = NULL;
  GList *link;

  ts_rows_window_present_list (ts_test_find (window, TS_TYPE_DATA_PAGE), "Rows", TS_PART_TRAIN,
                               list);
  windows = gtk_window_list_toplevels ();
  for (link = windows; !TS_IS_ROWS_WINDOW (link->data);)
    link = link->next;
  assert_follows_picks (link->data, FIRST_ROW);
  gtk_window_destroy (link->data);
  ts_test_close_window (window);
}

static void
test_form (void)
{
  TsWindow *window = open_model ("page::predict", TRUE);
  gpointer page = ts_test_find (window, TS_TYPE_PREDICT_PAGE);
  gpointer panel = ts_test_find_id (page, "reasons");

  ts_test_wait_until (ts_test_shows (page, "Prediction for y"));
  gtk_editable_set_text (ts_test_find (ts_test_find (page, TS_TYPE_FIELD_ROW), GTK_TYPE_ENTRY),
                         "0.5");
  ts_test_wait_until (says (panel, FIRST_ROW));
  ts_test_close_window (window);
}

static void
test_beside_a_plot (void)
{
  TsWindow *window = open_model ("page::evaluate", TRUE);
  GtkWidget *card = ts_test_find (window, TS_TYPE_IMPORTANCE_CARD);

  ts_test_wait_until (gtk_widget_get_mapped (card));
  ts_reasons_pop_up (card, &(GdkRectangle){ 0, 0, 1, 1 },
                     ts_document_get_dataset (ts_window_get_document (window)), 1);
  ts_test_wait_until (says (ts_test_find (card, TS_TYPE_REASONS_PANEL), SECOND_ROW));
  ts_test_close_window (window);
}

static void
test_effect (void)
{
  TsWindow *window = open_model ("page::evaluate", TRUE);
  gpointer panel = ts_test_find (window, TS_TYPE_EFFECT_PANEL);
  GtkDropDown *columns = ts_test_find_id (panel, "effect-column");

  ts_test_wait_until (ts_test_shows (panel, "What one column does"));
  ts_effect_panel_choose (panel, "size", TRUE);
  ts_test_wait_until (says (
      panel,
      "Predicted “y”: the mean runs from 4.5, where “size” is 0.5, to 10.5, where it is 3.5."));
  gtk_drop_down_set_selected (columns, 1);
  ts_test_wait_until (says (
      panel,
      "Predicted “y”: the mean runs from 5, where “colour” is blue, to 15, where it is red."));

  /* The most important column does not displace the user's. */
  ts_effect_panel_choose (panel, "size", FALSE);
  g_assert_cmpuint (gtk_drop_down_get_selected (columns), ==, 1);
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/explain/data-page", test_data_page);
  g_test_add_func ("/explain/untrained", test_untrained);
  g_test_add_data_func ("/explain/predictions", "", test_predictions);
  g_test_add_data_func ("/explain/predictions-without-data", NULL, test_predictions);
  g_test_add_func ("/explain/list-of-rows", test_list_of_rows);
  g_test_add_func ("/explain/form", test_form);
  g_test_add_func ("/explain/beside-a-plot", test_beside_a_plot);
  g_test_add_func ("/explain/effect", test_effect);
  return g_test_run ();
}
