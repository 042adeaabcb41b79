#include "support/support.h"

#include <gio/gio.h>
#include <signal.h>

/* Compares numbers, or arrays of them nested to any depth. */
static void
assert_close (const json_t *actual, const json_t *expected, double tolerance)
{
  g_assert_nonnull (expected);
  g_assert_cmpuint (json_array_size (actual), ==, json_array_size (expected));
  for (gsize i = 0; i < json_array_size (expected); i++)
    assert_close (json_array_get (actual, i), json_array_get (expected, i), tolerance);
  if (!json_is_array (expected))
    g_assert_cmpfloat_with_epsilon (ts_json_get_number (actual), json_number_value (expected),
                                    tolerance);
}

static void
test_reference (gconstpointer name)
{
  g_autofree char *folder = ts_test_data_path ("reference");
  g_autofree char *case_path = g_strdup_printf ("%s/%s.json", folder, (const char *) name);
  g_autofree char *model_path = ts_test_scratch_path ("reference.theta", NULL);
  g_autoptr (json_t) reference = json_load_file (case_path, 0, NULL);
  const json_t *expected = json_object_get (reference, "expected");
  g_autoptr (json_t) result = ts_test_run_cli_json (
      "train '%s/%s.csv' --thetas '%s' %s --json -o '%s'", folder, (const char *) name, case_path,
      json_string_value (json_object_get (reference, "options")), model_path);
  g_autoptr (json_t) model = json_load_file (model_path, 0, NULL);

  assert_close (json_object_get (result, "initial_cost"),
                json_object_get (expected, "initial_cost"), 1e-4);
  assert_close (json_object_get (result, "cost"), json_object_get (expected, "cost"), 1e-4);

  /* Single precision drifts over corrected BP's 40,000 steps. */
  assert_close (json_object_get (model, "thetas"), json_object_get (expected, "thetas"),
                g_str_equal (name, "corrected-bp") ? 2e-3 : 1e-4);
}

/* The figures of the logistic regression exercise in Andrew Ng's course. */
static void
test_published_figures (void)
{
  static const char train[] = "--recipe batch-descent --init zeros --json";
  const char *corpus = g_getenv ("THETASCOPE_CORPUS");
  g_autofree char *path = ts_test_scratch_path ("published.theta", NULL);
  g_autoptr (json_t) start = NULL, stepped = NULL, first = NULL, model = NULL, second = NULL;
  g_autoptr (json_t) downhill = json_pack ("[[[fff]]]", 0.1, 12.0092, 11.2628);
  g_autoptr (json_t) optimum = json_pack ("[[[fff]]]", -25.161, 0.206, 0.201);

  if (corpus == NULL)
    {
      g_test_skip ("THETASCOPE_CORPUS is not set");
      return;
    }

  /* From zeros at rate 1, the weights after one epoch are minus the gradient. */
  start =
      ts_test_run_cli_json ("train '%s/ex2data1.txt' %s --epochs 1 -o '%s'", corpus, train, path);
  stepped = json_load_file (path, 0, NULL);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (start, "initial_cost"), 0.693147, 1e-6);
  assert_close (json_object_get (stepped, "thetas"), downhill, 1e-4);

  first = ts_test_run_cli_json ("train '%s/ex2data1.txt' %s --optimizer lbfgs --epochs 400 -o '%s'",
                                corpus, train, path);
  model = json_load_file (path, 0, NULL);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (first, "cost"), 0.203498, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (first, "train.accuracy"), 0.89, 1e-9);
  assert_close (json_object_get (model, "thetas"), optimum, 0.01);

  second = ts_test_run_cli_json (
      "train '%s/ex2data2.txt' %s --optimizer lbfgs --epochs 400 --degree 6 --lambda 1", corpus,
      train);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (second, "cost"), 0.529003, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (second, "train.accuracy"), 0.8305, 1e-4);
}

