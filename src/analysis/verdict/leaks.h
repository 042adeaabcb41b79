/* Finds the input columns that alone give the answer away. */

#pragma once

#include "base/job.h"
#include "dataset/split/split.h"

/* Their indexes, as an array of int. It looks at a sample of the rows. */
GArray *ts_leaks_find (const TsData *data, const TsSplit *split, TsJob *job);
