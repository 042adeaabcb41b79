/* Which two input columns say the most about the target. */

#pragma once

#include "dataset/dataset.h"

/* Judges by the given rows of a dataset with two inputs or more. */
void ts_column_pair_choose (const TsDataset *dataset, const guint32 *rows, gsize n_rows,
                            int pair[2]);

/* How much a place in a picture says of the target, to compare pictures of the same rows by.
 * @values holds the rows' places along the first axis, then along the second. */
double ts_column_pair_score (const TsDataset *dataset, const guint32 *rows, gsize n_rows,
                             const double *values);
