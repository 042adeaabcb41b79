/* Reads a file of any length for a trained encoder, a block at a time, in constant memory. Every
 * data row is delivered, in order. */

#pragma once

#include "base/job.h"
#include "base/warnings.h"
#include "dataset/encoder.h"

typedef struct _TsRowStream TsRowStream;

typedef struct
{
  gsize n_rows; /* 0 at the end */
  const float *x;
  TsTable *cells; /* holds the same rows as they were written, from @first_row on */
  gsize first_row;
} TsRowBlock;

/* Fails, naming them, if the file lacks columns that the encoder needs. */
TsRowStream *ts_row_stream_new (TsSource *source, const TsDataOptions *options, TsEncoder *encoder,
                                TsJob *job, GError **error);
void ts_row_stream_free (TsRowStream *stream);

/* The block is valid until the next call. */
gboolean ts_row_stream_next (TsRowStream *stream, TsRowBlock *block, GError **error);

/* About the whole file, such as unseen categories. Call it after the last block. */
TsWarnings *ts_row_stream_dup_warnings (const TsRowStream *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsRowStream, ts_row_stream_free)
