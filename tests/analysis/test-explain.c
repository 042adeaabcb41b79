#include "analysis/explain/effect.h"
#include "analysis/explain/reasons.h"

#include "support/wire.h"

#define MAX_INPUTS 20

/* Numbers with gaps, a category, and a target in which three columns act together. */
static TsSnapshot *
train (int n_rows, int n_numbers, const char *options)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (GString) table = g_string_new (NULL);
  g_autofree char *path = NULL;

  for (int i = 0; i < n_numbers; i++)
    g_string_append_printf (table, "x%d,", i);
  g_string_append (table, "colour,y\n");
  for (int row = 0; row < n_rows; row++)
    {
      int x[MAX_INPUTS] = { 0 }, colour = g_rand_int_range (random, 0, 3);

      for (int i = 0; i < n_numbers; i++)
        {
          x[i] = g_rand_int_range (random, -50, 51);
          g_string_append_printf (table, i == 1 && row % 9 == 0 ? "," : "%d,", x[i]);
        }
      g_string_append_printf (table, "%s,%s\n", (const char *[]){ "blue", "green", "red" }[colour],
                              x[0] * x[1] * (colour - 1) + 20 * x[2] > 0 ? "yes" : "no");
    }
  path = ts_test_scratch_path ("explained.csv", table->str);
  return ts_test_train (path, options);
}

/* The mean answer when the columns in @set are those of @record, with whole forward passes. */
static double
predict_mean (const TsSnapshot *run, const double *record, guint set)
{
  const TsEncoder *encoder = run->model->encoder;
  g_autofree float *x = g_new (float, run->dataset->n_rows * encoder->n_features);
  g_autofree double *answers = g_new (double, 2 * run->dataset->n_rows);
  double mixed[MAX_INPUTS], sum = 0;

  for (gsize row = 0; row < run->dataset->n_rows; row++)
    {
      ts_dataset_read_record (run->dataset, row, mixed);
      for (int i = 0; i < encoder->n_inputs; i++)
        mixed[i] = set >> i & 1 ? record[i] : mixed[i];
      ts_encoder_encode (encoder, mixed, x + row * encoder->n_features);
    }
  ts_model_predict (run->model, x, run->dataset->n_rows, answers);
  for (gsize row = 0; row < run->dataset->n_rows; row++)
    sum += answers[2 * row + 1];
  return sum / (double) run->dataset->n_rows;
}

/* Shapley's formula, as the books have it. */
static double
work_out (const double *worth, int n, int input)
{
  double sum = 0;

  for (guint set = 0; set < 1U << n; set++)
    if (!(set >> input & 1))
      {
        int size = __builtin_popcount (set);

        sum += tgamma (size + 1) * tgamma (n - size) / tgamma (n + 1)
               * (worth[set | 1U << input] - worth[set]);
      }
  return sum;
}

static void
assert_shapley (const TsSnapshot *run, gsize row, gboolean exact, double tolerance)
{
  int n = run->model->encoder->n_inputs;
  g_autoptr (TsCrowd) crowd = ts_crowd_new_for_dataset (run->dataset);
  g_autofree double *worth = g_new0 (double, 1U << n);
  g_autoptr (TsReasons) reasons = NULL;
  double record[MAX_INPUTS], sum = 0;

  ts_dataset_read_record (run->dataset, row, record);
  for (guint set = 0; set < 1U << n; set++)
    worth[set] = predict_mean (run, record, set);
  reasons = ts_reasons_new (run->model, crowd, record, TS_ANY_ANSWER, NULL, NULL);

  g_assert_cmpint (reasons->exact, ==, exact);
  g_assert_cmpfloat_with_epsilon (reasons->base, worth[0], 1e-9);
  g_assert_cmpfloat_with_epsilon (reasons->prediction, worth[(1U << n) - 1], 1e-9);
  g_assert_cmpfloat (fabs (reasons->reasons[0].effect), >, 5 * tolerance);
  for (int i = 0; i < n; i++)
    {
      g_assert_cmpfloat_with_epsilon (reasons->reasons[i].effect,
                                      work_out (worth, n, reasons->reasons[i].input), tolerance);
      sum += reasons->reasons[i].effect;
    }
  g_assert_cmpfloat_with_epsilon (sum, reasons->prediction - reasons->base, 1e-12);
}

