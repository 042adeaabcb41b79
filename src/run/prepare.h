/* From data and options to a run at epoch 0. */

#pragma once

#include "run/training.h"
#include "settings/options.h"

/* Resolves the settings, prepares the dataset and draws or reads the start weights. */
TsTraining *ts_training_prepare (TsData *data, const TsOptions *options, TsJob *job,
                                 GError **error);
