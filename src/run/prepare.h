/* From data and options to a run at epoch 0. */

#pragma once

#include "run/training.h"
#include "settings/options.h"

/* Resolves the settings, prepares the dataset and draws or reads the start weights. */
TsTraining *ts_training_prepare (TsData *data, const TsOptions *options, TsJob *job,
                                 GError **error);

/* The same, but uses @dataset instead of preparing one, and starts from the weights of @start if
 * they fit and are more than a fresh draw. Either may be NULL. */
TsTraining *ts_training_prepare_from (TsData *data, const TsOptions *options, TsDataset *dataset,
                                      const TsModel *start, TsJob *job, GError **error);
