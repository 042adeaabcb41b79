#include "run/trials/search.h"

#include "base/parallel.h"
#include "model/score.h"
#include "run/trials/fold.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_ENTRANTS (1 + TS_SEARCH_CANDIDATES)

/* A class of one row stays in every training part, which can leave a fold empty. */
#define EMPTY_FOLD (-1.0)

typedef struct
{
  TsSearch *search;
  TsData *data;
  TsSettings settings[N_ENTRANTS]; /* the current ones first */
  guint n_folds;
  TsSearchFunc func;
  gpointer user_data;
  TsJob *job;

  /* Under the mutex. A trial is one candidate on one fold. */
  GMutex mutex;
  guint next_trial;
  guint finished_trials;
  guint finished_folds[N_ENTRANTS];
  int n_reported;
  double *errors;
  GError *error;
} Trials;

gboolean
ts_search_adopt (TsSettings *settings, int hidden, const TsData *data, GError **error)
{
  g_autofree char *size = g_strdup_printf ("%d", hidden);

  settings->activation.n = 1;
  return ts_settings_set (settings, TS_SETTING_HIDDEN, size, error)
         && ts_recipe_resolve (settings, data, error);
}

static double
run_trial (const Trials *trials, guint trial, GError **error)
{
  TsFold fold = { (int) (trial % trials->n_folds), (int) trials->n_folds };
  g_autoptr (TsSnapshot) snapshot = ts_fold_train (
      trials->data, &trials->settings[trial / trials->n_folds], fold, trials->job, error);
  g_autoptr (TsScore) score = NULL;

  if (snapshot == NULL || snapshot->stop == TS_STOP_DIVERGED)
    return NAN;
  score = ts_score_new (snapshot->model, snapshot->dataset, TS_PART_TEST, NULL);
  return score != NULL ? ts_score_get_error (score) : EMPTY_FOLD;
}

/* FALSE if too few folds had rows. */
static gboolean
summarize (TsCandidate *candidate, const double *errors, guint n_folds)
{
  double sum = 0, squares = 0;
  guint n = 0;

  for (guint fold = 0; fold < n_folds; fold++)
    if (errors[fold] != EMPTY_FOLD)
      {
        sum += errors[fold];
        n++;
      }
  if (n < 2)
    return FALSE;

  for (guint fold = 0; fold < n_folds; fold++)
    squares += errors[fold] != EMPTY_FOLD ? pow (errors[fold] - sum / n, 2) : 0;
  *candidate = (TsCandidate){ candidate->hidden, TRUE, sum / n, sqrt (squares / (n - 1)) };
  return TRUE;
}

/* Entrants are reported in order, so the current one is known before any is called best. */
static void
report_next (Trials *trials)
{
  TsSearch *search = trials->search;
  int index = trials->n_reported++ - 1;
  TsCandidate *candidate = index < 0 ? &search->current : &search->candidates[index];

  if (!summarize (candidate, trials->errors + (gsize) (index + 1) * trials->n_folds,
                  trials->n_folds))
    g_set_error_literal (&trials->error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("There are too few rows to cross-validate."));
  if (index < 0 || trials->error != NULL)
    return;

  /* Of equals the smallest wins. */
  if (candidate->mean < (search->best >= 0 ? search->candidates[search->best].mean : INFINITY)
      && !(candidate->mean > search->current.mean))
    search->best = index;
  if (trials->func != NULL)
    trials->func (search, trials->user_data);
}

static void
record_trial (Trials *trials, guint trial, double result, GError *error)
{
  double progress = (double) ++trials->finished_trials / (N_ENTRANTS * trials->n_folds);

  trials->errors[trial] = result;
  trials->finished_folds[trial / trials->n_folds]++;
  if (trials->error != NULL)
    g_clear_error (&error);
  else
    trials->error = error;

  while (trials->error == NULL && ts_job_report (trials->job, progress, &trials->error)
         && trials->n_reported < N_ENTRANTS
         && trials->finished_folds[trials->n_reported] == trials->n_folds)
    report_next (trials);
}

static void
run_trials (gpointer data)
{
  Trials *trials = data;

  g_mutex_lock (&trials->mutex);
  while (trials->error == NULL && trials->next_trial < N_ENTRANTS * trials->n_folds)
    {
      guint trial = trials->next_trial++;
      GError *error = NULL;
      double result;

      g_mutex_unlock (&trials->mutex);
      result = run_trial (trials, trial, &error);
      g_mutex_lock (&trials->mutex);
      record_trial (trials, trial, result, error);
    }
  g_mutex_unlock (&trials->mutex);
}

/* The rule of thumb: √(inputs + outputs), plus 1 to 10. */
static gboolean
choose_candidates (Trials *trials, TsData *data, const TsSettings *settings, int n_folds,
                   GError **error)
{
  TsPreparation preparation = ts_settings_get_preparation (settings);
  g_autoptr (TsDataset) whole = NULL;
  int base;

  /* Bins only spell an input out, and are no more inputs to the rule. */
  preparation.bins = 0;
  whole = ts_dataset_new (data, &preparation, trials->job, error);
  if (whole == NULL)
    return FALSE;
  if (n_folds < 2 || (gsize) n_folds > whole->n_rows - whole->parts[TS_PART_TEST].n)
    {
      g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE,
                           _ ("Cross-validation needs at least two folds, and no more folds than "
                              "there are rows to train on."));
      return FALSE;
    }

  base = (int) lround (sqrt (whole->encoder->n_features + whole->encoder->n_outputs));
  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    {
      TsSettings *candidate = &trials->settings[i + 1];

      *candidate = *settings;
      trials->search->candidates[i].hidden = base + i + 1;
      if (!ts_search_adopt (candidate, base + i + 1, data, error)
          || !ts_settings_check_trainable (candidate, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
ts_search_run (TsSearch *search, TsData *data, const TsSettings *settings, int n_folds,
               TsSearchFunc func, gpointer user_data, TsJob *job, GError **error)
{
  Trials trials = { search, data, { *settings }, (guint) n_folds, func, user_data, job };

  *search = (TsSearch){ .best = -1 };
  if (!choose_candidates (&trials, data, settings, n_folds, error))
    return FALSE;
  if (func != NULL)
    func (search, user_data);

  trials.errors = g_new (double, (gsize) N_ENTRANTS *trials.n_folds);
  g_mutex_init (&trials.mutex);
  ts_parallel_repeat (ts_fold_count_threads (settings), run_trials, &trials);
  g_mutex_clear (&trials.mutex);
  g_free (trials.errors);

  if (trials.error == NULL && search->best < 0 && !isfinite (search->current.mean))
    g_set_error_literal (&trials.error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("Every candidate diverged. Try a lower learning rate."));
  if (trials.error != NULL)
    g_propagate_error (error, trials.error);
  return trials.error == NULL;
}
