/* The steps that datasets for training and for scoring share. */

#pragma once

#include "dataset/dataset.h"
#include "table/levels.h"

/* Keeps the rows that have a part, part by part. @labels may be NULL. */
void ts_dataset_arrange (TsDataset *dataset, TsRowSet rows, const int *labels, const guint8 *parts);
gboolean ts_dataset_encode (TsDataset *dataset, TsJob *job, GError **error);
