#include "model/score.h"
#include "settings/recipe.h"
#include "support/support.h"
#include "table/samples.h"

static void
test_auto_learns_sample (gconstpointer data)
{
  const TsSample *sample = data;
  g_autofree char *location = g_strconcat ("sample:", sample->name, NULL);
  g_autoptr (TsSnapshot) snapshot = ts_test_train (location, "");
  gboolean tiny = sample->kind == TS_SAMPLE_TRUTH_TABLE;
  g_autoptr (TsScore) score =
      ts_score_new (snapshot->model, snapshot->dataset, tiny ? TS_PART_TRAIN : TS_PART_TEST, NULL);
  const TsNetwork *network = &snapshot->model->network;

  g_assert_true (snapshot->success);
  g_assert_true (snapshot->check.passed);
  g_assert_cmpint (ts_recipe_get_remark (&snapshot->model->settings) != NULL, ==, tiny);
  if (score->task == TS_TASK_REGRESS)
    g_assert_cmpfloat (score->r2, >=, 0.8);
  else
    g_assert_cmpfloat (score->accuracy, >=, tiny ? 1 : 0.9);

  for (int layer = 1; network->sizes[0] <= 2 && layer < network->n_layers; layer++)
    g_assert_cmpint (network->sizes[layer], <=, 16);
}

/* One choice by the user is never refused because of what the recipe chose around it. */
static void
test_auto_follows_choice (void)
{
  static const char *const choices[] = {
    "--optimizer descent",
    "--optimizer correction",
    "--optimizer momentum",
    "--optimizer rprop",
    "--optimizer lbfgs",
    "--penalty blend",
    "--loss squared",
    "--hidden 0",
    "--hidden 5",
    "--patience 10",
    "--epsilon 0.1",
    "--activation sigmoid",
    "--output-activation sigmoid",
    "--class-weights balanced",
    "--degree 2",
    "--batch all",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:iris", choices[i]);
      g_autoptr (TsScore) score =
          ts_score_new (snapshot->model, snapshot->dataset, TS_PART_TRAIN, NULL);

      g_test_message ("%s", choices[i]);
      g_assert_true (snapshot->success);
      g_assert_cmpfloat (score->accuracy, >=, 0.9);
    }
}

static void
test_live_setting_stays_live (void)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:wine", "--epochs 0");
  const TsSettings *before = &snapshot->model->settings;
  TsSettings after = *before;

  ts_settings_set (&after, TS_SETTING_RATE, "0.5", NULL);
  ts_settings_set (&after, TS_SETTING_BATCH, "7", NULL);
  g_assert_true (ts_recipe_resolve (&after, snapshot->dataset->data, NULL));
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    g_assert_cmpint (ts_settings_differ (before, &after, setting), ==,
                     setting == TS_SETTING_RATE || setting == TS_SETTING_BATCH);
}

static void
test_regression_is_linear (void)
{
  g_autoptr (TsSnapshot) snapshot =
      ts_test_train ("sample:plane", "--recipe batch-descent --epochs 0");

  g_assert_cmpint (snapshot->model->settings.output_activation, ==, TS_ACTIVATION_LINEAR);
  g_assert_cmpint (snapshot->model->settings.loss, ==, TS_LOSS_SQUARED);
  g_assert_false (snapshot->model->settings.scale);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (int i = 0; ts_sample_get (i) != NULL; i++)
    {
      g_autofree char *path = g_strconcat ("/recipe/auto-learns/", ts_sample_get (i)->name, NULL);

      g_test_add_data_func (path, ts_sample_get (i), test_auto_learns_sample);
    }
  g_test_add_func ("/recipe/auto-follows-choice", test_auto_follows_choice);
  g_test_add_func ("/recipe/live-setting-stays-live", test_live_setting_stays_live);
  g_test_add_func ("/recipe/regression-is-linear", test_regression_is_linear);
  return g_test_run ();
}
