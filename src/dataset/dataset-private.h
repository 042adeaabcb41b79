/* The steps that datasets for training and for scoring share. */

#pragma once

#include "dataset/dataset.h"
#include "table/levels.h"

/* Lists the rows part by part, leaving out those whose entry in @parts is TS_N_PARTS. @labels may
 * be NULL. */
void ts_dataset_arrange (TsDataset *dataset, TsRowSet rows, const int *labels, const guint8 *parts);
gboolean ts_dataset_encode (TsDataset *dataset, TsJob *job, GError **error);
