#include "app/cost/advice-bar.h"
#include "app/cost/cost-panel.h"
#include "app/widgets/plot-view.h"
#include "harness.h"
#include "plot/cost/cost.h"

#define NOISY_MOONS                                                                                \
  "sample:moons --noise 0.8 --rows 120 --hidden 32,32 --activation relu --validation 0.4 "         \
  "--test 0 --patience 0 --lambda 0 --decay 0 --dropout 0 --rate 0.02 --schedule constant "        \
  "--epochs 600 --pace max"

typedef struct
{
  TsWindow *window;
  TsDocument *document;
  GtkWidget *panel;
  GtkWidget *bar;
} Page;

static Page
train (const char *arguments)
{
  Page page = { ts_test_open_window ("%s", arguments) };

  page.panel = ts_test_find (page.window, TS_TYPE_COST_PANEL);
  page.bar = ts_test_find (page.window, TS_TYPE_ADVICE_BAR);
  page.document = ts_panel_get_document (TS_PANEL (page.panel));
  ts_test_train_window (page.window);
  return page;
}

static TsSnapshot *
get_snapshot (const Page *page)
{
  return ts_document_get_snapshot (page->document);
}

static double
get_last_validation (const Page *page)
{
  return ts_history_find (get_snapshot (page)->history, G_MAXINT64)->validation;
}

static gboolean
advises (const Page *page)
{
  return gtk_revealer_get_reveal_child (ts_test_find (page->bar, GTK_TYPE_REVEALER));
}

static void
drag (const Page *page, double from_epoch, double to_epoch)
{
  GtkWidget *view = ts_test_find (page->panel, TS_TYPE_PLOT_VIEW);
  GObject *gesture = gtk_widget_get_template_child (page->panel, TS_TYPE_COST_PANEL, "drag");
  TsAxes axes = ts_cost_plot_lay_out (&(TsCostPlot){ get_snapshot (page) },
                                      ts_plot_view_get_palette (TS_PLOT_VIEW (view)),
                                      gtk_widget_get_width (view), gtk_widget_get_height (view));
  double x = ts_axes_map_x (&axes, from_epoch);

  g_signal_emit_by_name (gesture, "drag-begin", x, 20.0);
  g_signal_emit_by_name (gesture, "drag-update", ts_axes_map_x (&axes, to_epoch) - x, 0.0);
  ts_test_settle (page->window);
}

static void
assert_cured (const Page *page, gint64 best_epoch, double overfitted)
{
  g_assert_cmpint (get_snapshot (page)->epoch, ==, 600);
  g_assert_cmpint (ts_history_get_last_change (get_snapshot (page)->history), ==, best_epoch);
  g_assert_cmpfloat (get_last_validation (page), <, overfitted / 2);
  ts_test_wait_until (!advises (page));
}

static void
test_overfit_and_go_back (void)
{
  Page page = train (NOISY_MOONS);
  g_autoptr (TsCheckpoint) best = ts_checkpoint_ref (get_snapshot (&page)->best);
  double overfitted = get_last_validation (&page);

  ts_test_wait_until (ts_test_shows (page.bar, "overfitting"));
  drag (&page, 500, best->state.epoch + 3);
  g_assert_true (ts_document_get_model (page.document) == best->model);
  g_assert_true (ts_test_shows (page.panel, "the best"));

  ts_test_set_setting (page.window, "lambda", "1");
  ts_test_train_window (page.window);
  assert_cured (&page, best->state.epoch, overfitted);
  ts_test_close_window (page.window);
}

static void
test_overfit_and_take_advice (void)
{
  Page page = train (NOISY_MOONS);
  gint64 best_epoch = get_snapshot (&page)->best->state.epoch;
  double overfitted = get_last_validation (&page);

  ts_test_wait_until (ts_test_shows (page.bar, "overfitting"));
  ts_test_click (page.bar, "Go Back and Raise λ");
  ts_test_settle (page.window);
  assert_cured (&page, best_epoch, overfitted);
  ts_test_close_window (page.window);
}

static void
test_cure_starts_afresh (void)
{
  Page page = train ("sample:auto-mpg --recipe batch-descent --pace max");

  ts_test_wait_until (ts_test_shows (page.bar, "blowing up"));
  ts_test_click (page.bar, "Scale and Lower the Rate");
  ts_test_settle (page.window);

  g_assert_cmpint (get_snapshot (&page)->stop, ==, TS_STOP_EPOCHS);
  g_assert_cmpfloat (get_snapshot (&page)->cost, <, get_snapshot (&page)->initial_cost / 2);
  g_assert_false (advises (&page));
  ts_test_close_window (page.window);
}

