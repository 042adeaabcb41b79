#include "analysis/evaluate/importance.h"

#include "support/wire.h"

#define ROWS 6000

/* a, b and noise are ±1, in every combination with the three colours. */
static TsSnapshot *
wire (double (*target) (int a, int b, int colour), const char *theta, const char *options)
{
  const char *colours[] = { "blue", "green", "red" };
  g_autoptr (GString) table = g_string_new ("a,b,noise,colour,y\n");

  for (int i = 0; i < ROWS; i++)
    {
      int a = i & 1 ? 1 : -1, b = i & 2 ? 1 : -1;

      g_string_append_printf (table, "%d,%d,%d,%s,%g\n", a, b, i & 4 ? 1 : -1, colours[i % 3],
                              target (a, b, i % 3));
    }
  return ts_test_wire (table->str, theta, options);
}

static void
assert_losses (const TsSnapshot *run, const double *expected, double tolerance)
{
  g_autoptr (TsImportance) importance =
      ts_importance_new (run->model, run->dataset, TS_PART_TRAIN, NULL, NULL);

  g_assert_true (importance->sampled);
  for (int rank = 0; rank < 4; rank++)
    {
      TsReliance reliance = importance->inputs[rank];

      g_assert_cmpfloat_with_epsilon (reliance.score, expected[reliance.input],
                                      expected[reliance.input] > 0 ? tolerance : 1e-9);
      g_assert_true (rank == 0 || importance->inputs[rank - 1].rise >= reliance.rise);
    }
}

static double
weigh (int a, int b, int colour)
{
  return 2 * a + b;
}

/* Shuffling a term adds twice its share of the variance to the error. */
static void
test_linear (void)
{
  g_autoptr (TsSnapshot) run = wire (weigh, "[[0, 2, 1, 0, 0, 0, 0]]", "--task regress");

  assert_losses (run, (double[]){ 2 * 4.0 / 5, 2 * 1.0 / 5, 0, 0 }, 0.05);
}

/* The loss is half the squared error, to which shuffling a term adds twice its variance. */
static void
test_rise_in_loss (void)
{
  g_autoptr (TsSnapshot) run = wire (weigh, "[[0, 2, 1, 0, 0, 0, 0]]", "--task regress");
  g_autoptr (TsImportance) importance =
      ts_importance_new (run->model, run->dataset, TS_PART_TRAIN, NULL, NULL);

  g_assert_cmpfloat_with_epsilon (importance->loss, 0, 1e-9);
  g_assert_cmpfloat_with_epsilon (importance->inputs[0].rise, 4, 0.05);
  g_assert_cmpfloat_with_epsilon (importance->inputs[1].rise, 1, 0.02);
  g_assert_cmpfloat_with_epsilon (importance->inputs[2].rise, 0, 1e-9);

  /* Each of 5,000 rows adds 0 or 8, as a coin falls. */
  g_assert_cmpfloat_with_epsilon (importance->inputs[0].deviation, 4 / sqrt (5000), 0.03);
}

static double
is_green (int a, int b, int colour)
{
  return colour == 1;
}

/* A shuffled colour changes the answer in 2 · ⅓ · ⅔ of the rows. */
static void
test_category_moves_whole (void)
{
  g_autoptr (TsSnapshot) run = wire (is_green, "[[0, 0, 0, 0, -1, 1, -1]]", "");

  assert_losses (run, (double[]){ 0, 0, 0, 4.0 / 9 }, 0.02);
}

static double
have_same_sign (int a, int b, int colour)
{
  return a == b;
}

/* Only the derived a·b has a weight. */
static void
test_derived_inputs_follow (void)
{
  g_autoptr (TsSnapshot) run =
      wire (have_same_sign, "[[0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]]", "--degree 2");

  assert_losses (run, (double[]){ 0.5, 0.5, 0, 0 }, 0.02);
}

static void
test_repeatable_and_cancellable (void)
{
  g_autoptr (TsSnapshot) run = ts_test_train ("sample:iris", "--hidden 5,3 --epochs 30");
  g_autoptr (TsImportance) first =
      ts_importance_new (run->model, run->dataset, TS_PART_TEST, NULL, NULL);
  g_autoptr (TsImportance) second =
      ts_importance_new (run->model, run->dataset, TS_PART_TEST, NULL, NULL);
  g_autoptr (TsJob) job = ts_job_new ();
  g_autoptr (GError) error = NULL;

  for (int rank = 0; rank < 4; rank++)
    g_assert_cmpfloat (first->inputs[rank].rise, ==, second->inputs[rank].rise);

  ts_job_cancel (job);
  g_assert_null (ts_importance_new (run->model, run->dataset, TS_PART_TEST, job, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/importance/linear", test_linear);
  g_test_add_func ("/importance/rise-in-loss", test_rise_in_loss);
  g_test_add_func ("/importance/category-moves-whole", test_category_moves_whole);
  g_test_add_func ("/importance/derived-inputs-follow", test_derived_inputs_follow);
  g_test_add_func ("/importance/repeatable-and-cancellable", test_repeatable_and_cancellable);
  return g_test_run ();
}
