#include "model/predict.h"

#include "base/output.h"
#include "base/text.h"
#include "dataset/row-stream.h"

#include <unistd.h>

/* Every cell is written with a comma after it; the last one becomes the end of the line. */
typedef struct
{
  TsPredictor *predictor;
  double *values;
  GStrv class_cells; /* quoted once, not for every row */
  GArray *kept;
  GString *text;
  TsOutput *output;
  gboolean on_terminal;
  gboolean guards;
} Writer;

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

/* Takes @predictor. */
static Writer *
writer_new (TsPredictor *predictor, gboolean on_terminal, gboolean guards)
{
  const TsEncoder *encoder = predictor->model->encoder;
  Writer *writer = g_new0 (Writer, 1);

  writer->predictor = predictor;
  writer->on_terminal = on_terminal;
  writer->guards = guards;
  writer->values = g_new (double, predictor->capacity * predictor->n_columns);
  writer->text = g_string_new (NULL);

  writer->class_cells = g_new0 (char *, encoder->n_classes + 1);
  for (int i = 0; i < encoder->n_classes; i++)
    writer->class_cells[i] = quote_cell (writer, encoder->classes[i]);
  return writer;
}

static void
writer_free (Writer *writer)
{
  g_clear_pointer (&writer->output, ts_output_free);
  g_clear_pointer (&writer->kept, g_array_unref);
  g_string_free (writer->text, TRUE);
  g_strfreev (writer->class_cells);
  g_free (writer->values);
  ts_predictor_free (writer->predictor);
  g_free (writer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Writer, writer_free)

static void
end_line (Writer *writer)
{
  writer->text->str[writer->text->len - 1] = '\n';
}

static void
append_header (Writer *writer, const TsTable *cells)
{
  for (guint i = 0; i < writer->kept->len; i++)
    append_text (writer, writer->text,
                 ts_table_get_column_name (cells, g_array_index (writer->kept, int, i)));
  for (int i = 0; i < writer->predictor->n_columns; i++)
    append_text (writer, writer->text, writer->predictor->columns[i].name);
  end_line (writer);
}

static void
append_row (Writer *writer, const TsTable *cells, gsize row, const double *values)
{
  const TsPredictor *predictor = writer->predictor;

  for (guint i = 0; i < writer->kept->len; i++)
    {
      g_autofree char *text = ts_table_dup_text (cells, row, g_array_index (writer->kept, int, i));

      append_text (writer, writer->text, text);
    }
  for (int i = 0; i < predictor->n_columns; i++)
    if (predictor->columns[i].kind == TS_PREDICTED_CLASS)
      g_string_append (writer->text, writer->class_cells[(int) values[i]]);
    else
      {
        ts_text_append_number (writer->text, values[i], predictor->columns[i].digits);
        g_string_append_c (writer->text, ',');
      }
  end_line (writer);
}

static gboolean
flush (Writer *writer, GError **error)
{
  gboolean written = ts_output_write (writer->output, writer->text->str, writer->text->len, error);

  g_string_truncate (writer->text, 0);
  return written;
}

static gboolean
write_header (Writer *writer, const TsTable *cells, const char *keep, GError **error)
{
  writer->kept = keep != NULL ? ts_table_find_columns (cells, keep, error)
                              : g_array_new (FALSE, FALSE, sizeof (int));
  if (writer->kept == NULL)
    return FALSE;

  append_header (writer, cells);
  return flush (writer, error);
}

static gboolean
write_block (Writer *writer, const TsRowBlock *block, GError **error)
{
  TsPredictor *predictor = writer->predictor;

  for (gsize first = 0; first < block->n_rows; first += predictor->capacity)
    {
      gsize n_rows = MIN (predictor->capacity, block->n_rows - first);

      ts_predictor_run (predictor, block->x + first * predictor->model->encoder->n_features, n_rows,
                        writer->values);
      for (gsize i = 0; i < n_rows; i++)
        append_row (writer, block->cells, block->first_row + first + i,
                    writer->values + i * predictor->n_columns);
      if (!flush (writer, error))
        return FALSE;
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
  return ts_output_commit (writer->output, error);
}

TsPredicted *
ts_predict_file (const TsModel *model, TsSource *source, const TsDataOptions *options,
                 const TsPredictOptions *how, const char *path, TsJob *job, GError **error)
{
  g_autoptr (TsPredicted) predicted = g_new0 (TsPredicted, 1);
  TsPredictor *predictor = ts_predictor_new (model, how, error);
  g_autoptr (Writer) writer = NULL;
  g_autoptr (TsRowStream) stream = NULL;

  if (predictor == NULL)
    return NULL;
  writer = writer_new (predictor, path == NULL && isatty (STDOUT_FILENO),
                       how == NULL || !how->is_unguarded);
  if (!ts_output_check_distinct (path, source->location, error))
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
