/* Every case is a real run, and every cure is tried. */

#include "analysis/advice/advice.h"
#include "model/score.h"
#include "run/prepare.h"
#include "settings/recipe.h"
#include "support/support.h"
#include "table/samples.h"

#define OVERFIT                                                                                    \
  "--noise 0.8 --rows 120 --hidden 32,32 --activation relu --validation 0.4 --test 0 --patience "  \
  "0 "                                                                                             \
  "--lambda 0 --decay 0 --dropout 0 --rate 0.02 --schedule constant --epochs 600"

typedef struct
{
  const char *name;
  const char *data;
  const char *options;
  TsTrouble trouble;
  const char *cure;
} Case;

static const Case cases[] = {
  { "steep", "sample:plane", "--recipe batch-descent --rate 30", TS_TROUBLE_DIVERGING,
    "Lower the Rate" },
  { "large-inputs", "sample:auto-mpg", "--recipe batch-descent --rate 0.1", TS_TROUBLE_DIVERGING,
    "Scale the Inputs" },
  { "both", "sample:auto-mpg", "--recipe batch-descent", TS_TROUBLE_DIVERGING,
    "Scale and Lower the Rate" },
  { "zeros", "sample:circles", "--recipe accumulated-bp --init zeros --epochs 2000",
    TS_TROUBLE_SAME_UNITS, "Start at Random" },
  { "dead", "sample:spiral", "--activation relu --optimizer adam --rate 1", TS_TROUBLE_DEAD_UNITS,
    "Lower the Rate" },
  { "saturated", "sample:wine", "--recipe accumulated-bp --epochs 1000", TS_TROUBLE_SATURATED_UNITS,
    "Scale the Inputs" },
  { "wide-start", "sample:circles", "--recipe accumulated-bp --epsilon 100 --epochs 2000",
    TS_TROUBLE_SATURATED_UNITS, "Start with Small Weights" },
  { "vanishing", "sample:circles",
    "--recipe accumulated-bp --hidden 5x6 --init xavier --epochs 1000", TS_TROUBLE_VANISHING,
    "Use ReLU and He Weights" },
  { "exploding", "sample:plane",
    "--recipe accumulated-bp --hidden 6x8 --activation relu --epsilon 3 --rate 0.05 --epochs 500",
    TS_TROUBLE_EXPLODING, "Start with Small Weights" },
  { "perceptron", "sample:xor", "--recipe perceptron", TS_TROUBLE_LINEAR,
    "Add a Layer and Use BP" },
  { "logistic", "sample:circles", "--recipe batch-descent", TS_TROUBLE_LINEAR,
    "Add a Hidden Layer" },
  { "no-layer", "sample:spiral", "--hidden 0", TS_TROUBLE_LINEAR, "Add a Hidden Layer" },
  { "flat-regression", "sample:waves", "--hidden 0", TS_TROUBLE_LINEAR, "Add a Hidden Layer" },
  { "linear-layers", "sample:circles", "--activation linear", TS_TROUBLE_LINEAR,
    "Use a Curved Activation" },
  { "crushed", "sample:iris", "--activation tanh --lambda 1000", TS_TROUBLE_GUESSING,
    "Lower the Penalty" },
  { "creeping", "sample:spiral", "--rate 0.00002", TS_TROUBLE_STALLED, "Raise the Rate" },
  { "narrow", "sample:spiral", "--hidden 2", TS_TROUBLE_STALLED, "Use Automatic Settings" },
  { "short", "sample:spiral", "--epochs 12", TS_TROUBLE_STALLED, "Train Longer" },
};

static double
measure_error (const TsSnapshot *snapshot)
{
  g_autoptr (TsScore) score =
      ts_score_new (snapshot->model, snapshot->dataset, TS_PART_TRAIN, NULL);

  return ts_score_get_error (score);
}

/* As the window does: the run goes on where it can. */
static TsSnapshot *
take_cure (const TsSnapshot *snapshot, const TsAdvice *advice)
{
  TsOptions options = { .settings = advice->settings };
  g_autoptr (TsTraining) training = NULL;

  g_assert_true (ts_recipe_resolve (&options.settings, snapshot->dataset->data, NULL));
  if (advice->restart
      || ts_settings_compare (&options.settings, &snapshot->model->settings) > TS_EFFECT_LIVE)
    training = ts_training_prepare (snapshot->dataset->data, &options, NULL, NULL);
  else
    {
      training = ts_training_new_resumed (snapshot, NULL);
      if (advice->from_best)
        ts_training_rewind (training, snapshot->best);
      ts_training_apply_settings (training, &options.settings);
    }
  ts_training_finish (training, NULL);
  return ts_training_take_snapshot (training, FALSE);
}

