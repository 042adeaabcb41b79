#include "run/trials/choose.h"

#include "run/trials/race.h"
#include "settings/auto-recipe.h"
#include "settings/candidate.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_ROWS 20
#define TRIAL_ROWS 8000
#define IMPROVE_ROWS 25000

/* Work, as ts_race_estimate_work() counts it: about a second on one core. */
#define WORK_PER_SECOND 2e10
#define USUAL_BUDGET (1.5 * WORK_PER_SECOND)
#define LARGEST_BUDGET (30 * WORK_PER_SECOND)
#define LARGE_TABLE_ROWS 50000
#define FIRST_ROUND_SHARE 0.7

#define HEAT_SIZE 8
#define MOST_DRAWS 1000

#define RELU TS_ACTIVATION_RELU
#define SILU TS_ACTIVATION_SILU
#define TANH TS_ACTIVATION_TANH

/* Each is best for another kind of table. Where the budget is short, the first ones are tried. */
/* clang-format off */
static const TsRungs for_tables[] = {
  /*  depth  width        bins  L1    decay dropout steps rate clip */
  { { 1,     32,   RELU,  12,   0.1,  0.5,  0,      3000, 0.01, 0 } },
  { { 2,     64,   SILU,  0,    0,    0.2,  0.05,   3000, 0.02, 0 } },
  { { 2,     32,   SILU,  0,    0.3,  0.02, 0,      1500, 0.01, 0 } },
  { { 0,     32,   RELU,  0,    3,    0.2,  0,      750,  0.02, 0 } },
  { { 2,     32,   RELU,  48,   0.1,  0.2,  0,      3000, 0.02, 0 } },
  { { 1,     32,   RELU,  48,   1,    0.2,  0.2,    1500, 0.02, 0 } },
  { { 2,     32,   SILU,  4,    0,    0.2,  0,      3000, 0.01, 0 } },
  { { 2,     32,   RELU,  12,   0.3,  0.02, 0,      3000, 0.01, 0 } },
  { { 1,     32,   RELU,  48,   0,    0.5,  0,      1500, 0.01, 0 } },
  { { 2,     32,   RELU,  96,   3,    0.06, 0,      1500, 0.02, 0 } },
  { { 2,     32,   SILU,  24,   1,    0.02, 0.05,   1500, 0.04, 3 } },
  { { 2,     64,   RELU,  12,   0.03, 0.2,  0.2,    3000, 0.02, 3 } },
};

static const TsRungs for_curves[] = {
  { { 2,     16,   TANH,  0,    0,    0.02, 0,      3000, 0.02, 0 } },
  { { 2,     16,   SILU,  0,    0,    0.06, 0,      3000, 0.04, 0 } },
  { { 1,     16,   SILU,  0,    0.1,  0.2,  0,      1500, 0.02, 0 } },
};
/* clang-format on */

gboolean
ts_trials_are_wanted (const TsData *data, const TsOptions *options)
{
  TsSettings settings = options->settings;

  /* Who sets these is following a textbook, and the candidates were not made for that. */
  if (options->thetas_path != NULL || settings.recipe != TS_RECIPE_AUTO
      || ts_settings_is_given (&settings, TS_SETTING_CANDIDATE)
      || !ts_recipe_resolve (&settings, data, NULL)
      || !ts_settings_check_trainable (&settings, NULL) || settings.epochs == 0 || !settings.scale
      || settings.optimizer != TS_OPTIMIZER_ADAM
      || (ts_settings_is_given (&settings, TS_SETTING_HIDDEN) && settings.hidden.n == 0))
    return FALSE;

  /* One network serves for any boundary in a plane, but not for both a line and a wave. */
  return data->n_usable_rows >= LEAST_ROWS
         && (!ts_auto_recipe_is_plane (data) || data->task == TS_TASK_REGRESS);
}

/* A λ that is given alone means an L2 penalty, as it does in the textbooks. */
static int
respect_lambda (int candidate, const TsSettings *settings)
{
  return ts_settings_is_given (settings, TS_SETTING_LAMBDA) && settings->penalty != TS_PENALTY_L1
             ? ts_candidate_move (candidate, TS_LADDER_L1, -G_MAXINT16)
             : candidate;
}

/* Returns how many it entered. */
static int
enter_list (TsRace *race, const TsData *data, const TsSettings *settings, double budget)
{
  gboolean plane = ts_auto_recipe_is_plane (data);
  const TsRungs *list = plane ? for_curves : for_tables;
  gsize n = plane ? G_N_ELEMENTS (for_curves) : G_N_ELEMENTS (for_tables);
  int n_entered = 0;

  for (gsize i = 0; i < n; i++)
    n_entered += ts_race_enter (race, respect_lambda (ts_candidate_find (&list[i]), settings),
                                budget - ts_race_get_entered_work (race));
  return n_entered;
}

