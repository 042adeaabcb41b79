#include "analysis/evaluate/cell-rows.h"
#include "analysis/evaluate/consequences.h"
#include "model/calibrate.h"
#include "support/wire.h"

#include <math.h>

static TsEvaluation *
evaluate (const char *table, const char *theta, const char *options, double share)
{
  g_autoptr (TsSnapshot) run = ts_test_wire (table, theta, options);
  g_autoptr (TsModel) calibrated = ts_model_ensure_calibration (run->model, run->dataset);
  g_autoptr (TsModel) model = ts_model_decide (calibrated, &(TsDecision){ .share = share });

  return ts_evaluation_new (model, run->dataset, ts_evaluation_choose_part (run->dataset), NULL);
}

static double
draw_normal (GRand *random)
{
  double radius = sqrt (-2 * log (1 - g_rand_double (random)));

  return radius * cos (2 * G_PI * g_rand_double (random));
}

/* y is x, give or take a tenth of it; and three times that where @rough is 1. */
static char *
simulate (guint32 seed, int n_rows)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GString *table = g_string_new ("x,rough,y\n");

  for (int i = 0; i < n_rows; i++)
    {
      double x = 100 * pow (50, g_rand_double (random));
      int rough = g_rand_double (random) < 0.3;

      g_string_append_printf (table, "%.3f,%d,%.3f\n", x, rough,
                              x * (1 + 0.1 * (1 + 2 * rough) * draw_normal (random)));
    }
  return g_string_free (table, FALSE);
}

static void
test_coverage (void)
{
  const double shares[] = { 0.9, 0.9, 0.5 };

  for (guint32 seed = 0; seed < G_N_ELEMENTS (shares); seed++)
    {
      g_autofree char *table = simulate (seed, 12000);
      g_autoptr (TsEvaluation) evaluation =
          evaluate (table, "[[0, 1, 0]]", "--validation 0.3 --test 0.4", shares[seed]);
      const TsErrorProfile *profile = evaluation->profiles[0];
      double slack = sqrt (shares[seed] * (1 - shares[seed])) / 12;

      g_assert_false (evaluation->model->calibration->uses_test);
      g_assert_cmpfloat_with_epsilon (profile->whole.coverage, shares[seed], 0.7 * slack);
      for (int third = 0; third < TS_N_THIRDS; third++)
        {
          g_assert_cmpuint (profile->thirds[third].rows, ==, 1600);
          g_assert_cmpfloat_with_epsilon (profile->thirds[third].coverage, shares[seed],
                                          1.3 * slack);
        }

      /* The highest third's values are 50 to the power of ⅔, or 13.6, times the lowest's. */
      g_assert_cmpfloat_with_epsilon (profile->thirds[2].width / profile->thirds[0].width, 13.6, 3);
    }
}

static void
test_width_follows_an_input (void)
{
  g_autofree char *table = simulate (7, 8000);
  g_autoptr (TsEvaluation) evaluation =
      evaluate (table, "[[0, 1, 0]]", "--validation 0.3 --test 0.1", 0.9);
  TsInterval smooth = ts_model_bound (evaluation->model, (float[]){ 1000, 0 }, 0, 1000, 0.9);
  TsInterval rough = ts_model_bound (evaluation->model, (float[]){ 1000, 1 }, 0, 1000, 0.9);

  /* Nine in ten normal errors lie within 1.645 deviations. */
  g_assert_cmpfloat_with_epsilon (smooth.high - 1000, 164.5, 45);
  g_assert_cmpfloat_with_epsilon (1000 - rough.low, 3 * 164.5, 3 * 45);
}

static void
test_few_held_out_rows (void)
{
  g_autofree char *table = simulate (1, 100);
  g_autoptr (TsEvaluation) some = evaluate (table, "[[0, 1, 0]]", "--test 0.2", 0.9);
  g_autoptr (TsEvaluation) too_few = evaluate (table, "[[0, 1, 0]]", "--test 0.2", 0.99);
  g_autofree char *caveat = ts_consequences_describe_intervals (some, 0);
  g_autofree char *refusal = ts_consequences_describe_intervals (too_few, 0);

  g_assert_nonnull (strstr (caveat, "no independent check"));
  g_assert_cmpfloat (too_few->profiles[0]->share, ==, 0);
  g_assert_nonnull (strstr (refusal, "needs 99 held-out rows"));
}

