#include "table/values.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "table/block.h"
#include "table/table-private.h"

#include <math.h>

typedef struct
{
  const TsTable *written;
  TsTable *table;
  const TsReading *readings;
  GHashTable *const *spellings;
  GArray *columns; /* those that may change */
} Conversion;

/* One block on its way. It borrows the written block's text unless it has spellings to add. */
typedef struct
{
  const TsBlock *written;
  TsBlock *block;
  gsize word_capacity;
  GString *text;
} Copy;

/* What a written word became, in the last column that had it. */
typedef struct
{
  int column_number; /* from 1 */
  TsCell cell;
} Memo;

static TsCell
add_word (Copy *copy, TsWord word)
{
  TsBlock *block = copy->block;

  if (block->n_words == copy->word_capacity)
    block->words = g_renew (TsWord, block->words, copy->word_capacity *= 2);
  block->words[block->n_words] = word;
  return block->n_words++ << 1 | TS_CELL_WORD;
}

static TsCell
respell (Copy *copy, TsCell cell, const char *text, GHashTable *spellings)
{
  const char *common = g_hash_table_lookup (spellings, text);
  TsWord word;

  if (common == NULL)
    return cell;
  if (copy->text == NULL)
    copy->text = g_string_new_len (copy->written->text, copy->written->text_length);
  word = (TsWord){ NAN, copy->text->len, TS_FORM_WORD };
  g_string_append_len (copy->text, common, strlen (common) + 1);
  return add_word (copy, word);
}

static double
read_value (const TsBlock *block, TsCell cell, const TsReading *reading)
{
  gboolean is_number = ts_form_is_number (ts_block_get_form (block, cell));
  char buffer[TS_CELL_TEXT_SIZE];
  TsQuantity quantity;
  const char *text;

  if (!ts_reading_is_date (reading)
      && (!reading->has_quantities
          || (is_number && (reading->unit[0] == '\0' || !(cell & TS_CELL_WORD)))))
    return ts_block_get_value (block, cell);
  /* €12 is a number to the table, but not one in a column of dollars. */
  text = ts_block_get_text (block, cell, buffer);
  if (is_number && !ts_reading_is_date (reading)
      && (!ts_quantity_parse (text, 0, &quantity)
          || ts_unit_get_factor (quantity.suffix, reading->unit) == 1))
    return ts_block_get_value (block, cell);
  return ts_reading_parse (reading, text);
}

static TsCell
convert_cell (Copy *copy, TsCell cell, const TsReading *reading, GHashTable *spellings)
{
  const TsBlock *written = copy->written;
  double before = ts_block_get_value (written, cell);
  char buffer[TS_CELL_TEXT_SIZE];
  double value;

  if (reading->blank_is_zero && cell == TS_CELL_EMPTY)
    return add_word (copy, (TsWord){ 0, TS_WORD_NO_TEXT, TS_FORM_WHOLE });
  if (ts_block_get_form (written, cell) == TS_FORM_MISSING)
    return cell;
  if (spellings != NULL)
    return respell (copy, cell, ts_block_get_text (written, cell, buffer), spellings);
  value = read_value (written, cell, reading);
  if (reading->n_codes > 0 && ts_reading_is_code (reading, value))
    return TS_CELL_EMPTY;
  if (value == before || (isnan (value) && isnan (before)))
    return cell;
  return add_word (
      copy,
      (TsWord){ value, cell & TS_CELL_WORD ? written->words[cell >> 1].offset : TS_WORD_NO_TEXT,
                isnan (value)            ? TS_FORM_WORD
                : value == floor (value) ? TS_FORM_WHOLE
                                         : TS_FORM_POINT });
}

static void
convert_column (Copy *copy, const Conversion *conversion, int column, Memo *memos)
{
  const TsReading *reading = &conversion->readings[column];
  GHashTable *spellings = conversion->spellings != NULL ? conversion->spellings[column] : NULL;
  TsBlock *block = copy->block;

  for (gsize row = 0; row < block->n_rows; row++)
    {
      TsCell *cell = &block->cells[row * block->width + column];
      Memo *memo = *cell & TS_CELL_WORD ? &memos[*cell >> 1] : &(Memo){ 0 };

      if (memo->column_number != column + 1)
        *memo = (Memo){ column + 1, convert_cell (copy, *cell, reading, spellings) };
      *cell = memo->cell;
      block->forms[column] |= 1 << ts_block_get_form (block, *cell);
    }
}

