#include "run/saved-run.h"
#include "run/trials/choose.h"
#include "settings/candidate.h"
#include "settings/recipe.h"
#include "support/support.h"

#include <math.h>

#define QUICK "--epochs 8"

typedef struct
{
  TsOptions options;
  TsData *data;
} Problem;

static void
clear_problem (Problem *problem)
{
  ts_options_clear (&problem->options);
  ts_data_unref (problem->data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Problem, clear_problem)

static Problem
open_problem (const char *location, const char *arguments)
{
  g_autoptr (TsSource) source = ts_source_new (location);
  Problem problem;

  ts_test_parse_options (&problem.options, arguments);
  problem.data = ts_data_load (source, &problem.options.data, NULL, NULL);
  g_assert_nonnull (problem.data);
  return problem;
}

static TsTrials *
run_trials (const char *location, const char *arguments)
{
  g_auto (Problem) problem = open_problem (location, arguments);
  TsTrials *trials = ts_trials_run (problem.data, &problem.options.settings, NULL, NULL);

  g_assert_nonnull (trials);
  return trials;
}

static void
assert_same_losses (const TsTrials *a, const TsTrials *b)
{
  g_assert_cmpint (a->n_trials, ==, b->n_trials);
  g_assert_cmpint (a->winner, ==, b->winner);
  for (int i = 0; i < a->n_trials; i++)
    {
      g_assert_cmpint (a->trials[i].settings.candidate, ==, b->trials[i].settings.candidate);
      g_assert_cmpfloat (a->trials[i].loss, ==, b->trials[i].loss);
      g_assert_cmpfloat (a->trials[i].uncertainty, ==, b->trials[i].uncertainty);
      g_assert_cmpint (a->trials[i].dropped, ==, b->trials[i].dropped);
    }
}

static void
test_same_on_any_threads (void)
{
  g_autoptr (TsTrials) one = run_trials ("sample:penguins", QUICK " --threads 1");
  g_autoptr (TsTrials) many = run_trials ("sample:penguins", QUICK " --threads 5");
  g_autoptr (json_t) json = ts_trials_to_json (one);
  g_autoptr (TsTrials) back = ts_trials_from_json (json);

  assert_same_losses (one, many);
  assert_same_losses (one, back);
  g_assert_cmpint (one->winner, ==, 0);
  g_assert_false (one->trials[0].dropped);
  g_assert_true (one->trials[one->n_trials - 1].dropped);
  g_assert_null (ts_trials_from_json (json_array_get (json, 0)));
}

/* The rows that @spoiled has as its test part get other values. */
static char *
write_table (const char *name, int n_rows, const TsDataset *spoiled)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("a,b,c,y\n");
  g_autofree int *shifts = g_new0 (int, n_rows);

  for (gsize row = 0; spoiled != NULL && row < spoiled->n_rows; row++)
    if (ts_dataset_get_part (spoiled, row) == TS_PART_TEST)
      shifts[spoiled->table_rows[row]] = 300;
  for (int row = 0; row < n_rows; row++)
    {
      int a = g_rand_int_range (random, 0, 1000);
      int b = g_rand_int_range (random, 0, 1000);
      int c = g_rand_int_range (random, 0, 1000);

      g_string_append_printf (text, "%d.5,%d.5,%d.5,%d.5\n", a + shifts[row], b, c,
                              a + b + shifts[row] * 2);
    }
  return ts_test_scratch_path (name, text->str);
}

/* The larger table is tried on a sample. */
static void
test_never_sees_test_rows (gconstpointer size)
{
  g_autofree char *path = write_table ("plain.csv", GPOINTER_TO_INT (size), NULL);
  g_autoptr (TsSnapshot) run = ts_test_train (path, "--epochs 0");
  g_autofree char *other = write_table ("spoiled.csv", GPOINTER_TO_INT (size), run->dataset);
  g_autoptr (TsTrials) plain = run_trials (path, "--epochs 1 --hidden 2");
  g_autoptr (TsTrials) spoiled = run_trials (other, "--epochs 1 --hidden 2");

  g_assert_cmpuint (run->dataset->parts[TS_PART_TEST].n, ==, GPOINTER_TO_INT (size) / 5);
  assert_same_losses (plain, spoiled);
}

