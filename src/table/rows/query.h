/* Finds, sorts and cuts short the entries of a list. */

#pragma once

#include "base/job.h"
#include "table/rows/list.h"

typedef enum
{
  TS_SORT_NONE,
  TS_SORT_ASCENDING,
  TS_SORT_DESCENDING,
} TsSort;

/* Zeroed, it gives every entry in the list's order. */
typedef struct
{
  char *search; /* as for ts_condition_from_search() */
  TsSort sort;
  int column;
  gsize limit; /* or 0 */
} TsRowQuery;

/* The entries, as guint32. Numbers come before words and gaps last, whichever way they are sorted,
 * and equal cells keep their order. */
GArray *ts_row_query_run (const TsRowQuery *query, const TsRowList *list, TsJob *job,
                          GError **error);
