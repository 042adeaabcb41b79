/* Running sums for every column of a table. Each kind lies in an array of its own, so that adding a
 * row is one vector loop. */

#pragma once

#include "table/cursor.h"

/* Fixed, so that results are the same whatever the number of threads. */
#define TS_MAX_SUMMED_PARTS 16

typedef struct
{
  int width;
  double *row; /* scratch */
  double *gaps, *mins, *maxes;
  double *sums, *squares; /* of the distances from @middles */
  double *fractions;      /* the greatest distance from a whole number */
  double *middles;        /* 0 unless the owner sets them */
} TsColumnSums;

void ts_column_sums_init (TsColumnSums *sums, int width);
void ts_column_sums_clear (TsColumnSums *sums);

/* Cells that are no numbers are passed over. Tells whether there may have been any. */
gboolean ts_column_sums_add_row (TsColumnSums *sums, const TsCursor *cursor);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsColumnSums, ts_column_sums_clear)
