#include "model/predict.h"

#include "base/output.h"
#include "base/parallel.h"
#include "base/text.h"
#include "dataset/row-stream.h"

#include <unistd.h>

/* One thread reads, and cannot keep more than this many others busy. */
#define N_BATCHES 4

typedef struct _Writer Writer;

/* Some rows, which another thread predicts and turns into text while the next are read. */
typedef struct
{
  const Writer *writer;
  TsPredictor *predictor;
  TsTable *cells;
  gsize first_row, n_rows;
  float *x;
  double *values;
  GString *text;
  TsParallelCall *call;
} Batch;

/* Every cell is written with a comma after it; the last one becomes the end of the line. */
struct _Writer
{
  Batch batches[N_BATCHES]; /* used in turn, and written in that order */
  gsize n_begun;
  GStrv class_cells;  /* quoted once, not for every row */
  gsize longest_line; /* without the kept columns */
  GArray *kept;
  TsOutput *output;
  gboolean on_terminal;
  gboolean guards;
};

/* A file gets the text as it is; a terminal would obey its control characters. */
static void
append_text (const Writer *writer, GString *out, const char *text)
{
  g_autofree char *shown = writer->on_terminal ? ts_text_escape_controls (text) : NULL;

  ts_text_append_csv_cell (out, shown != NULL ? shown : text, writer->guards);
  g_string_append_c (out, ',');
}

static char *
quote_cell (const Writer *writer, const char *text)
{
  GString *cell = g_string_new (NULL);

  append_text (writer, cell, text);
  return g_string_free (cell, FALSE);
}

