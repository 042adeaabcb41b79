#include "table/builder.h"

#include "base/error.h"
#include "base/memory.h"
#include "table/block-writer.h"
#include "table/cursor.h"
#include "table/table-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLOCK_CELLS 65536
#define BLOCK_TEXT_BYTES (1 << 20)

struct _TsTableBuilder
{
  TsTable *table;
  double bytes; /* that its blocks take */
  TsVocabulary vocabulary;
  TsBlockWriter writer; /* for the rows that are not yet in the table */
  gsize block_rows;
};

gboolean
ts_table_builder_check_width (gsize width, GError **error)
{
  if (width > TS_MAX_COLUMNS)
    g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE,
                         _ ("The table has more than 20,000 columns, which is the limit."));
  return width <= TS_MAX_COLUMNS;
}

static char *
make_name (const char *written, int column, GHashTable *uses)
{
  g_autofree char *base = written != NULL && *written != '\0'
                              ? g_utf8_normalize (written, -1, G_NORMALIZE_NFC)
                              : g_strdup_printf ("column%d", column + 1);
  char *name = g_strdup (base);

  /* The column's number makes the name distinct, unless another column is called just that. */
  while (g_hash_table_contains (uses, name))
    {
      g_autofree char *taken = name;

      name = g_strdup_printf ("%s_%d", taken, column + 1);
    }
  g_hash_table_add (uses, name);
  return name;
}

static TsTable *
create_table (GPtrArray *names)
{
  TsTable *table = g_atomic_rc_box_new0 (TsTable);

  table->names = g_ptr_array_ref (names);
  table->blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_block_free);
  table->warnings = ts_warnings_new ();
  table->forms = g_new0 (guint16, names->len);
  table->declarations.columns = g_new0 (TsDeclaredColumn, names->len);
  return table;
}

static void
begin_row (TsTableBuilder *builder)
{
  for (gsize i = 0; i < builder->writer.block->width; i++)
    builder->writer.row[i] = TS_CELL_EMPTY;
}

static gboolean
begin_block (TsTableBuilder *builder, GError **error)
{
  if (!ts_block_writer_init (&builder->writer, builder->table->names->len, builder->block_rows,
                             &builder->vocabulary, error))
    return FALSE;
  begin_row (builder);
  return TRUE;
}

static gboolean
end_block (TsTableBuilder *builder, GError **error)
{
  return ts_table_builder_add_block (builder, ts_block_writer_finish (&builder->writer), error)
         && begin_block (builder, error);
}

TsTableBuilder *
ts_table_builder_new (int width, const char *const *names, const TsDataOptions *options,
                      GError **error)
{
  g_autoptr (GHashTable) uses = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) distinct = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (TsTableBuilder) builder = NULL;

  g_return_val_if_fail (width > 0, NULL);
  if (!ts_table_builder_check_width (width, error))
    return NULL;
  for (int i = 0; i < width; i++)
    g_ptr_array_add (distinct, make_name (names != NULL ? names[i] : NULL, i, uses));
  builder = g_new0 (TsTableBuilder, 1);
  builder->table = create_table (distinct);
  builder->table->has_header = names != NULL;
  builder->table->first_is_unnamed = names != NULL && *names[0] == '\0';
  builder->table->reading.has_first_layout = options->has_first_layout;
  builder->block_rows = BLOCK_CELLS / width;
  ts_vocabulary_init (&builder->vocabulary, options);
  return begin_block (builder, error) ? g_steal_pointer (&builder) : NULL;
}

void
ts_table_builder_free (TsTableBuilder *builder)
{
  ts_block_writer_clear (&builder->writer);
  ts_vocabulary_clear (&builder->vocabulary);
  ts_table_unref (builder->table);
  g_free (builder);
}

void
ts_table_builder_set_number (TsTableBuilder *builder, int column, double value)
{
  ts_block_writer_set_number (&builder->writer, column, value);
}

void
ts_table_builder_set_text (TsTableBuilder *builder, int column, const char *text)
{
  ts_block_writer_set_text (&builder->writer, column, text, strlen (text));
}

gboolean
ts_table_builder_end_row (TsTableBuilder *builder, GError **error)
{
  const TsBlock *block = builder->writer.block;

  ts_block_writer_end_row (&builder->writer);
  if (block->n_rows == builder->block_rows || block->text_length > BLOCK_TEXT_BYTES)
    return end_block (builder, error);
  begin_row (builder);
  return TRUE;
}

void
ts_table_builder_warn (TsTableBuilder *builder, TsRemedy remedy, char *warning)
{
  ts_warnings_add_curable (builder->table->warnings, remedy, warning);
}

void
ts_table_builder_note_option (TsTableBuilder *builder, TsDataOption option, const char *value)
{
  ts_data_options_set (&builder->table->reading, option, value, NULL);
}

TsDeclarations *
ts_table_builder_declare (TsTableBuilder *builder)
{
  return &builder->table->declarations;
}

