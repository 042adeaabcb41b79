#include "run/trials/fold.h"

#include "base/system.h"
#include "run/training.h"

#include <glib/gi18n.h>

static gboolean
may_go_on (TsFold fold, TsJob *job, GError **error)
{
  if (fold.deadline == 0 || g_get_monotonic_time () < fold.deadline)
    return !g_cancellable_set_error_if_cancelled (ts_job_get_cancellable (job), error);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _ ("The time is up."));
  return FALSE;
}

TsSnapshot *
ts_fold_train (TsData *data, const TsSettings *settings, TsFold fold, TsJob *job, GError **error)
{
  TsPreparation preparation = ts_settings_get_preparation (settings);
  TsSettings alone = *settings;
  g_autoptr (TsDataset) dataset = NULL;
  g_autoptr (TsModel) model = NULL;
  g_autoptr (TsTraining) training = NULL;

  alone.threads = 1;
  alone.gradient_check = FALSE;
  preparation.n_folds = fold.n_folds;
  preparation.fold = fold.index;
  preparation.pool = fold.pool;

  /* Only early stopping has a use for validation rows here. */
  if (settings->patience == 0)
    preparation.validation = 0;

  if (!may_go_on (fold, job, error)
      || (dataset = ts_dataset_new (data, &preparation, NULL, error)) == NULL
      || (model = ts_model_new (dataset->encoder, &alone, NULL, error)) == NULL
      || (training = ts_training_new (dataset, model, error)) == NULL)
    return NULL;

  while (dataset->parts[TS_PART_TEST].n > 0 && ts_training_advance (training, G_MAXINT64))
    if (!may_go_on (fold, job, error))
      return NULL;
  return ts_training_take_snapshot (training, FALSE);
}

int
ts_fold_count_threads (const TsSettings *settings)
{
  return settings->threads > 0 ? settings->threads : ts_system_count_processors ();
}
