#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"
#include "table/formats/csv/decimal.h"

#include <glib/gi18n.h>

/* Reading's share of the progress of a load. */
#define READING_SHARE 0.85

/* Shared by the threads that read one table, and guarded by the mutex. */
typedef struct
{
  GMutex mutex;
  TsReader *reader;
  TsTable *table;
  TsJob *job;
  double bytes;
  GError *error;
  gsize failed_chunk;
} Reading;

static void
free_block (gpointer block)
{
  g_clear_pointer (&block, ts_block_free);
}

TsTable *
ts_table_new (const TsLayout *layout)
{
  TsTable *table = g_atomic_rc_box_new0 (TsTable);

  table->layout = *layout;
  table->layout.names = g_strdupv (layout->names);
  table->layout.header = g_strdupv (layout->header);
  table->layout.remarks = NULL;
  table->blocks = g_ptr_array_new_with_free_func (free_block);
  table->forms = g_new0 (guint16, layout->width);
  table->decimal_marks = g_new0 (char, layout->width);
  return table;
}

/* The earliest fault in the file wins, whichever thread finds it first. */
static void
keep_error (Reading *reading, gsize chunk, GError *error)
{
  if (reading->error == NULL || chunk < reading->failed_chunk)
    {
      g_clear_error (&reading->error);
      reading->error = g_error_copy (error);
      reading->failed_chunk = chunk;
    }
}

static gboolean
keep_block (Reading *reading, gsize index, TsBlock *block, GError **error)
{
  TsTable *table = reading->table;

  g_ptr_array_set_size (table->blocks, MAX (table->blocks->len, index + 1));
  table->blocks->pdata[index] = block;
  table->n_rows += block->n_rows;
  reading->bytes += block->bytes;
  if (table->n_rows > TS_MAX_ROWS)
    {
      g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE,
                           _ ("The table has more than 50 million rows, which is the limit."));
      return FALSE;
    }
  return ts_memory_check (reading->bytes, error)
         && ts_job_report (reading->job,
                           READING_SHARE * ts_input_text_get_progress (reading->reader->input),
                           error);
}

/* Called with the mutex held, which it lets go of while parsing. */
static gboolean
read_chunk (Reading *reading, TsChunk *chunk, guint16 *forms, GError **error)
{
  TsBlock *block;

  if (!ts_reader_next (reading->reader, chunk, error))
    return FALSE;
  g_mutex_unlock (&reading->mutex);
  block = ts_reader_parse (reading->reader, chunk, forms, error);
  g_mutex_lock (&reading->mutex);
  return block != NULL && keep_block (reading, chunk->index, block, error);
}

static void
read_chunks (gsize thread, gpointer data)
{
  Reading *reading = data;
  int width = reading->table->layout.width;
  g_autofree guint16 *forms = g_new0 (guint16, width);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reading->mutex);
  g_autoptr (GError) error = NULL;
  TsChunk chunk = { g_string_new (NULL) };

  while (reading->error == NULL && !reading->reader->finished)
    if (!read_chunk (reading, &chunk, forms, &error))
      keep_error (reading, chunk.index, error);
  for (int i = 0; i < width; i++)
    reading->table->forms[i] |= forms[i];
  g_string_free (chunk.text, TRUE);
}

static gboolean
read_blocks (TsTable *table, TsReader *reader, TsJob *job, GError **error)
{
  Reading reading = { .reader = reader, .table = table, .job = job };
  int n_threads = ts_input_text_is_finished (reader->input) ? 1 : ts_parallel_count_threads ();

  g_mutex_init (&reading.mutex);
  ts_parallel_run (n_threads, read_chunks, &reading, NULL, 0, 0, NULL);
  g_mutex_clear (&reading.mutex);
  if (reading.error != NULL)
    g_propagate_error (error, reading.error);
  return reading.error == NULL;
}

char *
ts_table_describe_repeat (const TsBlock *block)
{
  return g_strdup_printf (_ ("Line %zu repeats the header. It was left out, as were any others "
                             "like it."),
                          block->repeated_header);
}

static void
number_rows (TsTable *table, GPtrArray *warnings)
{
  gboolean repeats = FALSE;
  gsize row = 0;

  for (guint i = 0; i < table->blocks->len; i++)
    {
      TsBlock *block = g_ptr_array_index (table->blocks, i);

      block->first_row = row;
      row += block->n_rows;
      if (block->repeated_header > 0 && !repeats)
        g_ptr_array_add (warnings, ts_table_describe_repeat (block));
      repeats |= block->repeated_header > 0;
    }
}