static void
convert_block (gsize index, gpointer data)
{
  const Conversion *conversion = data;
  const TsBlock *written = ts_table_get_block (conversion->written, index);
  TsBlock *block = g_memdup2 (written, sizeof *written);
  g_autofree Memo *memos = g_new0 (Memo, written->n_words);
  Copy copy = { written, block, 2 * written->n_words };

  block->cells = g_memdup2 (written->cells, written->n_rows * written->width * sizeof (TsCell));
  block->words = memcpy (g_new (TsWord, copy.word_capacity), written->words,
                         written->n_words * sizeof (TsWord));
  block->forms = g_new0 (guint32, block->width);
  for (guint i = 0; i < conversion->columns->len; i++)
    convert_column (&copy, conversion, g_array_index (conversion->columns, int, i), memos);
  block->words = g_renew (TsWord, block->words, block->n_words);
  block->borrows_text = copy.text == NULL;
  if (copy.text != NULL)
    {
      block->text_length = copy.text->len;
      block->text = g_string_free (copy.text, FALSE);
    }
  conversion->table->blocks->pdata[index] = block;
}

static void
free_block (gpointer block)
{
  if (block != NULL)
    ts_block_free (block);
}

static TsTable *
create_table (TsTable *written)
{
  TsTable *table = g_atomic_rc_box_new0 (TsTable);

  table->written = ts_table_ref (ts_table_get_written (written));
  table->names = g_ptr_array_ref (written->names);
  table->has_header = written->has_header;
  table->first_is_unnamed = written->first_is_unnamed;
  table->blocks = g_ptr_array_new_with_free_func (free_block);
  g_ptr_array_set_size (table->blocks, written->blocks->len);
  table->n_rows = written->n_rows;
  table->forms = g_memdup2 (written->forms, written->names->len * sizeof (guint16));
  table->warnings = ts_warnings_new ();
  ts_warnings_extend (table->warnings, written->warnings);
  ts_data_options_copy (&table->reading, &written->reading);
  table->fingerprint = g_strdup (written->fingerprint);
  return table;
}

static void
gather_forms (TsTable *table, const GArray *columns)
{
  for (guint i = 0; i < columns->len; i++)
    table->forms[g_array_index (columns, int, i)] = 0;
  for (guint b = 0; b < table->blocks->len; b++)
    {
      TsBlock *block = table->blocks->pdata[b];

      for (gsize i = 0; i < block->width; i++)
        table->forms[i] |= block->forms[i];
      g_clear_pointer (&block->forms, g_free);
    }
}

static gboolean
is_changed_by (const TsTable *written, int column, const TsReading *reading)
{
  return ts_reading_is_date (reading) || reading->n_codes > 0 || reading->blank_is_zero
         || (reading->has_quantities
             && (reading->unit[0] != '\0' || (written->forms[column] & 1 << TS_FORM_WORD) != 0));
}

TsTable *
ts_table_apply_readings (TsTable *written, const TsReading *readings, GHashTable *const *spellings,
                         TsJob *job, GError **error)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (TsTable) values = NULL;
  int width = ts_table_count_columns (written);

  for (int i = 0; i < width; i++)
    if (is_changed_by (written, i, &readings[i]) || (spellings != NULL && spellings[i] != NULL))
      g_array_append_val (columns, i);
  if (columns->len == 0)
    return ts_table_ref (written);
  if (!ts_memory_check ((double) written->n_rows
                            * (2.0 * width * sizeof (TsCell) + columns->len * sizeof (TsWord)),
                        error))
    return NULL;

  values = create_table (written);
  if (!ts_parallel_run (written->blocks->len, convert_block,
                        &(Conversion){ written, values, readings, spellings, columns }, job, 0.95,
                        0.95, error))
    return NULL;
  gather_forms (values, columns);
  return g_steal_pointer (&values);
}
