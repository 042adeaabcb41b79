/* The exact figures are SciPy's. */

#include "engine/uncertainty.h"

#include <math.h>

#define N 200
#define TRIALS 1000

static double
draw_normal (GRand *generator)
{
  return sqrt (-2 * log (1 - g_rand_double (generator)))
         * cos (2 * G_PI * g_rand_double (generator));
}

static void
test_known_figures (void)
{
  double errors[30] = { 1, 1, 1 };
  double gains[30] = { 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1 };
  TsInterval interval = ts_interval_of_accuracy (errors, NULL, 30, 0);

  g_assert_cmpfloat_with_epsilon (interval.low, 0.743789, 1e-6);
  g_assert_cmpfloat_with_epsilon (interval.high, 0.965400, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_sign_flip_test (gains, NULL, 30), 0.0654297, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_student_get_bound (5), 2.570582, 3e-3);
  g_assert_cmpfloat_with_epsilon (ts_student_get_bound (29), 2.045230, 1e-5);
}

/* The rows of a cluster share most of their luck. The true accuracy is ½ and R² ¾, and two models
 * that are equally good differ by the noise. */
static void
test_coverage (gconstpointer data)
{
  int size = GPOINTER_TO_INT (data);
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);
  double wrong[N], actual[N], squares[N], noise[N], shared = 0;
  int accuracies = 0, r2s = 0, alarms = 0;
  guint32 clusters[N];

  for (int trial = 0; trial < TRIALS; trial++)
    {
      TsInterval accuracy, r2;

      for (int i = 0; i < N; i++)
        {
          shared = i % size == 0 ? draw_normal (generator) : shared;
          clusters[i] = i / size;
          noise[i] = 0.8 * shared + 0.6 * draw_normal (generator);
          wrong[i] = noise[i] > 0;
          actual[i] = sqrt (3) * draw_normal (generator) + noise[i];
          squares[i] = noise[i] * noise[i];
        }
      accuracy = ts_interval_of_accuracy (wrong, clusters, N, 0);
      r2 = ts_interval_of_r2 (actual, squares, 1, clusters, N);
      accuracies += accuracy.low < 0.5 && 0.5 < accuracy.high;
      r2s += r2.low < 0.75 && 0.75 < r2.high;
      alarms += trial % 5 == 0 && ts_sign_flip_test (noise, clusters, N) < 0.05;
    }
  g_test_message ("covered %d and %d of %d; %d false alarms", accuracies, r2s, TRIALS, alarms);
  g_assert_cmpfloat_with_epsilon (accuracies, 0.95 * TRIALS, 0.03 * TRIALS);
  g_assert_cmpfloat_with_epsilon (r2s, 0.95 * TRIALS, 0.035 * TRIALS);
  g_assert_cmpint (alarms, <, 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/uncertainty/known-figures", test_known_figures);
  g_test_add_data_func ("/uncertainty/rows", GINT_TO_POINTER (1), test_coverage);
  g_test_add_data_func ("/uncertainty/groups", GINT_TO_POINTER (5), test_coverage);
  g_test_add_data_func ("/uncertainty/stretches", GINT_TO_POINTER (20), test_coverage);
  return g_test_run ();
}
