#include "dataset/row-stream.h"

#include "base/error.h"
#include "base/text.h"
#include "dataset/surprises.h"
#include "table/formats/csv/decimal.h"

#include <glib/gi18n.h>

#define MAX_BLOCK_ROWS 4096
#define MAX_BLOCK_FEATURES (1 << 20)
#define UNSURE_FORMS (1 << TS_FORM_UNSURE_POINT | 1 << TS_FORM_UNSURE_COMMA)

#define N_PARSINGS 3

/* A chunk that is parsed on a thread of its own, while the caller works on earlier rows. */
typedef struct
{
  const TsReader *reader;
  TsChunk chunk;
  GThread *thread;
  guint16 *forms;
  TsBlock *block;
  GError *error;
} Parsing;

struct _TsRowStream
{
  TsReader *reader;
  TsBinding *binding;
  TsSurprises *surprises;
  TsJob *job;
  Parsing parsings[N_PARSINGS]; /* a ring */
  gsize n_begun, n_taken;
  gboolean failed;
  gsize line; /* on which the block begins */
  TsBlock *block;
  gsize delivered; /* rows of the block */
  TsBlock slice;   /* the rows being delivered, and the table's only block */
  TsTable *table;
  float *x;
  gsize max_rows;
  char *guess; /* about the decimal mark */
  gboolean has_repeat;
};

TsRowStream *
ts_row_stream_new (TsSource *source, const TsDataOptions *options, TsEncoder *encoder, TsJob *job,
                   GError **error)
{
  g_autoptr (TsRowStream) stream = g_new0 (TsRowStream, 1);
  g_auto (TsDataOptions) complete = { 0 };

  stream->job = job != NULL ? ts_job_ref (job) : NULL;
  for (int i = 0; i < N_PARSINGS; i++)
    stream->parsings[i].chunk.text = g_string_new (NULL);
  ts_binding_complete_options (encoder, options, &complete);
  stream->reader =
      ts_reader_new (source, &complete, FALSE, ts_binding_recognise_header, encoder, job, error);
  if (stream->reader == NULL
      || (stream->binding = ts_binding_new (encoder, &stream->reader->layout, FALSE, error))
             == NULL)
    return NULL;
  stream->surprises = ts_surprises_new (stream->binding);
  stream->table = ts_table_new (&stream->reader->layout);
  g_ptr_array_set_free_func (stream->table->blocks, NULL);
  g_ptr_array_add (stream->table->blocks, &stream->slice);
  stream->max_rows = CLAMP (MAX_BLOCK_FEATURES / encoder->n_features, 1, MAX_BLOCK_ROWS);
  stream->x = g_new (float, stream->max_rows * encoder->n_features);
  return g_steal_pointer (&stream);
}

static void
clear_parsing (Parsing *parsing)
{
  g_clear_pointer (&parsing->thread, g_thread_join);
  g_clear_pointer (&parsing->block, ts_block_free);
  g_clear_error (&parsing->error);
  g_string_free (parsing->chunk.text, TRUE);
  g_free (parsing->forms);
}

void
ts_row_stream_free (TsRowStream *stream)
{
  for (int i = 0; i < N_PARSINGS; i++)
    clear_parsing (&stream->parsings[i]);
  g_clear_pointer (&stream->surprises, ts_surprises_free);
  g_clear_pointer (&stream->binding, ts_binding_free);
  g_clear_pointer (&stream->reader, ts_reader_free);
  g_clear_pointer (&stream->table, ts_table_unref);
  g_clear_pointer (&stream->block, ts_block_free);
  g_clear_pointer (&stream->job, ts_job_unref);
  g_free (stream->guess);
  g_free (stream->x);
  g_free (stream);
}

/* A doubt about a column that is not read as numbers is no reason to stop. */
static void
forget_idle_doubts (TsRowStream *stream)
{
  const TsBinding *binding = stream->binding;
  g_autofree guint16 *kept = g_new0 (guint16, stream->table->layout.width);

  for (int i = 0; i < binding->encoder->n_inputs; i++)
    if (binding->levels[i] == NULL)
      kept[binding->inputs[i]] = UNSURE_FORMS;
  for (int i = 0; i < stream->table->layout.width; i++)
    stream->table->forms[i] &= ~UNSURE_FORMS | kept[i];
}

/* A table settles its marks having seen every row. If later rows here would settle them
 * otherwise, the earlier ones are gone, and all that is left is to say so. */
