/* Cuts a source into chunks of whole rows and parses them. Tables and row streams both read
 * through it, and so read alike. */

#pragma once

#include "table/block.h"
#include "table/formats/input.h"

typedef struct
{
  TsInputText *input;
  TsJob *job;
  TsVocabulary vocabulary;
  TsLayout layout;
  GString *pending;
  gsize line; /* on which @pending begins */
  gsize n_chunks;
  gboolean finished;
} TsReader;

/* Reads enough to know the layout. For @repeatable see ts_input_text_open(). @job must outlive the
 * reader. */
TsReader *ts_reader_new (TsSource *source, const TsDataOptions *options, gboolean repeatable,
                         TsHeaderHint hint, gpointer hint_data, TsJob *job, GError **error);
void ts_reader_free (TsReader *reader);

/* Fills @chunk, whose text the caller owns. Call it until the reader is finished. */
gboolean ts_reader_next (TsReader *reader, TsChunk *chunk, GError **error);

/* As ts_block_parse(). Any number of threads may call it at once. */
TsBlock *ts_reader_parse (const TsReader *reader, TsChunk *chunk, guint16 *forms, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsReader, ts_reader_free)