static void
test_worst_rows_and_percentages (void)
{
  g_autoptr (TsEvaluation) evaluation =
      evaluate ("x,y\n11.5,10\n150,200\n2,0\n4.5,4.5\n65,50\n", "[[0, 1]]", "--task regress", 0);
  g_autoptr (TsEvaluation) signed_target = evaluate ("x,y\n1,-1.5\n2,2.5\n", "[[0, 1]]", "", 0);
  const TsErrorProfile *profile = evaluation->profiles[0];
  g_autoptr (TsRowList) list = ts_predicted_rows_list (
      evaluation, 0, (TsPredictedRow *) profile->worst->data, profile->worst->len);
  const char *first[] = { "200", "150", "50", "25.0%", "150", "200" };
  const gsize order[] = { 1, 4, 2, 0, 3 };
  gsize n_too_high = 0;

  /* The row whose target is 0 has no percentage; the others have 15, 25, 0 and 30. */
  g_assert_cmpfloat_with_epsilon (profile->median_relative, 0.2, 1e-9);
  g_assert_cmpfloat_with_epsilon (profile->mean_relative, 0.175, 1e-9);
  g_assert_cmpfloat_with_epsilon (profile->bias, 6.3, 1e-9);

  /* Two predictions are too high, by 15% and 30%, and one too low, by 25%. */
  for (int i = 0; i < TS_PERCENT_BINS / 2; i++)
    n_too_high += profile->bins[i];
  g_assert_cmpuint (n_too_high, ==, 2);
  g_assert_true (isnan (signed_target->profiles[0]->median_relative));

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    g_assert_cmpuint (ts_row_set_get (list->rows, i), ==, order[i]);
  g_assert_cmpint (list->n_columns, ==, G_N_ELEMENTS (first));
  for (int column = 0; column < list->n_columns; column++)
    {
      g_autofree char *text = ts_row_list_dup_text (list, 0, column);

      g_assert_cmpstr (text, ==, first[column]);
    }
}

/* The file runs backwards, and has two rows a day whose mean is the day's square. */
static void
test_over_time (void)
{
  g_autoptr (GString) table = g_string_new ("day,x,y\n");
  g_autoptr (TsEvaluation) evaluation = NULL;
  g_autoptr (TsEvaluation) timeless = evaluate ("x,y\n1,1.5\n2,2.5\n3,3.5\n", "[[0, 1]]", "", 0);
  const TsChronicle *chronicle;
  TsPeriod first;

  for (int day = 20; day > 0; day--)
    for (int row = -1; row <= 1; row += 2)
      g_string_append_printf (table, "1970-01-%02d,%d,%.1f\n", day, day * day + 3,
                              day * day + row * 0.5);
  evaluation = evaluate (table->str, "[[0, 1]]", "--ignore day --split-by day --test 0.2", 0);
  chronicle = evaluation->chronicles[0];
  first = g_array_index (chronicle->periods, TsPeriod, 0);

  g_assert_null (timeless->chronicles[0]);
  g_assert_true (chronicle->dated && chronicle->averaged);
  g_assert_cmpuint (chronicle->n_times, ==, 4);
  g_assert_cmpfloat (first.time, ==, 16 * 24 * 3600);
  g_assert_cmpfloat (first.actual, ==, 17 * 17);
  g_assert_cmpfloat (first.last, ==, 16 * 16);
  g_assert_cmpfloat_with_epsilon (chronicle->model_error, 3, 1e-9);
  g_assert_cmpfloat_with_epsilon (chronicle->last_error, (33 + 35 + 37 + 39) / 4.0, 1e-9);
}

static void
test_time_of_day (void)
{
  g_autoptr (TsEvaluation) evaluation =
      evaluate ("day,hour,x,y\n1970-01-01,06:00,1,1.5\n1970-01-01,18:00,2,2.5\n1970-01-02,06:00,3,"
                "4.5\n1970-01-02,18:00,3,3.5\n",
                "[[0, 1]]", "--ignore day,hour", 0);
  TsPeriod third = g_array_index (evaluation->chronicles[0]->periods, TsPeriod, 2);

  g_assert_cmpfloat (third.time, ==, 30 * 3600);
  g_assert_cmpfloat (third.last, ==, 2.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/errors/coverage", test_coverage);
  g_test_add_func ("/errors/width-follows-an-input", test_width_follows_an_input);
  g_test_add_func ("/errors/few-held-out-rows", test_few_held_out_rows);
  g_test_add_func ("/errors/worst-rows-and-percentages", test_worst_rows_and_percentages);
  g_test_add_func ("/errors/over-time", test_over_time);
  g_test_add_func ("/errors/time-of-day", test_time_of_day);
  return g_test_run ();
}