TsTable *
ts_table_read_with_hint (TsSource *source, const TsDataOptions *options, TsHeaderHint hint,
                         gpointer hint_data, TsJob *job, GError **error)
{
  g_autoptr (TsReader) reader = ts_reader_new (source, options, TRUE, hint, hint_data, job, error);
  g_autoptr (TsTable) table = reader != NULL ? ts_table_new (&reader->layout) : NULL;
  g_autofree char *guess = NULL;
  GPtrArray *warnings;

  if (table == NULL || !read_blocks (table, reader, job, error))
    return NULL;
  warnings = reader->layout.remarks;
  number_rows (table, warnings);
  if (!ts_decimal_settle (table, reader->vocabulary.decimal_mark, &guess, error))
    return NULL;
  if (guess != NULL)
    g_ptr_array_add (warnings, g_steal_pointer (&guess));
  table->warnings = ts_text_copy_array (warnings);
  table->fingerprint = ts_input_text_dup_fingerprint (reader->input);
  return g_steal_pointer (&table);
}

TsTable *
ts_table_read (TsSource *source, const TsDataOptions *options, TsJob *job, GError **error)
{
  return ts_table_read_with_hint (source, options, NULL, NULL, job, error);
}

TsTable *
ts_table_ref (TsTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

static void
clear_table (gpointer data)
{
  TsTable *table = data;

  ts_layout_clear (&table->layout);
  g_ptr_array_unref (table->blocks);
  g_free (table->fingerprint);
  g_free (table->forms);
  g_free (table->decimal_marks);
  g_strfreev (table->warnings);
}

void
ts_table_unref (TsTable *table)
{
  g_atomic_rc_box_release_full (table, clear_table);
}

gsize
ts_table_count_rows (const TsTable *table)
{
  return table->n_rows;
}

int
ts_table_count_columns (const TsTable *table)
{
  return table->layout.width;
}

gboolean
ts_table_has_header (const TsTable *table)
{
  return table->layout.has_header;
}

TsDialect
ts_table_get_dialect (const TsTable *table)
{
  return (TsDialect){ table->layout.separator, table->decimal_mark, table->layout.lines_above };
}

void
ts_table_describe_reading (const TsTable *table, TsDataOptions *options)
{
  g_autofree char *lines = g_strdup_printf ("%zu", table->layout.lines_above);

  ts_data_options_set (options, TS_DATA_OPTION_SEPARATOR, (char[]){ table->layout.separator, 0 },
                       NULL);
  ts_data_options_set (options, TS_DATA_OPTION_DECIMAL, (char[]){ table->decimal_mark, 0 }, NULL);
  ts_data_options_set (options, TS_DATA_OPTION_HEADER, table->layout.has_header ? "yes" : "no",
                       NULL);
  ts_data_options_set (options, TS_DATA_OPTION_SKIP, lines, NULL);
}

const char *
ts_table_get_column_name (const TsTable *table, int column)
{
  return table->layout.names[column];
}

const char *
ts_table_get_fingerprint (const TsTable *table)
{
  return table->fingerprint;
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

double
ts_table_read_again (const TsTable *table, const TsBlock *block, TsCell cell, int column)
{
  TsForm form = ts_block_get_form (block, cell);
  double value = ts_block_get_value (block, cell);

  if (form == TS_FORM_UNSURE_POINT || form == TS_FORM_UNSURE_COMMA)
    {
      char buffer[TS_CELL_TEXT_SIZE];
      const char *text = ts_block_get_text (block, cell, buffer);

      ts_number_parse (text, strlen (text), table->decimal_marks[column], &value);
    }
  return value;
}

gboolean
ts_table_decode_row (const TsTable *table, const TsBlock *block, const TsCell *cells,
                     double *values)
{
  int width = table->layout.width;
  TsCell flags = 0;

  for (int i = 0; i < width; i++)
    flags |= cells[i];
  if (flags % (1 << TS_CELL_DIGITS_SHIFT) == 0)
    for (int i = 0; i < width; i++)
      values[i] = (int) (cells[i] >> TS_CELL_DIGITS_SHIFT);
  else if (!table->reads_again && (flags & TS_CELL_WORD) == 0)
    for (int i = 0; i < width; i++)
      values[i] = ts_cell_unpack (cells[i]);
  else
    for (int i = 0; i < width; i++)
      values[i] = ts_table_get_value (table, block, cells[i], i);
  return (flags & TS_CELL_WORD) != 0;
}

char *
ts_table_dup_text (const TsTable *table, gsize row, int column)
{
  char buffer[TS_CELL_TEXT_SIZE];
  const TsBlock *block = NULL;
  TsCell cell = ts_table_seek (table, row, &block)[column];

  return g_strdup (ts_block_get_text (block, cell, buffer));
}

double
ts_table_get_number (const TsTable *table, gsize row, int column)
{
  const TsBlock *block = NULL;
  TsCell cell = ts_table_seek (table, row, &block)[column];

  return ts_table_get_value (table, block, cell, column);
}

gboolean
ts_table_is_missing (const TsTable *table, gsize row, int column)
{
  const TsBlock *block = NULL;
  TsCell cell = ts_table_seek (table, row, &block)[column];

  return ts_block_get_form (block, cell) == TS_FORM_MISSING;
}
