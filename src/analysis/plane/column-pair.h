/* Which two input columns say the most about the target. */

#pragma once

#include "dataset/dataset.h"

/* Judges by the given rows of a dataset with two inputs or more. */
void ts_column_pair_choose (const TsDataset *dataset, const guint32 *rows, gsize n_rows,
                            int pair[2]);
