/* Learns an encoder from the training rows: medians, levels, scalings and features. */

#pragma once

#include "base/job.h"
#include "dataset/encoder.h"
#include "dataset/preparation.h"
#include "table/row-set.h"

/* Where rare levels count as the average, a level has a feature if it has this many rows. */
#define TS_MIN_LEVEL_ROWS 3

/* How many features ts_dataset_new() would make, near enough to size a network. */
int ts_dataset_estimate_features (const TsData *data, int degree, gboolean sines);

/* @wild holds TsWildValue; those that are held out are passed over. */
TsEncoder *ts_fit_encoder (const TsData *data, TsRowSet rows, const GArray *wild,
                           const TsPreparation *preparation, TsJob *job, GError **error);
