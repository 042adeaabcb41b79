#include "dataset/row-stream.h"

#include "dataset/bound-reader.h"
#include "dataset/surprises.h"

#define MAX_BLOCK_ROWS 4096
#define MAX_BLOCK_FEATURES (1 << 20)

struct _TsRowStream
{
  TsBoundReader file;
  TsSurprises *surprises;
  TsJob *job;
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

  stream->job = job != NULL ? ts_job_ref (job) : NULL;
  if (!ts_bound_reader_open (&stream->file, source, options, encoder, TS_TARGETS_IGNORED, TRUE, job,
                             error))
    return NULL;
  stream->surprises = ts_surprises_new (stream->file.binding);
  stream->max_rows = CLAMP (MAX_BLOCK_FEATURES / encoder->n_features, 1, MAX_BLOCK_ROWS);
  stream->x = g_new (float, stream->max_rows * encoder->n_features);
  return g_steal_pointer (&stream);
}

void
ts_row_stream_free (TsRowStream *stream)
{
  g_clear_pointer (&stream->surprises, ts_surprises_free);
  ts_bound_reader_clear (&stream->file);
  g_clear_pointer (&stream->part, ts_table_unref);
  g_clear_pointer (&stream->job, ts_job_unref);
  g_free (stream->x);
  g_free (stream);
}

gboolean
ts_row_stream_next (TsRowStream *stream, TsRowBlock *block, GError **error)
{
  while (stream->waiting == 0 && !stream->file.reader->finished)
    {
      stream->n_rows += stream->delivered;
      g_clear_pointer (&stream->part, ts_table_unref);
      stream->part = ts_bound_reader_read (&stream->file, stream->n_rows, NULL, error);
      if (stream->part == NULL)
        return FALSE;
      ts_surprises_count (stream->surprises, stream->part);
      stream->delivered = 0;
      stream->waiting = ts_table_count_rows (stream->part);
    }
  *block = (TsRowBlock){ MIN (stream->waiting, stream->max_rows), stream->x, stream->part,
                         stream->delivered };
  stream->delivered += block->n_rows;
  stream->waiting -= block->n_rows;
  return ts_binding_encode (stream->file.binding, stream->part,
                            (TsRowSet){ NULL, block->n_rows, block->first_row }, stream->x, NULL,
                            error)
         && ts_job_report (stream->job, ts_input_text_get_progress (stream->file.reader->input),
                           error);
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
