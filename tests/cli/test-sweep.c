/* Sweeps of a straight line, against least squares worked out here. */

#include "support/support.h"

#include <math.h>

#define N_ROWS 12
#define LINE "--recipe batch-descent --optimizer lbfgs --epochs 200 --precision 0"

typedef struct
{
  double x[N_ROWS], y[N_ROWS];
} Rows;

static char *
write_parabola (Rows *rows, const char *name, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) csv = g_string_new ("x,y\n");

  for (int i = 0; i < N_ROWS; i++)
    {
      rows->x[i] = g_rand_int_range (rand, -200, 200) / 100.0;
      rows->y[i] =
          round (100 * rows->x[i] * (1 + rows->x[i]) + g_rand_int_range (rand, -20, 20)) / 100;
      g_string_append_printf (csv, "%.2f,%.2f\n", rows->x[i], rows->y[i]);
    }
  return ts_test_scratch_path (name, csv->str);
}

/* Fits the first @n of @fitted, with λ on the slope, and measures the first @n_scored of @scored.
 */
static double
get_ridge_loss (const Rows *fitted, int n, double lambda, const Rows *scored, int n_scored)
{
  double mean_x = 0, mean_y = 0, xx = lambda, xy = 0, sum = 0;

  for (int i = 0; i < n; i++)
    {
      mean_x += fitted->x[i] / n;
      mean_y += fitted->y[i] / n;
    }
  for (int i = 0; i < n; i++)
    {
      xx += pow (fitted->x[i] - mean_x, 2);
      xy += (fitted->x[i] - mean_x) * (fitted->y[i] - mean_y);
    }
  for (int i = 0; i < n_scored; i++)
    sum += pow (mean_y + xy / xx * (scored->x[i] - mean_x) - scored->y[i], 2);
  return sum / (2 * n_scored);
}

static void
assert_point (const json_t *result, gsize index, double value, double train, double validation)
{
  const json_t *point = json_array_get (json_object_get (result, "points"), index);

  g_assert_cmpfloat (ts_test_json_number (point, "value"), ==, value);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (point, "train"), train, 1e-3 * (1 + train));
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (point, "validation"), validation,
                                  1e-3 * (1 + validation));
}

static void
assert_says (const json_t *result, const char *words)
{
  const char *text = json_string_value (json_object_get (result, "text"));

  if (strstr (text, words) == NULL)
    g_error ("“%s” lacks “%s”", text, words);
}

static void
test_least_squares (void)
{
  Rows train, held;
  g_autofree char *path = write_parabola (&train, "train.csv", 1);
  g_autofree char *held_path = write_parabola (&held, "held.csv", 2);
  g_autofree char *data =
      g_strdup_printf ("'%s' --validation-data '%s' " LINE " --json", path, held_path);
  g_autoptr (json_t) rows = ts_test_run_cli_json ("sweep %s --over rows", data);
  g_autoptr (json_t) lambdas =
      ts_test_run_cli_json ("sweep %s --over lambda --values 0,5,50", data);
  g_autoptr (json_t) degrees = ts_test_run_cli_json ("sweep %s --over degree --values 1,2", data);
  g_autoptr (json_t) wild =
      ts_test_run_cli_json ("sweep %s --degree 7 --over rows --values 2,4", data);
  g_autoptr (json_t) run = ts_test_run_cli_json ("train %s --training-rows 5", data);

  g_assert_cmpuint (json_array_size (json_object_get (rows, "points")), ==, N_ROWS);
  for (int n = 2; n <= N_ROWS; n++)
    assert_point (rows, n - 1, n, get_ridge_loss (&train, n, 0, &train, n),
                  get_ridge_loss (&train, n, 0, &held, N_ROWS));
  for (int i = 0; i < 3; i++)
    {
      double lambda = (const double[]){ 0, 5, 50 }[i];

      assert_point (lambdas, i, lambda, get_ridge_loss (&train, N_ROWS, lambda, &train, N_ROWS),
                    get_ridge_loss (&train, N_ROWS, lambda, &held, N_ROWS));
    }
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (run, "cost"),
                                  get_ridge_loss (&train, 5, 0, &train, 5), 1e-4);

  assert_says (rows, "High bias");
  assert_says (wild, "High variance");
  assert_says (degrees, "lowest with Degree 2. With Degree 1 both losses are high");
}

