/* Turns a table of cells as they were written into one of values, so that nothing that reads it
 * afterwards has to know of dates, units, codes or spellings. */

#pragma once

#include "base/job.h"
#include "table/reading.h"
#include "table/table.h"

/* Reads ts_table_get_written() of @table through @readings, one for each column. A cell that then
 * has no value is a word, and a code is a gap. @spellings is NULL, or has for each column NULL or a
 * table from spellings.h. If no cell can change, this is the written table itself. */
TsTable *ts_table_apply_readings (TsTable *table, const TsReading *readings,
                                  GHashTable *const *spellings, TsJob *job, GError **error);

/* Whether @reading could change a cell in @column of the written table. */
gboolean ts_table_is_changed_by (const TsTable *table, int column, const TsReading *reading);
