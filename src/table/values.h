/* Turns a table of cells as they were written into one of values, so that nothing that reads it
 * afterwards has to know of dates, units, codes or spellings. */

#pragma once

#include "base/job.h"
#include "table/reading.h"
#include "table/table.h"

/* Reads @written through @readings, one for each column. A cell that then has no value is a word,
 * and a code is a gap. @spellings is NULL, or has for each column NULL or a table from spellings.h.
 * If no cell can change, this is @written itself. A result that was made without @spellings may be
 * passed in again, to add to its readings. */
TsTable *ts_table_apply_readings (TsTable *written, const TsReading *readings,
                                  GHashTable *const *spellings, TsJob *job, GError **error);
