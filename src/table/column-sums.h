/* Running statistics for every column of a table. Each statistic is an array with an entry per
 * column, so that adding a row is one vector loop. */

#pragma once

#include "table/cursor.h"

/* Rows are summed in at most this many parts. The number does not depend on the threads, so
 * rounding is the same on every machine. */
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

/* Adds the cursor's row. Cells that are not numbers count as gaps; FALSE promises that there were
 * none. */
gboolean ts_column_sums_add_row (TsColumnSums *sums, const TsCursor *cursor);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsColumnSums, ts_column_sums_clear)