static void
test_option_beats_recipe (void)
{
  g_autoptr (json_t) result =
      ts_test_run_cli_json ("train sample:xor --rate 0.5 --epochs 7 --recipe corrected-bp --json");

  g_assert_cmpfloat (ts_test_json_number (result, "settings.rate"), ==, 0.5);
  g_assert_cmpfloat (ts_test_json_number (result, "settings.momentum"), ==, 0.1);
  g_assert_cmpfloat (ts_test_json_number (result, "epochs"), ==, 7);
  g_assert_cmpfloat (ts_test_json_number (result, "parameters"), ==, (2 + 1 + 1) * 5 + 1);
  g_assert_true (json_is_null (json_object_get (result, "test")));
}

static void
test_names_its_columns (void)
{
  g_auto (TsTestResult) result = ts_test_run_cli ("train sample:penguins --ignore year --epochs 0");
  g_autoptr (json_t) json =
      ts_test_run_cli_json ("train sample:penguins --target 5,2 --epochs 0 --json");

  g_assert_true (
      g_regex_match_simple ("^Target +“species”.*\nIgnored +“year”\n", result.out, 0, 0));
  g_assert_cmpstr (json_string_value (json_array_get (json_object_get (json, "targets"), 0)), ==,
                   "body_mass_g");
  g_assert_cmpstr (json_string_value (json_object_get (json, "task")), ==, "regress");
}

static void
test_wrong_usage (void)
{
  static const char *const cases[][2] = {
    { "frobnicate", "no command" },
    { "train", "Usage" },
    { "train sample:iris -o -", "Name the file" },
    { "train sample:iris --bogus", "--bogus" },
    { "train sample:iris --rate fast", "rate" },
    { "train sample:iris --optimizer lbfgs --batch 8", "one batch" },
    { "train sample:iris --optimizer rprop --dropout 0.5", "dropout" },
    { "train sample:iris --penalty blend --lambda 2", "at most 1" },
    { "train sample:iris --patience 5 --validation 0", "validation" },
    { "train sample:iris --hidden 4 --activation relu,tanh", "more activations" },
    { "train sample:auto-mpg --loss cross-entropy", "probabilities" },
    { "train sample:auto-mpg --output-activation softmax", "Softmax" },
    { "train sample:auto-mpg --class-weights balanced", "Class weights" },
    { "train sample:xor --recipe perceptron --hidden 2", "no gradient" },
    { "search sample:iris --folds 1", "two folds" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (TsTestResult) result = ts_test_run_cli ("%s", cases[i][0]);

      g_test_message ("%s", cases[i][0]);
      g_assert_cmpint (result.status, ==, 2);
      g_assert_cmpstr (result.out, ==, "");
      g_assert_nonnull (strstr (result.err, cases[i][1]));
    }
}

static void
test_divergence_writes_nothing (void)
{
  g_autofree char *data = ts_test_data_path ("faults/12_diverge.csv");
  g_autofree char *path = ts_test_scratch_path ("diverged.theta", NULL);
  g_auto (TsTestResult) result = ts_test_run_cli (
      "train '%s' --task regress --hidden 0 --optimizer descent --rate 10 --epochs 1000 "
      "--validation 0 --patience 0 --json -o '%s'",
      data, path);
  g_autoptr (json_t) json = json_loads (result.out, 0, NULL);

  g_assert_cmpint (result.status, ==, 1);
  g_assert_cmpstr (json_string_value (json_object_get (json, "stop")), ==, "diverged");
  g_assert_nonnull (strstr (result.err, "lower"));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

/* The data's warning is printed just before training starts. */
static gboolean
interrupt_after (gulong microseconds, const char *data, const char *path)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "thetascope-cli", NULL);
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
                        program, "train", data, "--epochs", "2e9", "-o", path, NULL);
  char first;

  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stderr_pipe (process), &first, 1, NULL, NULL), ==, 1);
  g_usleep (microseconds);
  g_subprocess_send_signal (process, SIGINT);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  return g_subprocess_get_if_exited (process) && g_subprocess_get_exit_status (process) == 130
         && g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
test_interrupt_writes_model (void)
{
  g_autofree char *data = ts_test_data_path ("faults/13_constant.csv");
  g_autofree char *path = ts_test_scratch_path ("interrupted.theta", NULL);
  g_autoptr (json_t) model = NULL;

  /* On a busy machine the signal can come before there is a model. */
  for (gulong wait = G_USEC_PER_SEC / 10; !interrupt_after (wait, data, path); wait *= 2)
    g_assert_cmpuint (wait, <, 10 * G_USEC_PER_SEC);

  model = json_load_file (path, 0, NULL);
  g_assert_cmpstr (json_string_value (json_object_get (json_object_get (model, "run"), "stop")), ==,
                   "interrupted");
  g_assert_cmpfloat (ts_test_json_number (model, "run.checkpoint.epoch"), >, 0);
}

