#include "engine/forward.h"
#include "support/support.h"

#define OVERFITTING                                                                                \
  "--noise 0.5 --rows 100 --hidden 32,32 --rate 0.02 --decay 0 --dropout 0 --schedule constant "   \
  "--validation 0.4 --epochs 2000"

static TsSnapshot *
finish (TsTraining *training)
{
  ts_training_finish (training, NULL);
  return ts_training_take_snapshot (training, FALSE);
}

static void
change (TsTraining *training, TsSetting setting, const char *value)
{
  TsSettings settings = *ts_training_get_settings (training);

  g_assert_true (ts_settings_set (&settings, setting, value, NULL));
  ts_training_apply_settings (training, &settings);
}

static void
test_perceptron (void)
{
  static const char *const separable[] = { "sample:and", "sample:or", "sample:not" };
  g_autoptr (TsSnapshot) inseparable = ts_test_train ("sample:xor", "--recipe perceptron");
  g_autoptr (TsSnapshot) hidden = ts_test_train ("sample:xor", "--recipe standard-bp");

  for (gsize i = 0; i < G_N_ELEMENTS (separable); i++)
    {
      g_autoptr (TsSnapshot) snapshot = ts_test_train (separable[i], "--recipe perceptron");

      g_assert_cmpint (snapshot->stop, ==, TS_STOP_PRECISION);
      g_assert_true (snapshot->success);
      g_assert_cmpfloat (snapshot->cost, ==, 0);
      g_assert_false (snapshot->checked);
    }
  g_assert_cmpint (inseparable->stop, ==, TS_STOP_EPOCHS);
  g_assert_false (inseparable->success);

  /* One wrong row of four would cost at least ½ · ½² / 4. */
  g_assert_cmpfloat (hidden->cost, <, 1.0 / 32);
}

static void
forget_penalty (const TsNetwork *network, const float *weights, const TsObjective *objective,
                const TsRows *batch, gsize n_training_rows, float *gradient)
{
  TsObjective wrong = *objective;

  wrong.lambda = 0;
  ts_gradient (network, weights, &wrong, batch, n_training_rows, gradient);
}

static void
test_wrong_gradient_stops_run (void)
{
  g_autoptr (TsTraining) training =
      ts_test_prepare ("sample:iris", "--recipe batch-descent --lambda 1");
  g_autoptr (TsSnapshot) snapshot = NULL;

  ts_training_set_checked_gradient (training, forget_penalty);
  snapshot = finish (training);
  g_assert_cmpint (snapshot->stop, ==, TS_STOP_GRADIENT_CHECK);
  g_assert_false (snapshot->check.passed);
  g_assert_false (snapshot->success);
  g_assert_cmpint (snapshot->epoch, ==, 0);
  g_assert_true (g_bytes_equal (snapshot->model->weight_bytes, snapshot->start->weight_bytes));
}

static void
test_early_stop_returns_best (void)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:moons", OVERFITTING " --patience 25");
  TsRows rows = ts_dataset_get_rows (snapshot->dataset, TS_PART_VALIDATION);
  const TsHistoryPoint *lowest = snapshot->history->points;
  const TsModel *model = snapshot->model;

  for (gsize i = 0; i < snapshot->history->n_points; i++)
    if (snapshot->history->points[i].validation < lowest->validation)
      lowest = &snapshot->history->points[i];

  g_assert_cmpint (snapshot->stop, ==, TS_STOP_EARLY);
  g_assert_cmpint (snapshot->epoch, ==, lowest->epoch + 25);
  g_assert_cmpfloat_with_epsilon (
      ts_forward_loss (&model->network, model->weights, model->settings.loss, &rows, NULL),
      lowest->validation, 1e-6);
}

static void
test_carries_on_after_early_stop (void)
{
  g_autoptr (TsTraining) training = ts_test_prepare ("sample:moons", OVERFITTING " --patience 25");
  g_autoptr (TsSnapshot) first = finish (training);
  g_autoptr (TsSnapshot) second = NULL;

  change (training, TS_SETTING_EPOCHS, "2000");
  second = finish (training);
  g_assert_cmpint (second->epoch, >, first->epoch + 25);
  g_assert_false (second->repeatable);
}

