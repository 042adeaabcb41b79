#include "support/support.h"

#include <math.h>

/* The true log-odds of "yes" are x. With @flipped, the last fifth says the opposite. */
static char *
write_table (const char *name, gboolean flipped)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) table = g_string_new ("x,y\n");

  for (int i = 0; i < 5000; i++)
    {
      double x = g_rand_double_range (random, -4, 4);
      gboolean yes = g_rand_double (random) < 1 / (1 + exp (-x));

      g_string_append_printf (table, "%.5f,%s\n", x, yes != (flipped && i >= 4000) ? "yes" : "no");
    }
  return ts_test_scratch_path (name, table->str);
}

/* A network that is twice too sure of itself, tested on the last fifth. */
static char *
save_model (const char *data, const char *options)
{
  g_autofree char *thetas = ts_test_scratch_path ("sure.json", "{\"thetas\": [[[0, 2]]]}");
  char *model = ts_test_scratch_path ("sure.theta", NULL);

  json_decref (ts_test_run_cli_json ("train %s --recipe batch-descent --epochs 0 --thetas %s "
                                     "--split time --test 0.2 --validation 0.6 %s -o %s --json",
                                     data, thetas, options, model));
  return model;
}

static double
evaluate (const char *model, const char *data, const char *options, const char *key)
{
  g_autoptr (json_t) json = ts_test_run_cli_json ("evaluate %s %s %s --json", model, data, options);

  return ts_test_json_number (json, key);
}

static void
test_costs_choose_without_test_rows (void)
{
  g_autofree char *data = write_table ("true.csv", FALSE);
  g_autofree char *other = write_table ("flipped.csv", TRUE);
  g_autofree char *model = save_model (data, "--costs 5,1");
  double threshold = evaluate (model, data, "", "decision.threshold");

  /* The true odds of 1 to 5 are what this network calls 1 to 25. */
  g_assert_cmpfloat_with_epsilon (threshold, 1.0 / 26, 0.015);
  g_assert_cmpfloat (evaluate (model, data, "", "decision.cost"), <,
                     0.8 * evaluate (model, data, "--threshold 0.5", "decision.cost"));

  g_free (save_model (other, "--costs 5,1"));
  g_assert_cmpfloat (evaluate (model, other, "", "decision.threshold"), ==, threshold);
  g_assert_cmpfloat (evaluate (model, other, "", "test.accuracy"), <, 0.5);
}

static void
test_threshold_is_saved_and_overruled (void)
{
  g_autofree char *data = write_table ("true.csv", FALSE);
  g_autofree char *model = save_model (data, "--threshold 0.9");

  /* The network gives these 0.12, 0.5, 0.88 and 0.98. */
  g_autofree char *rows = ts_test_scratch_path ("rows.csv", "x,y\n-1,no\n0,yes\n1,no\n2,yes\n");
  g_autofree char *header = ts_test_scratch_path ("sure.h", NULL);
  g_auto (TsTestResult) exported = ts_test_run_cli ("export %s --format c -o %s", model, header);
  g_auto (TsTestResult) predicted =
      ts_test_run_cli ("predict %s %s --probabilities no", model, rows);
  g_auto (TsTestResult) report =
      ts_test_run_cli ("evaluate %s %s --threshold 0.5 --costs 5,2", model, rows);
  g_autofree char *text = ts_test_read_file (header);

  g_assert_cmpint (exported.status, ==, 0);
  g_assert_nonnull (strstr (text, "_threshold 0.9\n"));
  g_assert_cmpstr (predicted.out, ==, "prediction\nno\nno\nno\nyes\n");
  g_assert_cmpfloat (evaluate (model, rows, "", "decision.recall"), ==, 0.5);
  g_assert_cmpfloat (evaluate (model, rows, "--threshold 0.1", "confusion.0.1"), ==, 2);
  g_assert_nonnull (
      strstr (report.out, "finds 2 of the 2 “yes” (recall 1.000), with 1 false alarm"));
  g_assert_nonnull (strstr (report.out, "A row costs 0.5 on average"));
}