static void
test_search_trains_best (void)
{
  g_autoptr (json_t) result =
      ts_test_run_cli_json ("search sample:wine --recipe standard-bp --folds 2 --epochs 20 --json");

  /* √(13 + 3) is 4. */
  g_assert_cmpfloat (ts_test_json_number (result, "candidates.0.hidden"), ==, 5);
  g_assert_cmpfloat (ts_test_json_number (result, "candidates.9.hidden"), ==, 14);
  g_assert_cmpfloat (ts_test_json_number (result, "layers.1"), ==,
                     ts_test_json_number (result, "best"));
}

/* Such a model could be saved, but not opened again. */
static void
test_thetas_with_fewer_layers (void)
{
  g_autofree char *path = ts_test_scratch_path ("one-layer.json", "{\"thetas\": [[[0, 1, 1]]]}");
  g_auto (TsTestResult) result =
      ts_test_run_cli ("train sample:moons --thetas '%s' --activation tanh,relu", path);

  g_assert_cmpint (result.status, ==, 2);
  g_assert_nonnull (strstr (result.err, "more activations"));
}

/* “link/..” is the parent of the folder that the link leads to. */
static void
test_linked_folder (void)
{
  g_autofree char *folder = ts_test_scratch_path ("real/inner", NULL);
  g_autofree char *link = ts_test_scratch_path ("link", NULL);
  g_autofree char *before = g_get_current_dir ();
  g_autoptr (json_t) from_inside = NULL;
  g_autoptr (json_t) from_outside = NULL;
  g_autoptr (json_t) scores = NULL;

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_cmpint (symlink (folder, link), ==, 0);
  g_free (ts_test_scratch_path ("real/data.csv", "x,y\n1,a\n2,b\n3,a\n4,b\n"));
  g_free (ts_test_scratch_path ("data.csv", "x,y\n1,a\n2,b\n"));
  from_outside = ts_test_run_cli_json ("inspect --json '%s/../data.csv'", link);
  g_assert_cmpfloat (ts_test_json_number (from_outside, "rows"), ==, 4);

  g_assert_cmpint (chdir (link), ==, 0);
  g_setenv ("PWD", link, TRUE);
  from_inside = ts_test_run_cli_json ("inspect --json ../data.csv");
  g_assert_cmpfloat (ts_test_json_number (from_inside, "rows"), ==, 4);
  json_decref (ts_test_run_cli_json ("train --json ../data.csv --epochs 1 -o ../linked.theta"));
  scores = ts_test_run_cli_json ("evaluate --json ../linked.theta ../data.csv");
  g_assert_cmpfloat (ts_test_json_number (scores, "rows"), ==, 4);
  g_assert_cmpint (chdir (before), ==, 0);
}

int
main (int argc, char **argv)
{
  static const char *const references[] = { "adam",     "batch-descent", "blend",       "homework",
                                            "momentum", "perceptron",    "corrected-bp" };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (references); i++)
    {
      g_autofree char *path = g_strconcat ("/train/reference/", references[i], NULL);

      g_test_add_data_func (path, references[i], test_reference);
    }
  g_test_add_func ("/train/published-figures", test_published_figures);
  g_test_add_func ("/train/option-beats-recipe", test_option_beats_recipe);
  g_test_add_func ("/train/wrong-usage", test_wrong_usage);
  g_test_add_func ("/train/divergence-writes-nothing", test_divergence_writes_nothing);
  g_test_add_func ("/train/interrupt-writes-model", test_interrupt_writes_model);
  g_test_add_func ("/train/search-trains-best", test_search_trains_best);
  g_test_add_func ("/train/names-its-columns", test_names_its_columns);
  g_test_add_func ("/train/thetas-with-fewer-layers", test_thetas_with_fewer_layers);
  g_test_add_func ("/train/linked-folder", test_linked_folder);
  return g_test_run ();
}
