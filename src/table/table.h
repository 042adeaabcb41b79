/* Named columns of cells, whatever format they came from. Immutable, reference-counted and safe to
 * read from any thread. builder.h makes one, and formats/registry.h reads one from a file. */

#pragma once

#include "base/counted.h"
#include "base/warnings.h"
#include "table/declarations.h"
#include "table/size-limits.h"

typedef struct _TsTable TsTable;

TS_DECLARE_COUNTED (TsTable, ts_table)

/* The table before values.h applied any readings to it, which may be @table itself. */
TsTable *ts_table_get_written (const TsTable *table);

gsize ts_table_count_rows (const TsTable *table);
int ts_table_count_columns (const TsTable *table);

/* Whether it has a row of this @number, counted from 1 as users count. */
gboolean ts_table_check_row (const TsTable *table, gint64 number, GError **error);

/* Whether the file named the columns; and whether it did, but left the first name empty. */
gboolean ts_table_has_header (const TsTable *table);
gboolean ts_table_first_is_unnamed (const TsTable *table);

/* What the reader left out or had to guess. */
const TsWarnings *ts_table_get_warnings (const TsTable *table);

/* Replaces @options with those that say how the file was read, such as the separator of a CSV. */
void ts_table_describe_reading (const TsTable *table, TsDataOptions *options);

const TsDeclarations *ts_table_get_declarations (const TsTable *table);

/* Never empty, and distinct from the other columns' names. */
const char *ts_table_get_column_name (const TsTable *table, int column);

/* Identifies the bytes that were read, to tell later whether they have changed. */
const char *ts_table_get_fingerprint (const TsTable *table);

/* The cell as it was written: 007 stays 007. */
char *ts_table_dup_text (const TsTable *table, gsize row, int column);

/* NAN if the cell is missing or no number. */
double ts_table_get_number (const TsTable *table, gsize row, int column);
gboolean ts_table_is_missing (const TsTable *table, gsize row, int column);

/* A bit for each TsForm in the column, except perhaps TS_FORM_WHOLE. For a table that is one part
 * of a stream, the earlier parts count too. */
guint ts_table_get_forms (const TsTable *table, int column);

/* For cursor.h, and for sharing out rows among threads. */
gsize ts_table_count_blocks (const TsTable *table);
const struct _TsBlock *ts_table_get_block (const TsTable *table, gsize index);
const struct _TsBlock *ts_table_find_block (const TsTable *table, gsize row);

/* Resolves a COLUMNS argument to an array of int, counted from 0. */
GArray *ts_table_find_columns (const TsTable *table, const char *columns, GError **error);

/* The COLUMNS argument that names these: by name where that is unambiguous, else by number. */
char *ts_table_name_columns (const TsTable *table, const int *columns, int n_columns);