static gboolean
check_marks_hold (const TsRowStream *stream, const guint16 *forms, const char *marks,
                  GError **error)
{
  const TsTable *table = stream->table;

  for (int i = 0; i < table->layout.width; i++)
    if (((forms[i] & 1 << TS_FORM_UNSURE_POINT)
         && (marks[i] == ',') != (table->decimal_marks[i] == ','))
        || ((forms[i] & 1 << TS_FORM_UNSURE_COMMA)
            && (marks[i] == '.') != (table->decimal_marks[i] == '.')))
      {
        g_autofree char *name = ts_text_quote (table->layout.names[i]);

        g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_DECIMAL,
                     _ ("From line %zu on, the numbers suggest another decimal mark for column %s "
                        "than those above did. Choose the decimal mark (--decimal)."),
                     stream->line, name);
        return FALSE;
      }
  return TRUE;
}

static gpointer
parse (gpointer data)
{
  Parsing *parsing = data;

  parsing->block =
      ts_reader_parse (parsing->reader, &parsing->chunk, parsing->forms, &parsing->error);
  return NULL;
}

static void
begin_parsing (TsRowStream *stream)
{
  Parsing *parsing = &stream->parsings[stream->n_begun++ % N_PARSINGS];

  parsing->reader = stream->reader;
  if (parsing->forms == NULL)
    parsing->forms = g_new0 (guint16, stream->table->layout.width);
  stream->failed = !ts_reader_next (stream->reader, &parsing->chunk, &parsing->error);
  if (!stream->failed && !stream->reader->finished)
    parsing->thread = g_thread_try_new ("table", parse, parsing, NULL);
  if (!stream->failed && parsing->thread == NULL)
    parse (parsing);
}

static gboolean
take_block (TsRowStream *stream, GError **error)
{
  Parsing *parsing = &stream->parsings[stream->n_taken % N_PARSINGS];

  while (stream->n_begun < stream->n_taken + N_PARSINGS && !stream->reader->finished
         && !stream->failed)
    begin_parsing (stream);
  g_clear_pointer (&parsing->thread, g_thread_join);
  if (parsing->error != NULL)
    {
      g_propagate_error (error, g_error_copy (parsing->error));
      return FALSE;
    }
  stream->n_taken++;
  stream->block = g_steal_pointer (&parsing->block);
  stream->line = parsing->chunk.line;
  for (int i = 0; i < stream->table->layout.width; i++)
    stream->table->forms[i] |= parsing->forms[i];
  return TRUE;
}

static gboolean
read_block (TsRowStream *stream, GError **error)
{
  TsTable *table = stream->table;
  g_autofree guint16 *forms = g_memdup2 (table->forms, table->layout.width * sizeof (guint16));
  g_autofree char *marks = g_memdup2 (table->decimal_marks, table->layout.width);

  g_clear_pointer (&stream->block, ts_block_free);
  table->rows_before += stream->delivered;
  stream->delivered = 0;
  if (!take_block (stream, error))
    return FALSE;
  if (stream->block->repeated_header > 0 && !stream->has_repeat)
    g_ptr_array_add (stream->reader->layout.remarks, ts_table_describe_repeat (stream->block));
  stream->has_repeat |= stream->block->repeated_header > 0;
  stream->slice = *stream->block;
  table->n_rows = stream->block->n_rows;
  ts_surprises_count (stream->surprises, table, stream->block);
  forget_idle_doubts (stream);
  return ts_decimal_settle (table, stream->reader->vocabulary.decimal_mark, &stream->guess, error)
         && check_marks_hold (stream, forms, marks, error);
}

static gsize
count_waiting_rows (const TsRowStream *stream)
{
  return stream->block != NULL ? stream->block->n_rows - stream->delivered : 0;
}

gboolean
ts_row_stream_next (TsRowStream *stream, TsRowBlock *block, GError **error)
{
  gsize n;

  while (count_waiting_rows (stream) == 0
         && (stream->n_taken < stream->n_begun || !stream->reader->finished))
    if (!read_block (stream, error))
      return FALSE;
  n = stream->table->n_rows = stream->slice.n_rows =
      MIN (count_waiting_rows (stream), stream->max_rows);
  if (n > 0)
    stream->slice.cells = stream->block->cells + stream->delivered * stream->table->layout.width;
  stream->delivered += n;
  *block = (TsRowBlock){ n, stream->x, stream->table };
  return ts_binding_encode (stream->binding, stream->table, (TsRowSet){ NULL, n }, stream->x, NULL,
                            error)
         && ts_job_report (stream->job, ts_input_text_get_progress (stream->reader->input), error);
}

static gpointer
copy_text (gconstpointer text, gpointer unused)
{
  return g_strdup (text);
}

GStrv
ts_row_stream_dup_warnings (const TsRowStream *stream)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_extend (warnings, stream->reader->layout.remarks, copy_text, NULL);
  if (stream->guess != NULL)
    g_ptr_array_add (warnings, g_strdup (stream->guess));
  ts_surprises_describe (stream->surprises, warnings);
  return ts_text_copy_array (warnings);
}