static void
test_rewind_is_exact (gconstpointer options)
{
  g_autofree char *all = g_strconcat ("--hidden 6 --epochs 40 ", options, NULL);
  g_autoptr (TsTraining) training = ts_test_prepare ("sample:wine", all);
  g_autoptr (TsSnapshot) first = NULL;
  g_autoptr (TsSnapshot) again = NULL;

  ts_training_keep_timeline (training);
  first = finish (training);
  ts_training_rewind (training, ts_snapshot_find_checkpoint (first, 7));
  g_assert_cmpint (ts_training_get_epoch (training), ==, 7);
  again = finish (training);

  ts_assert_same_weights (first, again);
  ts_test_assert_same_history (first->history, again->history);
  g_assert_true (again->repeatable);
}

static void
test_changes_are_marked (void)
{
  g_autoptr (TsTraining) training = ts_test_prepare ("sample:xor", "--recipe accumulated-bp");
  g_autoptr (TsSnapshot) whole =
      ts_test_train ("sample:xor", "--recipe accumulated-bp --rate 2 --epochs 60");
  g_autoptr (TsSnapshot) extended = NULL;
  g_autoptr (TsSnapshot) changed = NULL;
  g_autoptr (TsSnapshot) stopped = NULL;

  /* Neither a change before the first epoch nor more epochs makes it another run. */
  change (training, TS_SETTING_RATE, "2");
  change (training, TS_SETTING_EPOCHS, "30");
  stopped = finish (training);
  change (training, TS_SETTING_EPOCHS, "60");
  extended = finish (training);
  g_assert_cmpint (stopped->epoch, ==, 30);
  g_assert_true (extended->repeatable);
  ts_assert_same_weights (extended, whole);

  change (training, TS_SETTING_RATE, "0.5");
  changed = ts_training_take_snapshot (training, FALSE);
  g_assert_false (changed->repeatable);
  g_assert_cmpuint (changed->history->marks->len, ==, 1);
  g_assert_cmpint (g_array_index (changed->history->marks, TsMark, 0).epoch, ==, 60);
  g_assert_cmpstr (g_array_index (changed->history->marks, TsMark, 0).label, ==,
                   "Learning Rate 0.5");
}

static void
test_typed_weight (void)
{
  g_autoptr (TsTraining) training =
      ts_test_prepare ("sample:and", "--recipe batch-descent --init zeros");
  g_autoptr (TsSnapshot) snapshot = NULL;

  /* With only a bias of ln 3 every output is ¾: three rows lose ln 4, and one ln ⁴⁄₃. */
  ts_training_set_weight (training, 0, 1.0986123F);
  snapshot = ts_training_take_snapshot (training, FALSE);
  g_assert_cmpfloat_with_epsilon (snapshot->initial_cost, 1.1116413, 1e-6);
  g_assert_cmpfloat (snapshot->start->weights[0], ==, 1.0986123F);
  g_assert_false (snapshot->repeatable);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/training/perceptron", test_perceptron);
  g_test_add_func ("/training/wrong-gradient-stops-run", test_wrong_gradient_stops_run);
  g_test_add_func ("/training/early-stop-returns-best", test_early_stop_returns_best);
  g_test_add_func ("/training/carries-on-after-early-stop", test_carries_on_after_early_stop);
  g_test_add_data_func ("/training/rewind/adam", "--dropout 0.2 --validation 0.2 --patience 30",
                        test_rewind_is_exact);
  g_test_add_data_func ("/training/rewind/correction", "--optimizer correction",
                        test_rewind_is_exact);
  g_test_add_data_func ("/training/rewind/rprop", "--optimizer rprop", test_rewind_is_exact);
  g_test_add_data_func ("/training/rewind/lbfgs", "--optimizer lbfgs", test_rewind_is_exact);
  g_test_add_func ("/training/changes-are-marked", test_changes_are_marked);
  g_test_add_func ("/training/typed-weight", test_typed_weight);
  return g_test_run ();
}
