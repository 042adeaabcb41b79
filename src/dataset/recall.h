/* Reads a model's own data again through what its encoder recorded, so that the columns' types,
 * roles and values, the task and the classes stay what they were, whatever today's rules would say.
 */

#pragma once

#include "base/job.h"
#include "dataset/encoder.h"

/* @open is NULL, or data from the same bytes, whose table may serve again. */
TsData *ts_recall_data (const TsEncoder *encoder, TsSource *source, const TsDataOptions *options,
                        TsData *open, TsJob *job, GError **error);
