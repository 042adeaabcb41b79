/* Loads data to judge a saved model on, and notices when it is the data that trained it. */

#pragma once

#include "model/file/model-file.h"

/* Other data is all test part. The data trained on sets @trained_on and comes split as it was then,
 * with its dataset->data, unless it cannot be read a second time or @options read it otherwise. */
TsDataset *ts_scored_data_load (const TsStoredRun *run, TsSource *source,
                                const TsDataOptions *options, gboolean *trained_on, GError **error);
