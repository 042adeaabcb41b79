/* Some rows of a table with all their columns, and computed columns in front of those. It is what a
 * grid shows, sorts and searches. Reference-counted, and immutable once its maker has filled it.
 *
 * An entry is a place in the list, and a row a place in the table. */

#pragma once

#include "base/display.h"
#include "table/infer/data.h"
#include "table/row-set.h"

typedef struct
{
  char *name;
  double *values;        /* one for each entry; NAN is a gap */
  GStrv levels;          /* if not NULL, the values count these */
  gboolean are_classes;  /* so the levels have the classes' colours */
  TsDisplayFunc display; /* or NULL, for a few digits less than a file gets */
  int digits;            /* significant ones, in a file */
} TsAddedColumn;

typedef struct
{
  TsTable *table;
  TsData *data; /* what was decided about the table, or NULL */
  TsRowSet rows;
  TsReading *readings; /* of each of the table's columns; zeroed unless the maker knows them */
  TsAddedColumn *added;
  int n_added;
  int n_columns; /* the added ones, and then the table's */
} TsRowList;

/* Copies @rows. */
TsRowList *ts_row_list_new (TsTable *table, TsRowSet rows);
TsRowList *ts_row_list_new_for_data (TsData *data);
TS_DECLARE_COUNTED (TsRowList, ts_row_list)

/* Adds a column whose values are the caller's to fill. The result is valid until the next call. */
TsAddedColumn *ts_row_list_add (TsRowList *list, const char *name, TsDisplayFunc display);

const char *ts_row_list_get_name (const TsRowList *list, int column);

/* The name, which conditions use, after its translation if it has one. */
char *ts_row_list_dup_heading (const TsRowList *list, int column);

/* As the file has it, or as an added column displays it. */
char *ts_row_list_dup_text (const TsRowList *list, gsize entry, int column);

/* NAN for a gap, a word or a level. */
double ts_row_list_get_number (const TsRowList *list, gsize entry, int column);
gboolean ts_row_list_is_missing (const TsRowList *list, gsize entry, int column);
