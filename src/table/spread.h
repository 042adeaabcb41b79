/* The median and the standard deviation of a column's numbers. Both are NAN where there are too
 * few. */

#pragma once

#include "table/row-set.h"
#include "table/table.h"

/* Holds a double for each of @rows meanwhile. */
double ts_table_find_median (const TsTable *table, int column, TsRowSet rows);

/* Of a sample: its variance divides by n − 1. */
double ts_table_find_deviation (const TsTable *table, int column, TsRowSet rows);