static void
assert_no_advice (const TsSnapshot *snapshot)
{
  g_autofree TsAdvice *advice = ts_advice_new (snapshot);

  if (advice != NULL)
    g_error ("At epoch %ld: %s", (long) snapshot->epoch, advice->sentence);
}

static void
test_trouble (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (TsSnapshot) ill = ts_test_train (c->data, c->options);
  g_autofree TsAdvice *advice = ts_advice_new (ill);
  g_autoptr (TsSnapshot) cured = NULL;

  g_assert_nonnull (advice);
  g_assert_cmpstr (advice->cure, ==, c->cure);
  g_assert_cmpint (advice->trouble, ==, c->trouble);

  cured = take_cure (ill, advice);
  g_assert_false (measure_error (cured) >= measure_error (ill) / 2);
  assert_no_advice (cured);
}

static double
get_last_validation (const TsSnapshot *snapshot)
{
  return ts_history_find (snapshot->history, G_MAXINT64)->validation;
}

static void
test_overfitting (void)
{
  g_autoptr (TsSnapshot) ill = ts_test_train ("sample:moons", OVERFIT);
  g_autofree TsAdvice *advice = ts_advice_new (ill);
  g_autoptr (TsSnapshot) cured = NULL;

  g_assert_nonnull (advice);
  g_assert_cmpint (advice->trouble, ==, TS_TROUBLE_OVERFITTING);

  cured = take_cure (ill, advice);
  g_assert_cmpint (ts_history_get_last_change (cured->history), ==, ill->best->state.epoch);
  g_assert_cmpfloat (get_last_validation (cured), <, get_last_validation (ill) / 2);
  assert_no_advice (cured);
}

static double
measure_test_loss (const TsSnapshot *snapshot)
{
  g_autoptr (TsScore) score = ts_score_new (snapshot->model, snapshot->dataset, TS_PART_TEST, NULL);

  return score->loss;
}

static void
test_overfitting_unwatched (void)
{
  g_autoptr (TsSnapshot) ill = ts_test_train ("sample:moons", OVERFIT " --validation 0 --test 0.4");
  g_autofree TsAdvice *advice = ts_advice_new (ill);
  g_autoptr (TsSnapshot) cured = NULL;

  g_assert_nonnull (advice);
  g_assert_cmpint (advice->trouble, ==, TS_TROUBLE_OVERFITTING);

  cured = take_cure (ill, advice);
  g_assert_cmpfloat (measure_test_loss (cured), <, measure_test_loss (ill) / 2);
  assert_no_advice (cured);
}

/* No setting helps where the inputs say nothing. */
static void
test_nothing_to_learn (void)
{
  g_autoptr (GString) text = g_string_new ("x,y\n");
  g_autofree char *path = NULL;
  g_autoptr (TsSnapshot) snapshot = NULL;
  g_autofree TsAdvice *advice = NULL;

  for (int row = 0; row < 300; row++)
    g_string_append_printf (text, "%d,%s\n", row % 3, row % 5 == 0 ? "rare" : "common");
  path = ts_test_scratch_path ("noise.csv", text->str);
  snapshot = ts_test_train (path, "");
  advice = ts_advice_new (snapshot);

  g_assert_nonnull (advice);
  g_assert_cmpint (advice->trouble, ==, TS_TROUBLE_GUESSING);
  g_assert_null (advice->cure);
}

/* Looks now and then along the way too. */
static void
assert_healthy (const char *data, const char *options)
{
  g_autoptr (TsTraining) training = ts_test_prepare (data, options);
  gboolean running = TRUE;

  g_test_message ("%s %s", data, options);
  for (gint64 epoch = 1; running; epoch += 1 + epoch / 3)
    {
      g_autoptr (TsSnapshot) snapshot = NULL;

      while (running && ts_training_get_epoch (training) < epoch)
        running = ts_training_advance (training, epoch);
      snapshot = ts_training_take_snapshot (training, running);
      assert_no_advice (snapshot);
    }
}

static void
test_healthy_runs (void)
{
  for (int i = 0; ts_sample_get (i) != NULL; i++)
    {
      g_autofree char *data = g_strconcat ("sample:", ts_sample_get (i)->name, NULL);

      assert_healthy (data, "");
    }
  assert_healthy ("sample:and", "--recipe perceptron");
  assert_healthy ("sample:or", "--recipe batch-descent");
  assert_healthy ("sample:xor", "--recipe standard-bp");
  assert_healthy ("sample:xor", "--recipe accumulated-bp");
  assert_healthy ("sample:breast-cancer", "--hidden 0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/advice/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_trouble);
    }
  g_test_add_func ("/advice/overfitting", test_overfitting);
  g_test_add_func ("/advice/overfitting-unwatched", test_overfitting_unwatched);
  g_test_add_func ("/advice/nothing-to-learn", test_nothing_to_learn);
  g_test_add_func ("/advice/healthy-runs", test_healthy_runs);
  return g_test_run ();
}
