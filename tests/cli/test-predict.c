#include "support/support.h"

static char *
train (const char *name)
{
  g_autofree char *data = ts_test_data_path (name);
  char *model = ts_test_scratch_path ("model.theta", NULL);
  g_auto (TsTestResult) result = ts_test_run_cli ("train '%s' -o '%s'", data, model);

  g_assert_cmpint (result.status, ==, 0);
  return model;
}

static void
assert_predicts (const char *training, const char *name, const char *pattern)
{
  g_autofree char *model = train (training);
  g_autofree char *data = ts_test_data_path (name);
  g_auto (TsTestResult) result = ts_test_run_cli ("predict '%s' '%s'", model, data);

  g_assert_cmpint (result.status, ==, 0);
  g_assert_true (g_pattern_match_simple (pattern, result.out));
}

static void
test_columns_by_name (void)
{
  assert_predicts ("faults/04_bom_train.csv", "faults/04_bom_predict.csv",
                   "prediction,p_a,p_b\na,*\nb,*\n");
  assert_predicts ("faults/08_order_train.csv", "faults/08_order_predict.csv",
                   "prediction,p_high,p_low\nlow,*\nhigh,*\n");
}

static void
test_keep_and_warn (void)
{
  g_autofree char *model = train ("faults/07_na_category.csv");
  g_autofree char *data = ts_test_scratch_path ("new.csv", "编号,region,x\n01,Mars,1\n02,Mars,2\n");
  g_auto (TsTestResult) result = ts_test_run_cli ("predict '%s' '%s' --keep 编号", model, data);

  g_assert_cmpint (result.status, ==, 0);
  g_assert_true (g_pattern_match_simple ("编号,prediction*\n01,*\n02,*\n", result.out));
  g_assert_nonnull (strstr (result.err, "Mars"));
}

static void
test_never_over_an_input (void)
{
  g_autofree char *model = train ("faults/04_bom_train.csv");
  g_autofree char *data = ts_test_scratch_path ("input.csv", "x\n1\n");
  g_auto (TsTestResult) on_data = ts_test_run_cli ("predict '%s' '%s' -o '%s'", model, data, data);
  g_auto (TsTestResult) on_model =
      ts_test_run_cli ("predict '%s' '%s' -o '%s'", model, data, model);
  g_auto (TsTestResult) after = ts_test_run_cli ("predict '%s' '%s' --keep x", model, data);

  g_assert_cmpint (on_data.status, ==, 2);
  g_assert_cmpint (on_model.status, ==, 2);
  g_assert_true (g_str_has_prefix (after.out, "x,prediction,p_a,p_b\n1,a,"));
}

static void
test_interrupt_on_idle_pipe (void)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "thetascope-cli", NULL);
  g_autofree char *model = train ("faults/04_bom_train.csv");
  g_autofree char *path = ts_test_scratch_path ("interrupted.csv", NULL);
  g_autoptr (GSubprocess) process = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE, NULL, program,
                                                      "predict", model, "-", "-o", path, NULL);
  g_autoptr (GString) rows = g_string_new ("x\n");

  /* More than a pipe holds, so that the program is reading by the time it is written. */
  while (rows->len < 100000)
    g_string_append (rows, "1\n");
  g_assert_true (g_output_stream_write_all (g_subprocess_get_stdin_pipe (process), rows->str,
                                            rows->len, NULL, NULL, NULL));
  g_subprocess_send_signal (process, SIGINT);

  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_true (g_subprocess_get_if_exited (process));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 130);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
assert_gives (const char *model, const char *data, const char *options, int status, const char *out)
{
  g_auto (TsTestResult) result = ts_test_run_cli ("predict '%s' '%s' %s", model, data, options);

  g_assert_cmpint (result.status, ==, status);
  g_assert_cmpstr (result.out, ==, out);
}

