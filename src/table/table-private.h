/* The inside of a table, for the code in this folder that walks many cells. */

#pragma once

#include "table/formats/csv/reader.h"
#include "table/table.h"

struct _TsTable
{
  TsLayout layout;
  GPtrArray *blocks; /* of TsBlock */
  gsize n_rows;
  gsize rows_before; /* if it is one block of a stream */
  char *fingerprint;
  guint16 *forms;       /* for each column, a bit per TsForm met; whole numbers may be left out */
  char *decimal_marks;  /* for each column: the mark to read it with again, or 0 for no need */
  gboolean reads_again; /* any column */
  char decimal_mark;    /* the one that most columns use */
  GStrv warnings;
};

/* Empty, and with a copy of @layout's names. */
TsTable *ts_table_new (const TsLayout *layout);
TsTable *ts_table_read_with_hint (TsSource *source, const TsDataOptions *options, TsHeaderHint hint,
                                  gpointer hint_data, TsJob *job, GError **error);

const TsBlock *ts_table_find_block (const TsTable *table, gsize row);
double ts_table_read_again (const TsTable *table, const TsBlock *block, TsCell cell, int column);

/* A whole row as numbers, with NAN for other cells. Tells whether it may hold any such. */
gboolean ts_table_decode_row (const TsTable *table, const TsBlock *block, const TsCell *cells,
                              double *values);

/* The warning about the block's repeated header. */
char *ts_table_describe_repeat (const TsBlock *block);

static inline const TsBlock *
ts_table_get_block (const TsTable *table, gsize index)
{
  return g_ptr_array_index (table->blocks, index);
}

/* @row counts from the start of @block. */
static inline const TsCell *
ts_table_get_cells (const TsTable *table, const TsBlock *block, gsize row)
{
  return block->cells + row * table->layout.width;
}

/* The cells of a row of the table. @block, at first NULL, spares a search when rows are near. */
static inline const TsCell *
ts_table_seek (const TsTable *table, gsize row, const TsBlock **block)
{
  if (*block == NULL || row - (*block)->first_row >= (*block)->n_rows)
    *block = ts_table_find_block (table, row);
  return ts_table_get_cells (table, *block, row - (*block)->first_row);
}

static inline double
ts_table_get_value (const TsTable *table, const TsBlock *block, TsCell cell, int column)
{
  return G_LIKELY (table->decimal_marks[column] == 0)
             ? ts_block_get_value (block, cell)
             : ts_table_read_again (table, block, cell, column);
}
