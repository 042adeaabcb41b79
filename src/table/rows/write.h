/* Writes chosen rows and columns of a list as CSV. Text that a spreadsheet would run as a formula
 * gets an apostrophe. */

#pragma once

#include "base/job.h"
#include "table/rows/list.h"

#define TS_ROW_NUMBER (-1)

typedef struct
{
  int column; /* of the list, or TS_ROW_NUMBER */
  char *name;
} TsWrittenColumn;

/* An empty array of TsWrittenColumn, which frees their names. */
GArray *ts_written_columns_new (void);

/* The file appears whole or not at all. */
gboolean ts_row_list_save (const TsRowList *list, TsRowSet entries, const GArray *columns,
                           const char *path, TsJob *job, GError **error);
