/* Tells which cells or rows are the same, through 64-bit keys. Two that differ are too unlikely to
 * share a key for that to matter. */

#pragma once

#include "table/row-set.h"
#include "table/table.h"

#define TS_KEY_MISSING 0

/* Spreads the bits of @number. */
guint64 ts_key_mix (guint64 number);

/* A key for the cell of each of @rows. 1 and 1.0 have the same. */
guint64 *ts_keys_new_for_column (const TsTable *table, int column, TsRowSet rows);

/* A key for each of @rows, from how its cells are written in the columns that are @compared. */
guint64 *ts_keys_new_for_rows (const TsTable *table, const gboolean *compared, TsRowSet rows);

/* For each key, its leader: the index of the first one that equals it. */
guint32 *ts_keys_find_leaders (const guint64 *keys, gsize n);

/* The leaders of the rows that share a value in @column. A row with a gap there stands alone. */
guint32 *ts_keys_group_rows (const TsTable *table, int column, TsRowSet rows);