static void
writer_free (Writer *writer)
{
  for (Batch *batch = writer->batches; batch < writer->batches + N_BATCHES; batch++)
    {
      g_clear_pointer (&batch->call, ts_parallel_finish);
      g_clear_pointer (&batch->predictor, ts_predictor_free);
      g_clear_pointer (&batch->cells, ts_table_unref);
      g_free (batch->x);
      g_free (batch->values);
      if (batch->text != NULL)
        g_string_free (batch->text, TRUE);
    }
  g_clear_pointer (&writer->output, ts_output_free);
  g_clear_pointer (&writer->kept, g_array_unref);
  g_strfreev (writer->class_cells);
  g_free (writer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Writer, writer_free)

static Writer *
writer_new (const TsModel *model, const TsPredictOptions *how, gboolean on_terminal, GError **error)
{
  const TsEncoder *encoder = model->encoder;
  g_autoptr (Writer) writer = g_new0 (Writer, 1);

  writer->on_terminal = on_terminal;
  writer->guards = how == NULL || !how->is_unguarded;
  for (Batch *batch = writer->batches; batch < writer->batches + N_BATCHES; batch++)
    {
      batch->predictor = ts_predictor_new (model, how, error);
      if (batch->predictor == NULL)
        return NULL;
      batch->writer = writer;
      batch->values = g_new (double, batch->predictor->capacity * batch->predictor->n_columns);
      batch->text = g_string_new (NULL);
    }

  writer->class_cells = g_new0 (char *, encoder->n_classes + 1);
  for (int i = 0; i < encoder->n_classes; i++)
    {
      writer->class_cells[i] = quote_cell (writer, encoder->classes[i]);
      writer->longest_line = MAX (writer->longest_line, strlen (writer->class_cells[i]));
    }
  writer->longest_line += (gsize) writer->batches->predictor->n_columns * (TS_NUMBER_ROOM + 1);
  return g_steal_pointer (&writer);
}

static void
end_line (GString *text)
{
  text->str[text->len - 1] = '\n';
}

static void
append_row (const Batch *batch, GString *text, char *line, gsize row, const double *values)
{
  char *end = line;
  const Writer *writer = batch->writer;
  const TsPredictor *predictor = batch->predictor;

  for (guint i = 0; i < writer->kept->len; i++)
    {
      g_autofree char *cell =
          ts_table_dup_text (batch->cells, row, g_array_index (writer->kept, int, i));

      append_text (writer, text, cell);
    }
  for (int i = 0; i < predictor->n_columns; i++)
    if (predictor->columns[i].kind == TS_PREDICTED_CLASS)
      end = g_stpcpy (end, writer->class_cells[(int) values[i]]);
    else
      {
        end = ts_text_write_number (end, values[i], predictor->columns[i].digits);
        *end++ = ',';
      }
  g_string_append_len (text, line, end - line);
  end_line (text);
}

static void
predict_batch (gpointer data)
{
  Batch *batch = data;
  g_autofree char *line = g_malloc (batch->writer->longest_line);

  /* On this thread's stack, since the batches' strings may share a line of the cache. */
  GString text = *batch->text;

  ts_predictor_run (batch->predictor, batch->x, batch->n_rows, batch->values);
  for (gsize i = 0; i < batch->n_rows; i++)
    append_row (batch, &text, line, batch->first_row + i,
                batch->values + i * batch->predictor->n_columns);
  *batch->text = text;
}

/* Waits for the oldest batch and writes it, which leaves it free for more rows. NULL on failure. */
static Batch *
flush_oldest (Writer *writer, GError **error)
{
  Batch *batch = &writer->batches[writer->n_begun++ % N_BATCHES];

  g_clear_pointer (&batch->call, ts_parallel_finish);
  if (!ts_output_write (writer->output, batch->text->str, batch->text->len, error))
    return NULL;
  g_string_truncate (batch->text, 0);
  return batch;
}

static gboolean
write_header (Writer *writer, const TsTable *cells, const char *keep, GError **error)
{
  const TsPredictor *predictor = writer->batches->predictor;
  g_autoptr (GString) text = g_string_new (NULL);

  writer->kept = keep != NULL ? ts_table_find_columns (cells, keep, error)
                              : g_array_new (FALSE, FALSE, sizeof (int));
  if (writer->kept == NULL)
    return FALSE;

  for (guint i = 0; i < writer->kept->len; i++)
    append_text (writer, text,
                 ts_table_get_column_name (cells, g_array_index (writer->kept, int, i)));
  for (int i = 0; i < predictor->n_columns; i++)
    append_text (writer, text, predictor->columns[i].name);
  end_line (text);
  return ts_output_write (writer->output, text->str, text->len, error);
}

static gboolean
write_block (Writer *writer, const TsRowBlock *block, GError **error)
{
  gsize capacity = writer->batches->predictor->capacity;
  gsize width = writer->batches->predictor->model->encoder->n_features;

  for (gsize first = 0; first < block->n_rows; first += capacity)
    {
      Batch *batch = flush_oldest (writer, error);

      if (batch == NULL)
        return FALSE;
      batch->first_row = block->first_row + first;
      batch->n_rows = MIN (capacity, block->n_rows - first);
      g_free (batch->x);
      batch->x = g_memdup2 (block->x + first * width, batch->n_rows * width * sizeof (float));
      ts_set_counted (&batch->cells, block->cells, ts_table);
      batch->call = ts_parallel_start (predict_batch, batch);
    }
  return TRUE;
}

static gboolean
write_rows (Writer *writer, TsRowStream *stream, const char *keep, gsize *n_rows, GError **error)
{
  TsRowBlock block;

  if (!ts_row_stream_next (stream, &block, error)
      || !write_header (writer, block.cells, keep, error))
    return FALSE;

  while (block.n_rows > 0)
    {
      *n_rows += block.n_rows;
      if (!write_block (writer, &block, error) || !ts_row_stream_next (stream, &block, error))
        return FALSE;
    }
  for (int i = 0; i < N_BATCHES; i++)
    if (flush_oldest (writer, error) == NULL)
      return FALSE;
  return ts_output_commit (writer->output, error);
}

TsPredicted *
ts_predict_file (const TsModel *model, TsSource *source, const TsDataOptions *options,
                 const TsPredictOptions *how, const char *path, TsJob *job, GError **error)
{
  g_autoptr (TsPredicted) predicted = g_new0 (TsPredicted, 1);
  g_autoptr (Writer) writer =
      writer_new (model, how, path == NULL && isatty (STDOUT_FILENO), error);
  g_autoptr (TsRowStream) stream = NULL;

  if (writer == NULL || !ts_output_check_distinct (path, source->location, error))
    return NULL;

  stream = ts_row_stream_new (source, options, model->encoder, job, error);
  if (stream == NULL)
    return NULL;

  writer->output = ts_output_open (path, error);
  if (writer->output == NULL
      || !write_rows (writer, stream, how != NULL ? how->keep : NULL, &predicted->n_rows, error))
    return NULL;

  predicted->warnings = ts_row_stream_dup_warnings (stream);
  return g_steal_pointer (&predicted);
}

void
ts_predicted_free (TsPredicted *predicted)
{
  ts_warnings_free (predicted->warnings);
  g_free (predicted);
}