static void
test_onnx_states_the_threshold (void)
{
  /* The key and the value of an entry of the metadata, each after its field's tag and its length.
   */
  static const char entry[] = "\x0a\x09threshold\x12\x04"
                              "0.25";
  g_autofree char *data = write_table ("true.csv", FALSE);
  g_autofree char *model = save_model (data, "");
  g_autofree char *path = ts_test_scratch_path ("sure.onnx", NULL);
  g_auto (TsTestResult) result = ts_test_run_cli ("export %s --threshold 0.25 -o %s", model, path);
  g_autofree char *bytes = NULL;
  gboolean found = FALSE;
  gsize size;

  g_assert_cmpint (result.status, ==, 0);
  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  for (gsize i = 0; i < size; i++)
    found |= g_str_has_prefix (bytes + i, entry);
  g_assert_true (found);
}

static void
test_damaged_files (void)
{
  static const char *const cases[][2] = {
    { "decision", "{\"threshold\": 2}" },
    { "decision", "{\"costs\": [5]}" },
    { "decision", "{\"interval\": 0.9}" },
    { "calibration", "{\"rows\": 10, \"slope\": 0}" },
  };
  g_autofree char *data = write_table ("true.csv", FALSE);
  g_autofree char *model = save_model (data, "");
  g_autofree char *path = ts_test_scratch_path ("damaged.theta", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (json_t) json = json_load_file (model, 0, NULL);
      g_auto (TsTestResult) result = { 0 };

      json_object_set_new (json, cases[i][0], json_loads (cases[i][1], 0, NULL));
      g_assert_cmpint (json_dump_file (json, path, 0), ==, 0);
      result = ts_test_run_cli ("evaluate %s %s", path, data);
      g_assert_cmpint (result.status, ==, 1);
      g_assert_nonnull (strstr (result.err, cases[i][0]));
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "moons", "--threshold 1.5", "from 0 to 1" },
    { "moons", "--threshold nan", "from 0 to 1" },
    { "moons", "--costs 5", "such as 5,1" },
    { "moons", "--costs 0,1", "such as 5,1" },
    { "moons", "--interval 0.9", "predicts a number" },
    { "iris", "--threshold 0.2", "two classes" },
    { "auto-mpg", "--costs 5,1", "two classes" },
    { "auto-mpg", "--interval 90", "such as 0.9" },
  };
  g_autofree char *model = ts_test_scratch_path ("refusing.theta", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (json_t) trained =
          i > 0 && g_str_equal (cases[i][0], cases[i - 1][0])
              ? NULL
              : ts_test_run_cli_json ("train sample:%s --candidate 0 --epochs 0 -o %s --json",
                                      cases[i][0], model);
      g_auto (TsTestResult) result =
          ts_test_run_cli ("evaluate %s sample:%s %s", model, cases[i][0], cases[i][1]);

      g_assert_cmpint (result.status, ==, 2);
      g_assert_nonnull (strstr (result.err, cases[i][2]));
    }
}

static void
test_regression (void)
{
  g_autofree char *data = ts_test_data_path ("pitfalls/year-month-day.csv");
  g_autofree char *model = ts_test_scratch_path ("days.theta", NULL);
  g_autofree char *picture = ts_test_scratch_path ("days.svg", NULL);
  g_autoptr (json_t) trained = ts_test_run_cli_json (
      "train %s --candidate 0 --hidden 3 --epochs 3 -o %s --json", data, model);
  const char *views[] = { "residuals", "fit", "time", "intervals", "percentage", "gain" };

  g_assert_cmpfloat_with_epsilon (
      evaluate (model, data, "--interval 0.8", "errors.0.intervals.coverage"), 0.8, 0.08);
  g_assert_cmpfloat (evaluate (model, data, "", "errors.0.over_time.last_time_mae"), >, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_auto (TsTestResult) result =
          ts_test_run_cli ("plot %s %s --view %s -o %s", model, data, views[i], picture);

      g_assert_cmpint (result.status, ==, i < 4 ? 0 : 2);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decision/costs-choose-without-test-rows", test_costs_choose_without_test_rows);
  g_test_add_func ("/decision/threshold-is-saved-and-overruled",
                   test_threshold_is_saved_and_overruled);
  g_test_add_func ("/decision/onnx-states-the-threshold", test_onnx_states_the_threshold);
  g_test_add_func ("/decision/damaged-files", test_damaged_files);
  g_test_add_func ("/decision/refusals", test_refusals);
  g_test_add_func ("/decision/regression", test_regression);
  return g_test_run ();
}
