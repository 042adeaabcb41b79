#include "model/predict.h"

#include "base/output.h"
#include "base/text.h"
#include "dataset/row-stream.h"
#include "model/scan.h"

#include <math.h>
#include <unistd.h>

#define DIGITS 7
#define MAX_DIGITS 15

/* Every cell is written with a comma after it; the last one becomes the end of the line. */
typedef struct
{
  const TsModel *model;
  int n_answers;
  gsize capacity; /* rows of answers */
  double *answers;
  int *digits;       /* of each answer */
  GStrv class_cells; /* quoted once, not for every row */
  GArray *kept;
  GString *text;
  TsOutput *output;
  gboolean on_terminal;
  gboolean guards;
} Writer;

int
ts_predict_count_digits (const TsTarget *target, int usual)
{
  double shared = log10 (fabs (target->scaling.center / target->scaling.scale)) - 2;

  return shared >= 1 && !target->logarithmic ? (int) MIN (usual + shared, MAX_DIGITS) : usual;
}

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

static Writer *
writer_new (const TsModel *model, gboolean on_terminal, gboolean guards)
{
  const TsEncoder *encoder = model->encoder;
  Writer *writer = g_new0 (Writer, 1);

  writer->model = model;
  writer->on_terminal = on_terminal;
  writer->guards = guards;
  writer->n_answers = ts_model_count_answers (model);
  writer->capacity = ts_scan_choose_block (model);
  writer->answers = g_new (double, writer->capacity * writer->n_answers);
  writer->text = g_string_new (NULL);

  writer->digits = g_new (int, writer->n_answers);
  for (int i = 0; i < writer->n_answers; i++)
    writer->digits[i] = encoder->task == TS_TASK_REGRESS
                            ? ts_predict_count_digits (&encoder->targets[i], DIGITS)
                            : DIGITS;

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
  g_free (writer->digits);
  g_free (writer->answers);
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
  const TsEncoder *encoder = writer->model->encoder;

  for (guint i = 0; i < writer->kept->len; i++)
    append_text (writer, writer->text,
                 ts_table_get_column_name (cells, g_array_index (writer->kept, int, i)));
  for (int i = 0; i < encoder->n_targets; i++)
    append_text (writer, writer->text,
                 encoder->n_targets == 1 ? "prediction" : encoder->targets[i].name);
  for (int i = 0; i < encoder->n_classes; i++)
    {
      g_autofree char *name = g_strconcat ("p_", encoder->classes[i], NULL);

      append_text (writer, writer->text, name);
    }
  end_line (writer);
}

static void
append_row (Writer *writer, const TsTable *cells, gsize row, const double *answers)
{
  const TsModel *model = writer->model;

  for (guint i = 0; i < writer->kept->len; i++)
    {
      g_autofree char *text = ts_table_dup_text (cells, row, g_array_index (writer->kept, int, i));

      append_text (writer, writer->text, text);
    }
  if (model->encoder->task == TS_TASK_CLASSIFY)
    g_string_append (writer->text, writer->class_cells[ts_model_pick_class (model, answers)]);
  for (int i = 0; i < writer->n_answers; i++)
    {
      ts_text_append_number (writer->text, answers[i], writer->digits[i]);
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
  const TsModel *model = writer->model;

  for (gsize first = 0; first < block->n_rows; first += writer->capacity)
    {
      gsize n_rows = MIN (writer->capacity, block->n_rows - first);

      ts_model_predict (model, block->x + first * model->encoder->n_features, n_rows,
                        writer->answers);
      for (gsize i = 0; i < n_rows; i++)
        append_row (writer, block->cells, block->first_row + first + i,
                    writer->answers + i * writer->n_answers);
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
  g_autoptr (Writer) writer =
      writer_new (model, path == NULL && isatty (STDOUT_FILENO), how == NULL || !how->is_unguarded);
  g_autoptr (TsRowStream) stream = NULL;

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
