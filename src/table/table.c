#include "table/table-private.h"

#include "table/block.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

static void
clear_table (TsTable *table)
{
  g_ptr_array_unref (table->names);
  g_ptr_array_unref (table->blocks);
  ts_warnings_free (table->warnings);
  ts_data_options_clear (&table->reading);
  g_free (table->fingerprint);
  g_free (table->forms);
  g_strfreev (table->declarations.tables);
  g_free (table->declarations.columns);
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    g_clear_pointer (&table->declarations.held_out[i], ts_table_unref);
  g_clear_pointer (&table->declarations.labels, ts_source_unref);
  g_free (table->declarations.labels_fingerprint);
  g_clear_pointer (&table->written, ts_table_unref);
}

TS_DEFINE_COUNTED (TsTable, ts_table, clear_table)

TsTable *
ts_table_get_written (const TsTable *table)
{
  return table->written != NULL ? table->written : (TsTable *) table;
}

gsize
ts_table_count_rows (const TsTable *table)
{
  return table->n_rows;
}

gboolean
ts_table_check_row (const TsTable *table, gint64 number, GError **error)
{
  int n_rows = (int) table->n_rows;

  if (number >= 1 && number <= n_rows)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               ngettext ("There is no such row: the data has %d row.",
                         "There is no such row: the data has %d rows.", n_rows),
               n_rows);
  return FALSE;
}

int
ts_table_count_columns (const TsTable *table)
{
  return table->names->len;
}

gboolean
ts_table_has_header (const TsTable *table)
{
  return table->has_header;
}

gboolean
ts_table_first_is_unnamed (const TsTable *table)
{
  return table->first_is_unnamed;
}

const TsWarnings *
ts_table_get_warnings (const TsTable *table)
{
  return table->warnings;
}

void
ts_table_describe_reading (const TsTable *table, TsDataOptions *options)
{
  ts_data_options_copy (options, &table->reading);
}

const TsDeclarations *
ts_table_get_declarations (const TsTable *table)
{
  return &ts_table_get_written (table)->declarations;
}

const char *
ts_table_get_column_name (const TsTable *table, int column)
{
  return g_ptr_array_index (table->names, column);
}

const char *
ts_table_get_fingerprint (const TsTable *table)
{
  return table->fingerprint;
}

guint
ts_table_get_forms (const TsTable *table, int column)
{
  return table->forms[column];
}

gsize
ts_table_count_blocks (const TsTable *table)
{
  return table->blocks->len;
}

const TsBlock *
ts_table_get_block (const TsTable *table, gsize index)
{
  return g_ptr_array_index (table->blocks, index);
}

const TsBlock *
ts_table_find_block (const TsTable *table, gsize row)
{
  gsize low = 0;
  gsize high = table->blocks->len;

  while (high - low > 1)
    {
      gsize middle = (low + high) / 2;

      if (ts_table_get_block (table, middle)->first_row <= row)
        low = middle;
      else
        high = middle;
    }
  return ts_table_get_block (table, low);
}

static TsCell
get_cell (const TsBlock *block, gsize row, int column)
{
  return block->cells[(row - block->first_row) * block->width + column];
}

char *
ts_table_dup_text (const TsTable *table, gsize row, int column)
{
  char buffer[TS_CELL_TEXT_SIZE];
  const TsBlock *block = ts_table_find_block (ts_table_get_written (table), row);

  return g_strdup (ts_block_get_text (block, get_cell (block, row, column), buffer));
}

double
ts_table_get_number (const TsTable *table, gsize row, int column)
{
  const TsBlock *block = ts_table_find_block (table, row);

  return ts_block_get_value (block, get_cell (block, row, column));
}

gboolean
ts_table_is_missing (const TsTable *table, gsize row, int column)
{
  const TsBlock *block = ts_table_find_block (table, row);

  return ts_block_get_form (block, get_cell (block, row, column)) == TS_FORM_MISSING;
}