static double
choose_budget (const TsData *data, const TsSettings *settings)
{
  TsSettings usual = *settings;
  double work;

  usual.candidate = ts_candidate_find (&for_tables[1]);
  ts_recipe_resolve (&usual, data, NULL);
  work = ts_race_estimate_work (&usual, data,
                                (double) data->n_usable_rows * (1 - usual.test - usual.validation));
  return CLAMP (work, data->n_usable_rows >= LARGE_TABLE_ROWS ? 0 : USUAL_BUDGET, LARGEST_BUDGET);
}

TsTrials *
ts_trials_run (TsData *data, const TsSettings *settings, TsJob *job, GError **error)
{
  g_autoptr (TsRace) race = ts_race_new (data, settings, TRIAL_ROWS);
  double budget = choose_budget (data, settings);

  if (enter_list (race, data, settings, FIRST_ROUND_SHARE * budget) < 2
      || !ts_race_run_heat (race, budget, 0, job, error) || !ts_job_report (job, 1, error))
    return NULL;
  return ts_race_get_results (race);
}

/* A step or two along some ladders, from one of the best so far. */
static int
draw_neighbour (const TsTrials *trials, GRand *random)
{
  int rank = (int) (pow (g_rand_double (random), 3) * MIN (trials->n_trials, HEAT_SIZE));
  int candidate = trials->trials[rank].settings.candidate;

  if (candidate < TS_CANDIDATE_FIRST)
    candidate = ts_candidate_find (&for_tables[0]);

  /* The trials are kept short and narrow, so more of both is the likeliest gain. A longer run
   * can afford more dropout. */
  if (g_rand_int_range (random, 0, 3) == 0)
    candidate = ts_candidate_move (
        ts_candidate_move (candidate, TS_LADDER_STEPS, g_rand_int_range (random, 1, 3)),
        TS_LADDER_DROPOUT, g_rand_int_range (random, 0, 2));
  if (g_rand_int_range (random, 0, 4) == 0)
    candidate = ts_candidate_move (candidate, TS_LADDER_WIDTH, 1);
  for (int moves = g_rand_int_range (random, 1, 4); moves > 0; moves--)
    {
      TsLadder ladder = (TsLadder) g_rand_int_range (random, 0, TS_N_LADDERS);

      candidate = ts_candidate_move (candidate, ladder, g_rand_boolean (random) ? 1 : -1);
    }
  return candidate;
}

typedef struct
{
  TsRace *race;
  TsTrials *results;
  TsTrialsFunc func;
  gpointer user_data;
  TsJob *job;
} Improvement;

static gboolean
run_heat (Improvement *self, gint64 deadline, GError **error)
{
  if (!ts_race_run_heat (self->race, INFINITY, deadline, self->job, error))
    return FALSE;

  g_clear_pointer (&self->results, ts_trials_unref);
  self->results = ts_race_get_results (self->race);
  if (self->results != NULL && self->func != NULL)
    self->func (self->results, self->user_data);
  return TRUE;
}

static gboolean
check_improvable (const TsData *data, const TsSettings *settings, GError **error)
{
  TsSettings resolved = *settings;

  if (settings->recipe == TS_RECIPE_AUTO)
    return ts_recipe_resolve (&resolved, data, error)
           && ts_settings_check_trainable (&resolved, error);

  g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_COMBINATION,
                       _ ("A search over all settings tries the automatic recipe’s candidates. "
                          "Choose that recipe first."));
  return FALSE;
}

TsTrials *
ts_trials_improve (TsData *data, const TsSettings *settings, const TsTrials *earlier,
                   double seconds, TsTrialsFunc func, gpointer user_data, TsJob *job,
                   GError **error)
{
  g_autoptr (TsRace) race = ts_race_new (data, settings, IMPROVE_ROWS);
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) settings->seed);
  g_autoptr (GError) failure = NULL;
  gint64 deadline = g_get_monotonic_time () + (gint64) (seconds * G_TIME_SPAN_SECOND);
  Improvement self = { race, NULL, func, user_data, job };
  double most_work = seconds * WORK_PER_SECOND / (4 * TS_RACE_FOLDS);
  int n_entered = 0;

  if (!check_improvable (data, settings, error))
    return NULL;

  ts_race_defend (race);
  if (!ts_race_enter (race, settings->candidate, INFINITY)
      || (run_heat (&self, G_MAXINT64, &failure) && self.results == NULL))
    g_set_error_literal (&failure, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("The current settings cannot be cross-validated. They diverge, or "
                            "there are too few rows."));

  for (int i = 0; earlier != NULL && i < MIN (earlier->n_trials, HEAT_SIZE / 2); i++)
    n_entered += ts_race_enter (race, earlier->trials[i].settings.candidate, most_work);
  if (earlier == NULL)
    n_entered = enter_list (race, data, settings, INFINITY);

  for (; failure == NULL && self.results != NULL; n_entered = 0)
    {
      for (int draw = 0; draw < MOST_DRAWS && n_entered < HEAT_SIZE; draw++)
        n_entered += ts_race_enter (
            race, respect_lambda (draw_neighbour (self.results, random), settings), most_work);
      if (n_entered == 0 || !run_heat (&self, deadline, &failure))
        break;
    }

  if (failure == NULL || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    return self.results;
  g_clear_pointer (&self.results, ts_trials_unref);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}
