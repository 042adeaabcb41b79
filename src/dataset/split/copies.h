/* Finds the rows that are copies of others. Where the inputs can take only a few values, rows agree
 * by chance, and those are no copies. Saved runs rely on getting the same answer for ever. */

#pragma once

#include "table/infer/data.h"
#include "table/row-set.h"

/* For each of @rows, the index of the first of its copies, which may be its own; or NULL if there
 * are none. Rows may differ in the columns named @ignored. @n_copies leaves the first ones out. */
guint32 *ts_copies_find (const TsData *data, TsRowSet rows, const char *const *ignored,
                         gsize *n_copies);

/* The names of the columns that are neither input nor target. */
GStrv ts_copies_list_ignored (const TsData *data);