static void
test_given_wins (void)
{
  g_autoptr (TsTrials) trials = run_trials (
      "sample:iris", QUICK " --hidden 7 --activation tanh --lambda 2 --decay 0 --dropout 0 "
                           "--rate 0.03 --clip 0");
  g_autoptr (GHashTable) bins = g_hash_table_new (NULL, NULL);

  /* Only the bins are left to differ in. */
  for (int i = 0; i < trials->n_trials; i++)
    {
      const TsSettings *settings = &trials->trials[i].settings;

      g_assert_true (g_hash_table_add (bins, GINT_TO_POINTER (settings->bins)));
      g_assert_cmpint (settings->hidden.n, ==, 1);
      g_assert_cmpfloat (settings->hidden.values[0], ==, 7);
      g_assert_cmpint (settings->penalty, ==, TS_PENALTY_L2);
      g_assert_cmpfloat (settings->lambda, ==, 2);
      g_assert_cmpint (settings->epochs, ==, 8);
    }
}

static void
test_when_wanted (void)
{
  static const struct
  {
    const char *data, *options;
    gboolean wanted;
  } cases[] = {
    { "sample:iris", "", TRUE },
    { "sample:iris", "--hidden 4", TRUE },
    { "sample:plane", "", TRUE },
    { "sample:iris", "--candidate 0", FALSE },
    { "sample:iris", "--recipe standard-bp", FALSE },
    { "sample:iris", "--hidden 0", FALSE },
    { "sample:iris", "--epochs 0", FALSE },
    { "sample:iris", "--optimizer lbfgs", FALSE },
    { "sample:xor", "", FALSE },
    { "sample:spiral", "", FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Problem) problem = open_problem (cases[i].data, cases[i].options);

      g_test_message ("%s %s", cases[i].data, cases[i].options);
      g_assert_cmpint (ts_trials_are_wanted (problem.data, &problem.options), ==, cases[i].wanted);
    }
}

static void
assert_edit_changes_only (const TsSettings *before, const TsData *data, TsSetting edited)
{
  TsSettings after = *before;

  g_assert_true (ts_settings_set (&after, edited, "0.123", NULL));
  g_assert_true (ts_recipe_resolve (&after, data, NULL));
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    g_assert_cmpint (ts_settings_differ (before, &after, setting), ==, setting == edited);
}

static void
test_any_candidate_resolves (void)
{
  g_auto (Problem) problem = open_problem ("sample:penguins", "");
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  TsSettings *settings = &problem.options.settings;
  int last = TS_CANDIDATE_FIRST;

  for (TsLadder ladder = 0; ladder < TS_N_LADDERS; ladder++)
    last = ts_candidate_move (last, ladder, 100);
  g_assert_cmpint (last, ==, TS_CANDIDATE_LAST);

  for (int draw = 0; draw < 200; draw++)
    {
      int candidate = g_rand_int_range (random, TS_CANDIDATE_FIRST, TS_CANDIDATE_LAST + 1);
      TsRungs rungs = ts_candidate_get_rungs (candidate);

      g_assert_cmpint (ts_candidate_find (&rungs), ==, candidate);
      settings->candidate = candidate;
      g_assert_true (ts_recipe_resolve (settings, problem.data, NULL));
      g_assert_cmpfloat (settings->validation, >, 0);
      assert_edit_changes_only (settings, problem.data, TS_SETTING_RATE);
      assert_edit_changes_only (settings, problem.data, TS_SETTING_LAMBDA);
    }
}

static void
assert_reopens_unchanged (const char *path, gboolean has_trials)
{
  g_autoptr (TsStoredRun) file = ts_stored_run_read (path, 0, NULL);
  g_autoptr (TsDataset) dataset =
      ts_origin_load_dataset (file->origin, file->model, NULL, NULL, NULL);
  g_autoptr (TsSnapshot) run = ts_snapshot_new_from_stored (file, NULL);
  g_autoptr (TsTrials) trials = ts_trials_from_json (run->trials);

  assert_edit_changes_only (&file->model->settings, dataset->data, TS_SETTING_RATE);
  g_assert_cmpint (trials != NULL, ==, has_trials);
  if (trials != NULL)
    g_assert_cmpint (
        ts_settings_compare (&trials->trials[trials->winner].settings, &file->model->settings), ==,
        TS_EFFECT_NONE);
}

