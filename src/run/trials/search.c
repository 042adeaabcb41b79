#include "run/trials/search.h"

#include "base/parallel.h"
#include "model/score.h"
#include "run/training.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct
{
  TsSearch *search;
  TsSettings settings[TS_SEARCH_CANDIDATES];
  GPtrArray *folds; /* of TsDataset */
  TsSearchFunc func;
  gpointer user_data;
  TsJob *job;

  /* Under the mutex. A trial is one candidate on one fold. */
  GMutex mutex;
  guint next_trial;
  guint finished_trials;
  guint finished_folds[TS_SEARCH_CANDIDATES];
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
  TsDataset *fold = g_ptr_array_index (trials->folds, trial % trials->folds->len);
  const TsSettings *settings = &trials->settings[trial / trials->folds->len];
  g_autoptr (TsModel) model = ts_model_new (fold->encoder, settings, NULL, error);
  g_autoptr (TsTraining) training = model != NULL ? ts_training_new (fold, model, error) : NULL;
  g_autoptr (TsSnapshot) snapshot = NULL;
  g_autoptr (TsScore) score = NULL;

  if (training == NULL)
    return NAN;
  while (ts_training_advance (training, G_MAXINT64))
    if (ts_job_is_cancelled (trials->job))
      return NAN;

  snapshot = ts_training_take_snapshot (training, FALSE);
  score = ts_score_new (snapshot->model, fold, TS_PART_TEST, NULL);
  return score != NULL && snapshot->stop != TS_STOP_DIVERGED ? ts_score_get_error (score) : NAN;
}

static void
finish_candidate (Trials *trials, int index)
{
  TsSearch *search = trials->search;
  TsCandidate *candidate = &search->candidates[index];
  guint n = trials->folds->len;
  const double *errors = trials->errors + (gsize) index * n;
  double squares = 0;

  for (guint fold = 0; fold < n; fold++)
    candidate->mean += errors[fold] / n;
  for (guint fold = 0; fold < n; fold++)
    squares += pow (errors[fold] - candidate->mean, 2);
  candidate->deviation = sqrt (squares / (n - 1));
  candidate->done = TRUE;

  /* Of equals the smallest wins, in whatever order they finish. */
  search->best = -1;
  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    if (search->candidates[i].done
        && search->candidates[i].mean
               < (search->best >= 0 ? search->candidates[search->best].mean : INFINITY))
      search->best = i;
  if (trials->func != NULL)
    trials->func (search, trials->user_data);
}

static void
record_trial (Trials *trials, guint trial, double result, GError *error)
{
  guint n_folds = trials->folds->len;
  double progress = (double) ++trials->finished_trials / (TS_SEARCH_CANDIDATES * n_folds);

  trials->errors[trial] = result;
  if (trials->error != NULL)
    g_clear_error (&error);
  else if (error != NULL)
    trials->error = error;
  else if (ts_job_report (trials->job, progress, &trials->error)
           && ++trials->finished_folds[trial / n_folds] == n_folds)
    finish_candidate (trials, (int) (trial / n_folds));
}

static void
run_trials (gpointer data)
{
  Trials *trials = data;

  g_mutex_lock (&trials->mutex);
  while (trials->error == NULL && trials->next_trial < TS_SEARCH_CANDIDATES * trials->folds->len)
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
  g_autoptr (TsDataset) whole = ts_dataset_new (data, &preparation, trials->job, error);
  int base;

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
      TsSettings *candidate = &trials->settings[i];

      *candidate = *settings;
      trials->search->candidates[i].hidden = base + i + 1;
      if (!ts_search_adopt (candidate, base + i + 1, data, error)
          || !ts_settings_check_trainable (candidate, error))
        return FALSE;
      candidate->threads = 1;
      candidate->gradient_check = FALSE;
    }
  return TRUE;
}

static gboolean
prepare_folds (Trials *trials, TsData *data, int n_folds, GError **error)
{
  TsPreparation preparation = ts_settings_get_preparation (&trials->settings[0]);

  preparation.n_folds = n_folds;
  for (preparation.fold = 0; preparation.fold < n_folds; preparation.fold++)
    {
      TsDataset *fold = ts_dataset_new (data, &preparation, NULL, error);

      if (fold == NULL)
        return FALSE;

      /* A class of one row stays in every training part, which can leave a fold empty. */
      if (fold->parts[TS_PART_TEST].n > 0)
        g_ptr_array_add (trials->folds, fold);
      else
        ts_dataset_unref (fold);
      if (!ts_job_report (trials->job, 0, error))
        return FALSE;
    }
  if (trials->folds->len < 2)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("There are too few rows to cross-validate."));
  return trials->folds->len >= 2;
}

gboolean
ts_search_run (TsSearch *search, TsData *data, const TsSettings *settings, int n_folds,
               TsSearchFunc func, gpointer user_data, TsJob *job, GError **error)
{
  g_autoptr (GPtrArray) folds = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_dataset_unref);
  Trials trials = { search, .folds = folds, .func = func, .user_data = user_data, .job = job };
  int n_threads = settings->threads > 0 ? settings->threads : (int) g_get_num_processors ();

  *search = (TsSearch){ .best = -1 };
  if (!choose_candidates (&trials, data, settings, n_folds, error))
    return FALSE;
  if (func != NULL)
    func (search, user_data);
  if (!prepare_folds (&trials, data, n_folds, error))
    return FALSE;

  trials.errors = g_new (double, TS_SEARCH_CANDIDATES * folds->len);
  g_mutex_init (&trials.mutex);
  ts_parallel_repeat (n_threads, run_trials, &trials);
  g_mutex_clear (&trials.mutex);
  g_free (trials.errors);

  if (trials.error == NULL && search->best < 0)
    g_set_error_literal (&trials.error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("Every candidate diverged. Try a lower learning rate."));
  if (trials.error != NULL)
    g_propagate_error (error, trials.error);
  return trials.error == NULL;
}