/* The figures of exercise 5 in Andrew Ng's course. */
static void
test_published_figures (void)
{
  const char *folder = g_getenv ("THETASCOPE_FORMATS");
  g_autoptr (json_t) result = NULL;

  if (folder == NULL)
    {
      g_test_skip ("THETASCOPE_FORMATS is not set");
      return;
    }
  result = ts_test_run_cli_json ("sweep '%s/ex5data1.mat' " LINE " --over rows --json", folder);
  assert_point (result, 2, 3, 3.286595, 45.010231);
  assert_point (result, 11, 12, 22.373906, 29.433818);
}

static void
test_holds_rows_out (void)
{
  g_autofree char *picture = ts_test_scratch_path ("sweep.svg", NULL);
  g_autoptr (json_t) result = ts_test_run_cli_json (
      "sweep sample:iris --recipe accumulated-bp --epochs 20 --over optimizer --json -o '%s'",
      picture);
  g_autofree char *svg = ts_test_read_file (picture);
  const json_t *first = json_array_get (json_object_get (result, "points"), 0);

  g_assert_cmpstr (json_string_value (json_object_get (first, "value")), ==, "descent");
  g_assert_cmpfloat (ts_test_json_number (first, "validation"), >, 0);
  assert_says (result, "held out");
  g_assert_nonnull (strstr (svg, "<svg"));
}

static void
test_wrong_usage (void)
{
  static const char *const wrong[][2] = {
    { "", "over rows or over a setting" },
    { "--over colour", "over rows or over a setting" },
    { "--over rows --values 5,1000", "from 1 to 120" },
    { "--over rows --values 0", "from 1 to 120" },
    { "--over rate --values 1,fast", "“fast”" },
    { "--over momentum", "does nothing" },
    { "--over rate --validation 0", "Hold more rows out" },
    { "--over rate -o sweep.txt", ".png" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_auto (TsTestResult) result =
          ts_test_run_cli ("sweep sample:iris --recipe accumulated-bp %s", wrong[i][0]);

      g_assert_cmpint (result.status, ==, 2);
      g_assert_nonnull (strstr (result.err, wrong[i][1]));
    }
}

static void
test_plots (void)
{
  static const char *const views[] = { "gradients", "surface", "surface --weights 1:1:1,2:1:0",
                                       "rate" };
  g_autofree char *model = ts_test_scratch_path ("xor.theta", NULL);
  g_autofree char *picture = ts_test_scratch_path ("view.svg", NULL);
  g_autofree char *other = ts_test_scratch_path ("other.csv", "x1,x2,xor\n0,0,0\n0,1,1\n1,0,1\n");
  g_autoptr (json_t) trained = ts_test_run_cli_json (
      "train sample:xor --recipe standard-bp --epochs 50 --json -o '%s'", model);
  g_auto (TsTestResult) outside = ts_test_run_cli (
      "plot '%s' sample:xor --view surface --weights 1:6:1,1:1:1 -o '%s'", model, picture);
  g_auto (TsTestResult) foreign =
      ts_test_run_cli ("plot '%s' '%s' --view gradients -o '%s'", model, other, picture);

  g_assert_cmpint (outside.status, ==, 2);
  g_assert_cmpint (foreign.status, ==, 2);
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_auto (TsTestResult) result =
          ts_test_run_cli ("plot '%s' sample:xor --view %s -o '%s'", model, views[i], picture);
      g_autofree char *svg = ts_test_read_file (picture);

      g_assert_cmpint (result.status, ==, 0);
      g_assert_nonnull (strstr (svg, "stroke"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sweep/least-squares", test_least_squares);
  g_test_add_func ("/sweep/published-figures", test_published_figures);
  g_test_add_func ("/sweep/holds-rows-out", test_holds_rows_out);
  g_test_add_func ("/sweep/wrong-usage", test_wrong_usage);
  g_test_add_func ("/plot/training-views", test_plots);
  return g_test_run ();
}