static void
test_files_resolve_as_trained (void)
{
  g_autofree char *path = ts_test_scratch_path ("tried.theta", NULL);
  g_autofree char *penguins = ts_test_data_path ("version-1/penguins.theta");
  g_autofree char *pasted = ts_test_data_path ("version-1/pasted.theta");
  g_autoptr (json_t) report =
      ts_test_run_cli_json ("train sample:auto-mpg " QUICK " -o '%s' --json", path);

  assert_reopens_unchanged (path, TRUE);
  assert_reopens_unchanged (penguins, FALSE);
  assert_reopens_unchanged (pasted, FALSE);
}

typedef struct
{
  TsTrials *latest;
  int calls;
  TsJob *job;
} Listener;

static void
check_results (TsTrials *trials, gpointer user_data)
{
  Listener *listener = user_data;

  g_assert_cmpfloat (trials->trials[trials->winner].loss, <=,
                     trials->trials[trials->incumbent].loss);
  g_assert_true (listener->latest == NULL || trials->n_trials > listener->latest->n_trials);
  ts_set_counted (&listener->latest, trials, ts_trials);
  if (++listener->calls == 3)
    ts_job_cancel (listener->job);
}

/* Fuel use is not linear in the inputs, so a hidden layer must win. */
static void
test_improve_beats_a_line (void)
{
  static const TsRungs line = { { 0, 16, TS_ACTIVATION_RELU, 0, 0, 0, 0, 750, 0.02, 0 } };
  g_auto (Problem) problem = open_problem ("sample:auto-mpg", "--epochs 30");
  g_autoptr (TsJob) job = ts_job_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (TsTrials) trials = NULL;
  Listener listener = { .job = job };

  problem.options.settings.candidate = ts_candidate_find (&line);
  g_assert_null (ts_trials_improve (problem.data, &problem.options.settings, NULL, 1000,
                                    check_results, &listener, job, &error));
  trials = listener.latest;
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (trials->trials[trials->incumbent].settings.hidden.n, ==, 0);
  g_assert_cmpint (trials->trials[trials->winner].settings.hidden.n, >, 0);
}

static void
test_improve_without_time_keeps_incumbent (void)
{
  g_auto (Problem) problem = open_problem ("sample:iris", QUICK);
  g_autoptr (TsTrials) trials =
      ts_trials_improve (problem.data, &problem.options.settings, NULL, 0, NULL, NULL, NULL, NULL);

  g_assert_cmpint (trials->n_trials, ==, 1);
  g_assert_cmpint (trials->winner, ==, trials->incumbent);
  g_assert_cmpint (trials->trials[0].settings.candidate, ==, TS_CANDIDATE_BY_SIZE);
}

static void
test_cancel (void)
{
  g_auto (Problem) problem = open_problem ("sample:iris", "");
  g_autoptr (TsJob) job = ts_job_new ();
  g_autoptr (GError) error = NULL;

  ts_job_cancel (job);
  g_assert_null (ts_trials_run (problem.data, &problem.options.settings, job, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trials/same-on-any-threads", test_same_on_any_threads);
  g_test_add_data_func ("/trials/never-sees-test-rows/small", GINT_TO_POINTER (300),
                        test_never_sees_test_rows);
  g_test_add_data_func ("/trials/never-sees-test-rows/sampled", GINT_TO_POINTER (12000),
                        test_never_sees_test_rows);
  g_test_add_func ("/trials/given-wins", test_given_wins);
  g_test_add_func ("/trials/when-wanted", test_when_wanted);
  g_test_add_func ("/trials/any-candidate-resolves", test_any_candidate_resolves);
  g_test_add_func ("/trials/files-resolve-as-trained", test_files_resolve_as_trained);
  g_test_add_func ("/trials/improve-beats-a-line", test_improve_beats_a_line);
  g_test_add_func ("/trials/improve-without-time", test_improve_without_time_keeps_incumbent);
  g_test_add_func ("/trials/cancel", test_cancel);
  return g_test_run ();
}
