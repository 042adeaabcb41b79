#include "harness.h"

#include "settings/edits.h"

#define XOR "sample:xor --recipe standard-bp --hidden 2 --epochs 40 --pace max"

static const char *
get_run_name (TsDocument *document, guint index)
{
  return ((TsEarlierRun *) g_ptr_array_index (ts_document_get_earlier_runs (document), index))
      ->name;
}

static void
test_restoring_a_run (void)
{
  TsWindow *window = ts_test_open_window (XOR);
  TsDocument *document = ts_window_get_document (window);
  double cost;

  ts_test_train_window (window);
  cost = ts_document_get_cost (document);
  ts_test_set_setting (window, "hidden", "7");
  g_assert_cmpint (ts_document_get_epoch (document), ==, 0);
  g_assert_true (g_str_has_suffix (get_run_name (document, 0), "2"));

  ts_test_activate (window, "step");
  ts_document_restore_run (document, 0);
  ts_test_settle (window);
  g_assert_cmpfloat (ts_document_get_cost (document), ==, cost);
  g_assert_cmpfloat (ts_document_get_settings (document)->hidden.values[0], ==, 2);
  g_assert_cmpuint (ts_document_get_earlier_runs (document)->len, ==, 1);
  g_assert_true (g_str_has_suffix (get_run_name (document, 0), "7"));
  ts_test_close_window (window);
}

static void
test_earlier_runs_are_bounded (void)
{
  TsWindow *window = ts_test_open_window (XOR);
  GPtrArray *runs = ts_document_get_earlier_runs (ts_window_get_document (window));

  for (int i = 0; i < 12; i++)
    {
      ts_test_activate (window, "step");
      ts_test_activate (window, i < 3 ? "reset" : "draw");
      ts_test_settle (window);
      g_assert_cmpuint (runs->len, ==, CLAMP (i - 2, 1, 6));
    }
  ts_test_close_window (window);
}

static void
test_carrying_on_from_a_checkpoint (void)
{
  TsWindow *window = ts_test_open_window (XOR);
  TsDocument *document = ts_window_get_document (window);
  double cost;

  ts_test_train_window (window);
  cost = ts_document_get_cost (document);
  ts_document_show_checkpoint (
      document, ts_snapshot_find_checkpoint (ts_document_get_snapshot (document), 10));
  g_assert_cmpint (ts_document_get_epoch (document), <, 20);

  ts_test_train_window (window);
  g_assert_null (ts_document_get_shown_checkpoint (document));
  g_assert_cmpint (ts_document_get_epoch (document), ==, 40);
  g_assert_cmpfloat (ts_document_get_cost (document), ==, cost);
  ts_test_close_window (window);
}

static void
test_typed_weights_outlast_a_reset (void)
{
  TsWindow *window = ts_test_open_window (XOR);
  TsDocument *document = ts_window_get_document (window);

  ts_document_set_weight (document, 1, 3);
  ts_test_train_window (window);
  ts_test_activate (window, "reset");
  ts_test_set_setting (window, "activation", "step");
  g_assert_cmpfloat (ts_document_get_model (document)->weights[1], ==, 3);

  ts_test_activate (window, "draw");
  ts_test_settle (window);
  g_assert_cmpfloat (ts_document_get_model (document)->weights[1], <, 1);
  ts_test_close_window (window);
}

static void
test_settings_follow_like_data (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --recipe perceptron");
  TsDocument *document = ts_window_get_document (window);

  ts_test_activate (window, "open-location::sample:and");
  ts_test_settle (window);
  g_assert_cmpint (ts_document_get_settings (document)->recipe, ==, TS_RECIPE_PERCEPTRON);

  ts_test_activate (window, "open-location::sample:wine");
  ts_test_settle (window);
  g_assert_cmpint (ts_document_get_settings (document)->recipe, ==, TS_RECIPE_AUTO);
  ts_test_close_window (window);
}

static void
test_cancelled_load_changes_nothing (void)
{
  TsWindow *window = ts_test_open_window (XOR);
  TsDocument *document = ts_window_get_document (window);
  TsData *data = ts_document_get_data (document);

  ts_test_activate (window, "open-location::sample:digits");
  ts_document_cancel_loading (document);
  ts_test_settle (window);
  g_assert_true (ts_document_get_data (document) == data);
  g_assert_null (ts_document_get_failure (document));
  ts_test_close_window (window);
}

static void
test_steps (void)
{
  static const struct
  {
    TsSetting setting;
    double from, down, up;
  } cases[] = {
    { TS_SETTING_RATE, 0.03, 0.02, 0.05 }, { TS_SETTING_RATE, 0.1, 0.05, 0.2 },
    { TS_SETTING_LAMBDA, 0, 0, 0.001 },    { TS_SETTING_LAMBDA, 0.001, 0, 0.002 },
    { TS_SETTING_EPOCHS, 1, 0, 2 },        { TS_SETTING_DROPOUT, 0.15, 0.1, 0.2 },
    { TS_SETTING_DEGREE, 1, 1, 2 },
  };
  TsSettings settings;

  ts_settings_init (&settings);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TsSetting setting = cases[i].setting;

      ts_settings_set_number (&settings, setting, cases[i].from);
      g_assert_cmpfloat_with_epsilon (ts_settings_step (&settings, setting, -1), cases[i].down,
                                      1e-12);
      g_assert_cmpfloat_with_epsilon (ts_settings_step (&settings, setting, 1), cases[i].up, 1e-12);
    }
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/document/restoring-a-run", test_restoring_a_run);
  g_test_add_func ("/document/earlier-runs-are-bounded", test_earlier_runs_are_bounded);
  g_test_add_func ("/document/carrying-on-from-a-checkpoint", test_carrying_on_from_a_checkpoint);
  g_test_add_func ("/document/typed-weights-outlast-a-reset", test_typed_weights_outlast_a_reset);
  g_test_add_func ("/document/settings-follow-like-data", test_settings_follow_like_data);
  g_test_add_func ("/document/cancelled-load-changes-nothing", test_cancelled_load_changes_nothing);
  g_test_add_func ("/document/steps", test_steps);
  return g_test_run ();
}