static void
test_exact (void)
{
  g_autoptr (TsSnapshot) run = train (60, 4, "--hidden 6,4 --degree 2 --bins 3 --epochs 60");

  for (gsize row = 0; row < 60; row += 20)
    assert_shapley (run, row, TRUE, 1e-5);
}

/* The wide layer puts all the sets of columns out of reach. */
static void
test_sampled (void)
{
  g_autoptr (TsSnapshot) run = train (300, 7, "--hidden 600 --epochs 15");

  assert_shapley (run, 3, FALSE, 0.01);
}

/* In a sum, a column's share is its weight times its distance from its mean. */
static void
test_many_columns (void)
{
  g_autoptr (GString) table = g_string_new (NULL), theta = g_string_new ("[[5");
  g_autoptr (TsSnapshot) run = NULL;
  g_autoptr (TsCrowd) crowd = NULL;
  g_autoptr (TsReasons) reasons = NULL, again = NULL;
  double record[MAX_INPUTS];

  for (int i = 0; i < MAX_INPUTS; i++)
    {
      g_string_append_printf (table, "x%d,", i);
      g_string_append_printf (theta, ",%d", i);
      record[i] = 4;
    }
  g_string_append (table, "y\n");
  for (int cell = 0; cell < 30 * (MAX_INPUTS + 1); cell++)
    {
      int row = cell / (MAX_INPUTS + 1), column = cell % (MAX_INPUTS + 1);

      g_string_append_printf (table, "%d%c", (row + column) % 5, column < MAX_INPUTS ? ',' : '\n');
    }
  run = ts_test_wire (table->str, g_string_append (theta, "]]")->str, "--task regress");
  crowd = ts_crowd_new_for_dataset (run->dataset);
  reasons = ts_reasons_new (run->model, crowd, record, TS_ANY_ANSWER, NULL, NULL);
  again = ts_reasons_new (run->model, crowd, record, TS_ANY_ANSWER, NULL, NULL);

  g_assert_false (reasons->exact);
  for (int rank = 0; rank < MAX_INPUTS; rank++)
    {
      g_assert_cmpint (reasons->reasons[rank].input, ==, MAX_INPUTS - 1 - rank);
      g_assert_cmpfloat_with_epsilon (reasons->reasons[rank].effect,
                                      (4 - 2) * (MAX_INPUTS - 1 - rank), 1e-4);
      g_assert_cmpfloat (reasons->reasons[rank].effect, ==, again->reasons[rank].effect);
    }
}

static void
test_effects (void)
{
  g_autoptr (TsSnapshot) run = train (200, 3, "--hidden 6 --degree 2 --bins 3 --epochs 30");
  g_autoptr (TsCrowd) crowd = ts_crowd_new_for_dataset (run->dataset);

  for (int input = 0; input < 4; input += 3)
    {
      g_autoptr (TsColumnEffect) effect =
          ts_column_effect_new (run->model, crowd, input, TS_ANY_ANSWER, NULL, NULL);
      double record[MAX_INPUTS], share = 0;

      g_assert_cmpint (effect->n_points, >=, input == 3 ? 3 : 40);
      for (int i = 0; i < effect->n_points; i++)
        {
          record[input] = effect->values[i];
          g_assert_cmpfloat (record[input], ==, round (record[input]));
          g_assert_cmpfloat_with_epsilon (ts_column_effect_get_mean (effect, i, effect->answer),
                                          predict_mean (run, record, 1U << input), 1e-5);
          share += effect->shares[i];
        }
      g_assert_cmpfloat_with_epsilon (share, 1, 0.05);
    }
}