static void
test_dismissed_advice_stays_away (void)
{
  Page page = train ("sample:xor --recipe perceptron --pace max");

  ts_test_wait_until (ts_test_shows (page.bar, "hidden layer"));
  ts_test_click (page.bar, "Dismiss Advice");
  ts_test_train_window (page.window);
  ts_test_wait_until (gtk_widget_get_height (page.bar) == 0);
  g_assert_false (advises (&page));

  ts_test_activate (page.window, "reset");
  ts_test_settle (page.window);
  ts_test_train_window (page.window);
  ts_test_wait_until (advises (&page));
  ts_test_close_window (page.window);
}

static gint64
get_shown_epoch (const Page *page)
{
  TsCheckpoint *shown = ts_document_get_shown_checkpoint (page->document);

  return shown != NULL ? shown->state.epoch : -1;
}

static void
test_move_and_resume (void)
{
  Page page = train ("sample:or --recipe batch-descent --epochs 20 --pace max");
  g_autoptr (TsSnapshot) first = ts_snapshot_ref (get_snapshot (&page));

  gtk_widget_activate_action (page.panel, "cost.move", "i", -1);
  g_assert_cmpint (get_shown_epoch (&page), ==, 19);
  gtk_widget_activate_action (page.panel, "cost.move", "i", 1);
  g_assert_cmpint (get_shown_epoch (&page), ==, -1);
  gtk_widget_activate_action (page.panel, "cost.first", NULL);
  gtk_widget_activate_action (page.panel, "cost.move", "i", -10);
  g_assert_cmpint (get_shown_epoch (&page), ==, 0);
  ts_test_settle (page.window);
  ts_test_click (page.panel, "Back to Latest");
  g_assert_cmpint (get_shown_epoch (&page), ==, -1);

  drag (&page, 3, 25);
  g_assert_cmpint (get_shown_epoch (&page), ==, -1);
  drag (&page, 15, 7);
  g_assert_cmpint (get_shown_epoch (&page), ==, 7);
  ts_test_click (page.panel, "Resume from Here");
  ts_test_settle (page.window);
  g_assert_true (get_snapshot (&page) != first);
  ts_assert_same_weights (get_snapshot (&page), first);
  ts_test_close_window (page.window);
}

static void
test_earlier_runs (void)
{
  Page page = train ("sample:xor --recipe standard-bp --epochs 30 --pace max");
  GtkWidget *button = ts_test_find_id (page.panel, "runs_button");
  double cost = get_snapshot (&page)->cost;
  g_autoptr (TsRunRecord) second = NULL;

  g_assert_false (gtk_widget_get_visible (button));
  ts_test_set_setting (page.window, "hidden", "3");
  ts_test_train_window (page.window);
  g_assert_cmpfloat (get_snapshot (&page)->cost, !=, cost);

  gtk_menu_button_popup (GTK_MENU_BUTTON (button));
  ts_test_wait_until (ts_test_shows (button, "at epoch 30"));
  gtk_menu_button_popdown (GTK_MENU_BUTTON (button));
  gtk_widget_activate_action (button, "runs.restore", "u", 0);
  ts_test_settle (page.window);
  g_assert_cmpfloat (get_snapshot (&page)->cost, ==, cost);

  second = g_list_model_get_item (ts_document_get_runs (ts_window_get_document (page.window)), 1);
  ts_document_delete_runs (ts_window_get_document (page.window), &second, 1);
  g_assert_false (gtk_widget_get_visible (button));
  ts_test_close_window (page.window);
}

static void
test_copy_picture (void)
{
  Page page = train ("sample:or --recipe batch-descent --pace max");
  GtkWidget *view = ts_test_find (page.panel, TS_TYPE_PLOT_VIEW);
  g_auto (GValue) value = G_VALUE_INIT;

  gtk_widget_activate_action (view, "plot.copy", NULL);
  g_value_init (&value, GDK_TYPE_TEXTURE);
  g_assert_true (gdk_content_provider_get_value (
      gdk_clipboard_get_content (gtk_widget_get_clipboard (view)), &value, NULL));
  g_assert_cmpint (gdk_texture_get_width (g_value_get_object (&value)), ==, 1920);
  ts_test_close_window (page.window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/timeline/overfit-and-go-back", test_overfit_and_go_back);
  g_test_add_func ("/timeline/overfit-and-take-advice", test_overfit_and_take_advice);
  g_test_add_func ("/timeline/cure-starts-afresh", test_cure_starts_afresh);
  g_test_add_func ("/timeline/dismissed-advice-stays-away", test_dismissed_advice_stays_away);
  g_test_add_func ("/timeline/move-and-resume", test_move_and_resume);
  g_test_add_func ("/timeline/earlier-runs", test_earlier_runs);
  g_test_add_func ("/timeline/copy-picture", test_copy_picture);
  return g_test_run ();
}
