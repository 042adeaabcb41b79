/* The views of how a run went, and sweeps, in the real window. */

#include "app/cost/gradients-panel.h"
#include "app/cost/rate-panel.h"
#include "app/cost/surface-panel.h"
#include "app/runs/sweep-panel.h"
#include "harness.h"

#define LINE "--recipe batch-descent --precision 0 --rate 0.1 --epochs 40 --pace max"

static TsWindow *
open_line (void)
{
  g_autofree char *path = ts_test_scratch_path (
      "line.csv",
      "x,y\n1,2.5\n3,4.2\n2,2.9\n0,1.4\n4,4.4\n2.5,3.6\n1.5,3.1\n3.5,4.7\n0.5,2\n2.2,3.3\n");

  return ts_test_open_window ("'%s' " LINE, path);
}

static guint
count_runs (TsWindow *window)
{
  return g_list_model_get_n_items (ts_document_get_runs (ts_window_get_document (window)));
}

static void
press (TsPlotView *view, guint key)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (view));
  gboolean handled = FALSE;

  for (guint i = 0; !handled && i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_KEY (controller))
        g_signal_emit_by_name (controller, "key-pressed", key, 0, 0, &handled);
    }
  g_assert_true (handled);
}

static void
test_start_from_surface (void)
{
  TsWindow *window = open_line ();
  TsDocument *document = ts_window_get_document (window);
  g_autoptr (TsModel) drawn = NULL, first = NULL;
  TsPlotView *view;
  const float *second;

  ts_test_train_window (window);
  drawn = ts_model_ref (ts_document_get_snapshot (document)->start);
  ts_test_activate (window, "view::surface");
  ts_test_wait_until (ts_test_shows (window, "Click to start there"));
  view = ts_plot_panel_get_view (ts_test_find (window, TS_TYPE_SURFACE_PANEL));

  press (view, GDK_KEY_Right);
  press (view, GDK_KEY_Return);
  ts_test_wait_until (count_runs (window) == 2 && ts_document_is_at_rest (document));
  first = ts_model_ref (ts_document_get_snapshot (document)->start);
  g_assert_false (g_bytes_equal (first->weight_bytes, drawn->weight_bytes));
  g_assert_cmpint (ts_document_get_epoch (document), ==, 40);

  /* Another optimizer then starts from the same place. */
  ts_test_activate (window, "reset");
  ts_test_set_setting (window, "optimizer", "adam");
  second = ts_document_get_snapshot (document)->start->weights;
  g_assert_cmpmem (second, 2 * sizeof (float), first->weights, 2 * sizeof (float));
  ts_test_close_window (window);
}

static void
test_charts_are_timelines (void)
{
  TsWindow *window = ts_test_open_window (
      "sample:xor --recipe standard-bp --schedule adaptive --epochs 40 --pace max");
  TsDocument *document = ts_window_get_document (window);

  ts_test_activate (window, "view::gradients");
  ts_test_activate (window, "view::rate");
  ts_test_activate (window, "view::surface");
  ts_test_train_window (window);
  ts_test_wait_until (ts_test_shows (window, "A slice through the latest weights"));
  g_assert_true (ts_test_shows (window, "Grows while the cost falls"));

  press (ts_plot_panel_get_view (ts_test_find (window, TS_TYPE_GRADIENTS_PANEL)), GDK_KEY_Left);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 39);
  press (ts_plot_panel_get_view (ts_test_find (window, TS_TYPE_RATE_PANEL)), GDK_KEY_Home);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 0);
  press (ts_plot_panel_get_view (ts_test_find (window, TS_TYPE_SURFACE_PANEL)), GDK_KEY_End);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 40);

  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (gtk_widget_get_next_sibling (
          ts_test_find (ts_test_find (window, TS_TYPE_SURFACE_PANEL), GTK_TYPE_CHECK_BUTTON))),
      TRUE);
  ts_test_wait_until (ts_test_shows (window, "The other weights stay as they are now"));
  ts_test_close_window (window);
}

static void
test_point_becomes_run (void)
{
  TsWindow *window = open_line ();
  TsDocument *document = ts_window_get_document (window);
  TsSweepPanel *panel;
  TsPlotView *view;

  ts_test_activate (window, "page::runs");
  panel = ts_test_find (window, TS_TYPE_SWEEP_PANEL);
  ts_sweep_panel_start (panel, "momentum");
  ts_test_wait_until (ts_test_shows (panel, "does nothing"));
  ts_sweep_panel_start (panel, "rows");
  ts_test_wait_until (ts_test_shows (panel, "held out for validation"));

  view = ts_test_find (panel, TS_TYPE_PLOT_VIEW);
  press (view, GDK_KEY_Right);
  press (view, GDK_KEY_Right);
  press (view, GDK_KEY_Return);
  ts_test_wait_until (count_runs (window) == 1 && ts_document_is_at_rest (document));
  g_assert_cmpuint (ts_document_get_dataset (document)->parts[TS_PART_TRAIN].n, ==, 3);
  g_assert_cmpuint (ts_document_get_dataset (document)->parts[TS_PART_VALIDATION].n, ==, 2);
  g_assert_true (ts_test_shows (panel, "held out for validation"));

  /* Closing in mid-sweep must leave nothing behind. */
  ts_sweep_panel_start (panel, "lambda");
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/curves/start-from-surface", test_start_from_surface);
  g_test_add_func ("/curves/charts-are-timelines", test_charts_are_timelines);
  g_test_add_func ("/curves/point-becomes-run", test_point_becomes_run);
  return g_test_run ();
}