/* The log-odds are x, so the probabilities are 0.27, 0.5 and 0.73. */
static void
test_threshold (void)
{
  g_autofree char *data = ts_test_scratch_path ("train.csv", "x,y\n-1,no\n0,no\n1,yes\n");
  g_autofree char *thetas = ts_test_scratch_path ("thetas.json", "{\"thetas\": [[[0, 1]]]}");
  g_autofree char *model = ts_test_scratch_path ("model.theta", NULL);
  g_autoptr (json_t) json = ts_test_run_cli_json (
      "train '%s' --recipe batch-descent --epochs 0 --thetas '%s' --threshold 0.6 -o '%s' --json",
      data, thetas, model);

  assert_gives (model, data, "--probabilities no --name y", 0, "y\nno\nno\nyes\n");
  assert_gives (model, data, "--probabilities no --threshold 0.5", 0, "prediction\nno\nyes\nyes\n");
  assert_gives (model, data, "--probabilities no --threshold 0.2", 0,
                "prediction\nyes\nyes\nyes\n");
  assert_gives (model, data, "--threshold 2", 2, "");
  assert_gives (model, data, "--interval 0.9", 2, "");
}

static char *
write_noisy_lines (const char *name, GRand *dice)
{
  g_autoptr (GString) text = g_string_new ("x,a,b\n");

  for (int i = 0; i < 2000; i++)
    {
      int x = g_rand_int_range (dice, 0, 1000), noise = g_rand_int_range (dice, -100, 100);

      g_string_append_printf (text, "%d,%d,%d\n", x, x + noise,
                              5 * g_rand_int_range (dice, -100, 100) - x);
    }
  return ts_test_scratch_path (name, text->str);
}

static void
test_interval_covers (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autofree char *old = write_noisy_lines ("old.csv", dice),
                  *new = write_noisy_lines ("new.csv", dice);
  g_autofree char *model = ts_test_scratch_path ("model.theta", NULL);
  g_autoptr (json_t) json = ts_test_run_cli_json (
      "train '%s' --target a,b --hidden 0 --candidate 0 --epochs 20 --test 0.5 -o '%s' --json", old,
      model);
  g_auto (TsTestResult) result =
      ts_test_run_cli ("predict '%s' '%s' --keep a,b --interval 0.8", model, new);
  g_auto (GStrv) lines = g_strsplit (result.out, "\n", -1);

  g_assert_cmpstr (lines[0], ==, "a,b,a,b,a_low,a_high,b_low,b_high");
  for (int target = 0; target < 2; target++)
    {
      int covered = 0;

      for (int i = 1; i <= 2000; i++)
        {
          g_auto (GStrv) cells = g_strsplit (lines[i], ",", -1);
          double truth = g_ascii_strtod (cells[target], NULL);

          covered += truth >= g_ascii_strtod (cells[4 + 2 * target], NULL)
                     && truth <= g_ascii_strtod (cells[5 + 2 * target], NULL);
        }
      g_assert_cmpfloat_with_epsilon (covered / 2000.0, 0.8, 0.05);
    }
  assert_gives (model, new, "--threshold 0.5", 2, "");
}

/* The model file keeps the rule, so its own data is split again as it was in training. */
static void
test_left_out_rows (void)
{
  g_autofree char *model = ts_test_scratch_path ("model.theta", NULL);
  g_autoptr (json_t) trained =
      ts_test_run_cli_json ("train sample:iris --leave-out '1-10; species ~ virginica' --candidate "
                            "0 --epochs 3 -o '%s' --json",
                            model);
  g_autoptr (json_t) seen = ts_test_run_cli_json ("evaluate '%s' sample:iris --json", model);
  g_auto (TsTestResult) result = ts_test_run_cli ("predict '%s' sample:iris", model);
  g_auto (GStrv) lines = g_strsplit (result.out, "\n", -1);

  g_assert_cmpint (json_integer_value (json_object_get (seen, "rows")), ==, 90);
  g_assert_true (json_equal (json_object_get (json_object_get (trained, "test"), "loss"),
                             json_object_get (json_object_get (seen, "test"), "loss")));
  g_assert_cmpstr (lines[0], ==, "prediction,p_setosa,p_versicolor");
  g_assert_cmpuint (g_strv_length (lines), ==, 152);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/predict/columns-by-name", test_columns_by_name);
  g_test_add_func ("/predict/keep-and-warn", test_keep_and_warn);
  g_test_add_func ("/predict/never-over-an-input", test_never_over_an_input);
  g_test_add_func ("/predict/interrupt-on-idle-pipe", test_interrupt_on_idle_pipe);
  g_test_add_func ("/predict/threshold", test_threshold);
  g_test_add_func ("/predict/interval-covers", test_interval_covers);
  g_test_add_func ("/predict/left-out-rows", test_left_out_rows);
  return g_test_run ();
}