void
ts_table_builder_disown_names (TsTableBuilder *builder)
{
  builder->table->has_header = FALSE;
}

gboolean
ts_table_builder_flush (TsTableBuilder *builder, GError **error)
{
  return builder->writer.block->n_rows == 0 || end_block (builder, error);
}

/* A number with a comma or a thousands mark is copied by its value, as its text could be misread.
 */
static void
copy_cell (TsBlockWriter *writer, gsize column, const TsCursor *cursor, int from)
{
  char buffer[TS_CELL_TEXT_SIZE];
  const char *text = ts_cursor_get_text (cursor, from, buffer);
  double value = ts_cursor_get_number (cursor, from);

  if (!isnan (value) && strpbrk (text, ".,") != NULL)
    ts_block_writer_set_number (writer, column, value);
  else
    ts_block_writer_set_text (writer, column, text, strlen (text));
}

static void
widen_block (TsTableBuilder *builder, TsBlock *block, const TsTable *other, const GArray *columns)
{
  g_autofree TsCell *narrow = block->cells;
  TsBlockWriter writer = { block, NULL, &builder->vocabulary, block->n_words, block->text_length };
  TsCursor cursor = { other };
  gsize width = block->width;

  block->width += columns->len;
  writer.row = block->cells = g_new (TsCell, block->n_rows * block->width);
  for (gsize row = 0; row < block->n_rows; row++, writer.row += block->width)
    {
      memcpy (writer.row, narrow + row * width, width * sizeof (TsCell));
      ts_cursor_seek (&cursor, block->first_row + row);
      for (gsize i = width; i < block->width; i++)
        {
          copy_cell (&writer, i, &cursor, g_array_index (columns, int, i - width));
          builder->table->forms[i] |= 1 << ts_block_get_form (block, writer.row[i]);
        }
    }
  ts_block_writer_finish (&writer);
}

void
ts_table_builder_join (TsTableBuilder *builder, const TsTable *other, const GArray *columns)
{
  g_autoptr (GHashTable) uses = g_hash_table_new (g_str_hash, g_str_equal);
  TsTable *table = builder->table;
  guint width = table->names->len + columns->len;

  for (guint i = 0; i < table->names->len; i++)
    g_hash_table_add (uses, table->names->pdata[i]);
  table->forms = g_renew (guint16, table->forms, width);
  table->declarations.columns = g_renew (TsDeclaredColumn, table->declarations.columns, width);
  for (guint i = 0; i < columns->len; i++)
    {
      int from = g_array_index (columns, int, i);
      int column = (int) table->names->len;

      table->forms[column] = 0;
      table->declarations.columns[column] = other->declarations.columns[from];
      g_ptr_array_add (
          table->names,
          make_name (other->has_header ? other->names->pdata[from] : "label", column, uses));
    }
  for (guint i = 0; i < table->blocks->len; i++)
    widen_block (builder, table->blocks->pdata[i], other, columns);
}

TsTable *
ts_table_builder_finish (TsTableBuilder *builder, const char *fingerprint, GError **error)
{
  TsTable *table = builder->table;
  TsTable *next;

  if (!ts_table_builder_flush (builder, error))
    return NULL;
  table->fingerprint = g_strdup (fingerprint);

  /* The next part of a stream inherits everything but the rows. */
  next = builder->table = create_table (table->names);
  next->has_header = table->has_header;
  next->first_is_unnamed = table->first_is_unnamed;
  memcpy (next->forms, table->forms, table->names->len * sizeof (guint16));
  ts_data_options_copy (&next->reading, &table->reading);
  ts_warnings_extend (builder->table->warnings, table->warnings);
  builder->bytes = 0;
  return table;
}

gboolean
ts_table_builder_add_block (TsTableBuilder *builder, TsBlock *block, GError **error)
{
  TsTable *table = builder->table;

  g_ptr_array_add (table->blocks, block);
  block->first_row = table->n_rows;
  table->n_rows += block->n_rows;
  for (gsize i = 0; i < block->width; i++)
    table->forms[i] |= block->forms[i];
  g_clear_pointer (&block->forms, g_free);
  builder->bytes += block->n_rows * block->width * sizeof (TsCell)
                    + block->n_words * sizeof (TsWord) + block->text_length;
  if (table->n_rows <= TS_MAX_ROWS)
    return ts_memory_check (builder->bytes, error);
  g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE,
                       _ ("The table has more than 50 million rows, which is the limit."));
  return FALSE;
}

const TsTable *
ts_table_builder_peek (const TsTableBuilder *builder)
{
  return builder->table;
}

void
ts_table_builder_reread_column (TsTableBuilder *builder, int column, char decimal_mark)
{
  for (guint i = 0; i < builder->table->blocks->len; i++)
    ts_block_reread_column (builder->table->blocks->pdata[i], column, decimal_mark);
}
