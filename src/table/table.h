/* The cells of a file. Immutable, reference-counted and safe to read from any thread. */

#pragma once

#include "base/job.h"
#include "table/data-options.h"
#include "table/source.h"

#define TS_MAX_COLUMNS 20000
#define TS_MAX_ROWS 50000000
#define TS_MAX_FIELD_BYTES (1 << 20)

typedef struct _TsTable TsTable;

/* How the text was read. */
typedef struct
{
  char separator; /* as in separator.h */
  char decimal_mark;
  gsize lines_above;
} TsDialect;

TsTable *ts_table_read (TsSource *source, const TsDataOptions *options, TsJob *job, GError **error);
TsTable *ts_table_ref (TsTable *table);
void ts_table_unref (TsTable *table);

gsize ts_table_count_rows (const TsTable *table);
int ts_table_count_columns (const TsTable *table);
gboolean ts_table_has_header (const TsTable *table);
TsDialect ts_table_get_dialect (const TsTable *table);

/* Sets the separator, decimal mark, header and lines to skip to what they were found to be. */
void ts_table_describe_reading (const TsTable *table, TsDataOptions *options);

/* Never empty, and distinct from the other columns' names. */
const char *ts_table_get_column_name (const TsTable *table, int column);

/* Identifies the bytes that were read, to tell later whether they have changed. */
const char *ts_table_get_fingerprint (const TsTable *table);

/* The cell as it was written: 007 stays 007. */
char *ts_table_dup_text (const TsTable *table, gsize row, int column);

/* NAN if the cell is missing or no number. */
double ts_table_get_number (const TsTable *table, gsize row, int column);
gboolean ts_table_is_missing (const TsTable *table, gsize row, int column);

/* Judged by its name; or, for the first, by whether it counts or names the rows. */
gboolean ts_table_is_identifier (const TsTable *table, int column);

/* Resolves a COLUMNS argument to an array of int, counted from 0. */
GArray *ts_table_find_columns (const TsTable *table, const char *columns, GError **error);

/* The COLUMNS argument that names these: by name where that is unambiguous, else by number. */
char *ts_table_name_columns (const TsTable *table, const int *columns, int n_columns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTable, ts_table_unref)
