/* Learns an encoder from the training rows: medians, levels and scalings. */

#pragma once

#include "base/job.h"
#include "dataset/encoder.h"
#include "dataset/preparation.h"
#include "table/row-set.h"

/* A column's commonest levels get a feature each, up to this many. The rest share one. */
#define TS_MAX_OWN_LEVELS 100

/* How many features ts_dataset_new() would make, near enough to size a network. */
int ts_dataset_estimate_features (const TsData *data, int degree, gboolean sines);

TsEncoder *ts_fit_encoder (const TsData *data, TsRowSet rows, const TsPreparation *preparation,
                           TsJob *job, GError **error);