/* From partial_dependence() of scikit-learn 1.9, on an MLPRegressor with these weights. */
static void
test_effect_as_in_scikit_learn (void)
{
  const double values[] = { -1.5, 0.25, 1, 2 },
               means[] = { -0.073709, 2.292032, 3.043871, 3.589248 };
  g_autoptr (TsSnapshot) run = ts_test_wire (
      "a,b,y\n-1.5,0.5,1\n0.25,-2,2\n0.25,1,3\n2,3,4\n1,-0.5,5\n-1.5,2.5,6\n",
      "[[0.5, 2, 1], [-1, -1, 3]], [[1, 4, -3]]", "--task regress --activation sigmoid");
  g_autoptr (TsCrowd) crowd = ts_crowd_new_for_dataset (run->dataset);
  g_autoptr (TsColumnEffect) effect = ts_column_effect_new (run->model, crowd, 0, 0, NULL, NULL);

  g_assert_cmpint (effect->n_points, ==, G_N_ELEMENTS (values));
  for (int i = 0; i < (int) G_N_ELEMENTS (values); i++)
    {
      g_assert_cmpfloat (effect->values[i], ==, values[i]);
      g_assert_cmpfloat_with_epsilon (ts_column_effect_get_mean (effect, i, 0), means[i], 1e-5);
    }
}

/* A year of days, of which the points keep to one day of the week. */
static void
test_dates (void)
{
  g_autoptr (GString) table = g_string_new ("day,y\n");
  g_autofree char *path = NULL;
  g_autoptr (TsSnapshot) run = NULL;
  g_autoptr (TsCrowd) crowd = NULL;
  g_autoptr (TsColumnEffect) effect = NULL;

  for (int i = 0; i < 12 * 28; i++)
    g_string_append_printf (table, "2023-%02d-%02d,%d.5\n", 1 + i / 28, 1 + i % 28, i);
  path = ts_test_scratch_path ("days.csv", table->str);
  run = ts_test_train (path, "--hidden 3 --epochs 2");
  crowd = ts_crowd_new_for_dataset (run->dataset);
  effect = ts_column_effect_new (run->model, crowd, 0, TS_ANY_ANSWER, NULL, NULL);

  g_assert_cmpint (effect->n_points, >, 45);
  for (int i = 1; i < effect->n_points; i++)
    g_assert_cmpfloat (effect->values[i] - effect->values[i - 1], ==, 7 * 24 * 3600);
}

/* The sample of a sorted file, and its first rows, come from all over it. */
static void
test_large_crowd (void)
{
  g_autoptr (GString) table = g_string_new ("x,y\n");
  g_autoptr (TsSnapshot) run = NULL;
  g_autoptr (TsCrowd) crowd = NULL;
  g_autoptr (TsJob) job = ts_job_new ();
  double sum = 0;

  for (int i = 0; i < 50000; i++)
    g_string_append_printf (table, "%d.5,%d\n", i / 500, i % 7);
  run = ts_test_wire (table->str, "[[0, 1]]", "--task regress");
  crowd = ts_crowd_new_for_dataset (run->dataset);
  g_assert_cmpuint (crowd->n_rows, ==, 20000);
  for (int i = 0; i < 1000; i++)
    sum += crowd->records[i];
  g_assert_cmpfloat_with_epsilon (sum / 1000, 50, 3);

  ts_job_cancel (job);
  g_assert_null (ts_reasons_new (run->model, crowd, &sum, 0, job, NULL));
  g_assert_null (ts_column_effect_new (run->model, crowd, 0, 0, job, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reasons/exact", test_exact);
  g_test_add_func ("/reasons/sampled", test_sampled);
  g_test_add_func ("/reasons/many-columns", test_many_columns);
  g_test_add_func ("/effect/numbers-and-categories", test_effects);
  g_test_add_func ("/effect/dates", test_dates);
  g_test_add_func ("/crowd/large", test_large_crowd);
  g_test_add_func ("/effect/as-in-scikit-learn", test_effect_as_in_scikit_learn);
  return g_test_run ();
}
