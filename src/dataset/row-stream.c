#include "dataset/row-stream.h"

#include "dataset/surprises.h"
#include "table/formats/registry.h"

#define MAX_BLOCK_ROWS 4096
#define MAX_BLOCK_FEATURES (1 << 20)

struct _TsRowStream
{
  TsReader *reader;
  TsBinding *binding;
  TsSurprises *surprises;
  TsJob *job;
  char *marks;              /* for the reader */
  gsize n_rows;             /* before those that were read last */
  TsTable *part;            /* the rows that were read last */
  gsize delivered, waiting; /* of those rows */
  float *x;
  gsize max_rows;
};

TsRowStream *
ts_row_stream_new (TsSource *source, const TsDataOptions *options, TsEncoder *encoder, TsJob *job,
                   GError **error)
{
  g_autoptr (TsRowStream) stream = g_new0 (TsRowStream, 1);
  g_auto (TsDataOptions) complete = { 0 };
  const TsTable *columns;

  stream->job = job != NULL ? ts_job_ref (job) : NULL;
  ts_binding_complete_options (encoder, options, &complete);
  stream->reader =
      ts_reader_new (source, &complete, TRUE, ts_binding_recognise_header, encoder, job, error);
  if (stream->reader == NULL)
    return NULL;
  columns = ts_table_builder_peek (stream->reader->builder);
  if ((stream->binding = ts_binding_new (encoder, columns, FALSE, error)) == NULL)
    return NULL;
  ts_binding_obey (stream->binding, options);
  stream->reader->marks = stream->marks = ts_binding_dup_marks (stream->binding);
  stream->surprises = ts_surprises_new (stream->binding);
  stream->max_rows = CLAMP (MAX_BLOCK_FEATURES / encoder->n_features, 1, MAX_BLOCK_ROWS);
  stream->x = g_new (float, stream->max_rows * encoder->n_features);
  return g_steal_pointer (&stream);
}

void
ts_row_stream_free (TsRowStream *stream)
{
  g_clear_pointer (&stream->surprises, ts_surprises_free);
  g_clear_pointer (&stream->binding, ts_binding_free);
  g_clear_pointer (&stream->reader, ts_reader_free);
  g_clear_pointer (&stream->part, ts_table_unref);
  g_clear_pointer (&stream->job, ts_job_unref);
  g_free (stream->marks);
  g_free (stream->x);
  g_free (stream);
}

gboolean
ts_row_stream_next (TsRowStream *stream, TsRowBlock *block, GError **error)
{
  while (stream->waiting == 0 && !stream->reader->finished)
    {
      g_autoptr (TsTable) written = NULL;

      stream->n_rows += stream->delivered;
      g_clear_pointer (&stream->part, ts_table_unref);
      if ((written = ts_reader_read (stream->reader, error)) == NULL
          || (stream->part =
                  ts_binding_apply (stream->binding, written, stream->n_rows, NULL, error))
                 == NULL)
        return FALSE;
      ts_surprises_count (stream->surprises, stream->part);
      stream->delivered = 0;
      stream->waiting = ts_table_count_rows (stream->part);
    }
  *block = (TsRowBlock){ MIN (stream->waiting, stream->max_rows), stream->x, stream->part,
                         stream->delivered };
  stream->delivered += block->n_rows;
  stream->waiting -= block->n_rows;
  return ts_binding_encode (stream->binding, stream->part,
                            (TsRowSet){ NULL, block->n_rows, block->first_row }, stream->x, NULL,
                            error)
         && ts_job_report (stream->job, ts_input_text_get_progress (stream->reader->input), error);
}

TsWarnings *
ts_row_stream_dup_warnings (const TsRowStream *stream)
{
  g_autoptr (TsWarnings) warnings = ts_warnings_new ();

  if (stream->part != NULL)
    ts_warnings_extend (warnings, ts_table_get_warnings (stream->part));
  ts_surprises_describe (stream->surprises, warnings);
  return g_steal_pointer (&warnings);
}
