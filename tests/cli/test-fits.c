#include "support/support.h"

#include <signal.h>

typedef struct
{
  const char *name;
  const char *score;
  double low, high;
} Fit;

/* Fitted on both files of small-noisy, logistic regression on the two columns that matter has a
 * loss of 0.52 on the new rows, in scikit-learn. */
static const Fit fits[] = {
  { "sine", "r2", 0.95, 1 },
  { "needle", "r2", 0.9, 1 },
  { "small-noisy", "loss", 0, 0.52 + 0.05 },
  { "steps", "r2", 0.9, 1 },
};

static void
test_fit (gconstpointer data)
{
  const Fit *fit = data;
  g_autofree char *folder = ts_test_data_path ("pitfalls");
  g_autofree char *model = ts_test_scratch_path ("fit.theta", NULL);
  g_autoptr (json_t) trained =
      ts_test_run_cli_json ("train '%s/%s.csv' -o '%s' --json", folder, fit->name, model);
  g_autoptr (json_t) score =
      ts_test_run_cli_json ("evaluate '%s' '%s/%s-new.csv' --json", model, folder, fit->name);

  g_assert_cmpfloat (ts_test_json_number (score, fit->score), >=, fit->low);
  g_assert_cmpfloat (ts_test_json_number (score, fit->score), <=, fit->high);
  g_assert_cmpfloat (ts_test_json_number (trained, "trials.0.settings.candidate"), ==,
                     ts_test_json_number (trained, "settings.candidate"));
}

static void
test_candidate_repeats_the_run (void)
{
  g_autoptr (json_t) found =
      ts_test_run_cli_json ("search sample:auto-mpg --epochs 10 --over all --seconds 0.2 --json");
  g_autoptr (json_t) again =
      ts_test_run_cli_json ("train sample:auto-mpg --epochs 10 --candidate %d --json",
                            (int) ts_test_json_number (found, "settings.candidate"));

  g_assert_cmpfloat (ts_test_json_number (found, "cost"), ==, ts_test_json_number (again, "cost"));
  g_assert_cmpuint (json_array_size (json_object_get (found, "trials")), >, 0);
  g_assert_cmpuint (json_array_size (json_object_get (again, "trials")), ==, 0);
}

/* In so few epochs, a dozen units learn much less of the digits than two layers of 128. */
static void
test_search_keeps_better_model (void)
{
  g_autoptr (json_t) found =
      ts_test_run_cli_json ("search sample:digits --candidate 0 --epochs 1 --folds 2 --json");

  g_assert_true (json_is_null (json_object_get (found, "best")));
  g_assert_cmpfloat (ts_test_json_number (found, "layers.2"), ==, 128);
  g_assert_cmpfloat (ts_test_json_number (found, "current.mean"), <,
                     ts_test_json_number (found, "candidates.9.mean"));
}

static void
test_search_after_two_activations (void)
{
  static const char *const problems[] = { "sample:iris", "sample:iris --recipe standard-bp",
                                          "sample:xor" };

  for (gsize i = 0; i < G_N_ELEMENTS (problems); i++)
    {
      g_autoptr (json_t) found = ts_test_run_cli_json (
          "search %s --activation relu,tanh --epochs 2 --folds 2 --json", problems[i]);

      g_assert_cmpuint (json_array_size (json_object_get (found, "candidates")), ==, 10);
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "--over rate", "hidden or all" },
    { "--seconds 3", "--over all" },
    { "--over all --folds 3", "--over hidden" },
    { "--over all --seconds -1", "above 0" },
    { "--over all --recipe standard-bp", "automatic recipe" },
    { "--candidate 99999999", "whole number" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (TsTestResult) result = ts_test_run_cli ("search sample:iris %s", cases[i][0]);

      g_assert_cmpint (result.status, ==, 2);
      g_assert_nonnull (strstr (result.err, cases[i][1]));
    }
}

/* The first live result shows that the search is under way. */
static void
test_interrupt (void)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "thetascope-cli", NULL);
  g_autoptr (GSubprocess) process = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, program, "search",
      "sample:iris", "--over", "all", "--seconds", "1000", NULL);
  char first;

  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stderr_pipe (process), &first, 1, NULL, NULL), ==, 1);
  g_subprocess_send_signal (process, SIGINT);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 130);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (fits); i++)
    {
      g_autofree char *path = g_strconcat ("/fits/", fits[i].name, NULL);

      g_test_add_data_func (path, &fits[i], test_fit);
    }
  g_test_add_func ("/fits/candidate-repeats-the-run", test_candidate_repeats_the_run);
  g_test_add_func ("/fits/search-keeps-better-model", test_search_keeps_better_model);
  g_test_add_func ("/fits/search-after-two-activations", test_search_after_two_activations);
  g_test_add_func ("/fits/refusals", test_refusals);
  g_test_add_func ("/fits/interrupt", test_interrupt);
  return g_test_run ();
}
