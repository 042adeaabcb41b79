/* Reads many cells of a table quickly. Start with `TsCursor cursor = { table }`, then seek a row.
 * Seeking is cheapest near the last row sought. Each thread needs a cursor of its own. */

#pragma once

#include "table/block.h"
#include "table/table.h"

typedef struct
{
  const TsTable *table;
  const TsBlock *block;
  const TsCell *cells; /* of the row */
} TsCursor;

/* Returns @cursor. */
static inline const TsCursor *
ts_cursor_seek (TsCursor *cursor, gsize row)
{
  if (cursor->block == NULL || row - cursor->block->first_row >= cursor->block->n_rows)
    cursor->block = ts_table_find_block (cursor->table, row);
  cursor->cells = cursor->block->cells + (row - cursor->block->first_row) * cursor->block->width;
  return cursor;
}

/* NAN if the cell is missing or no number. */
static inline double
ts_cursor_get_number (const TsCursor *cursor, int column)
{
  return ts_block_get_value (cursor->block, cursor->cells[column]);
}

static inline TsForm
ts_cursor_get_form (const TsCursor *cursor, int column)
{
  return ts_block_get_form (cursor->block, cursor->cells[column]);
}

/* Returns @buffer or the table's own text. */
static inline const char *
ts_cursor_get_text (const TsCursor *cursor, int column, char buffer[TS_CELL_TEXT_SIZE])
{
  return ts_block_get_text (cursor->block, cursor->cells[column], buffer);
}

/* ts_cursor_get_number() for the whole row. FALSE promises that none of them is NAN. */
static inline gboolean
ts_cursor_get_numbers (const TsCursor *cursor, double *values)
{
  const TsCell *cells = cursor->cells;
  int width = cursor->block->width;
  TsCell flags = 0;

  for (int i = 0; i < width; i++)
    flags |= cells[i];
  /* The first two loops have no branches, so the compiler vectorises them. */
  if (flags % (1 << TS_CELL_DIGITS_SHIFT) == 0)
    for (int i = 0; i < width; i++)
      values[i] = (int) (cells[i] >> TS_CELL_DIGITS_SHIFT);
  else if ((flags & TS_CELL_WORD) == 0)
    for (int i = 0; i < width; i++)
      values[i] = ts_cell_unpack (cells[i]);
  else
    for (int i = 0; i < width; i++)
      values[i] = ts_cursor_get_number (cursor, i);
  return (flags & TS_CELL_WORD) != 0;
}
