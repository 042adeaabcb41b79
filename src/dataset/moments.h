/* The range, median, mean and deviation of columns over some rows. */

#pragma once

#include "base/job.h"
#include "dataset/encoder.h"
#include "table/levels.h"

/* The sums are of distances from a value near the middle, so that a large mean does not swamp a
 * small variance in rounding. */
typedef struct
{
  double middle;
  double sum, squares;
  gsize n;
  double min, max;
} TsMoments;

/* Fills one for each of @columns, with the median as its middle; on a large table, that of a
 * sample. Fails only if cancelled. */
gboolean ts_moments_measure (const TsData *data, const int *columns, int n_columns, TsRowSet rows,
                             TsMoments *moments, TsJob *job, GError **error);
void ts_moments_init (TsMoments *moments, double middle);

/* To mean 0 and deviation 1. A constant is only centred. */
TsScaling ts_moments_get_scaling (const TsMoments *moments);

static inline void
ts_moments_add (TsMoments *moments, double value)
{
  double offset = value - moments->middle;

  moments->sum += offset;
  moments->squares += offset * offset;
  moments->n++;
  moments->min = moments->min < value ? moments->min : value;
  moments->max = moments->max > value ? moments->max : value;
}
