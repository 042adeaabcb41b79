/* Finds a CSV file's layout, then cuts its text into chunks of whole rows that threads can parse.
 */

#pragma once

#include "table/formats/csv/layout.h"

typedef struct
{
  GString *text;
  gsize line; /* on which it begins */
  gsize n_lines;
} TsCsvChunk;

typedef struct
{
  TsInputText *input;
  TsJob *job;
  TsVocabulary vocabulary;
  TsLayout layout;
  GString *pending; /* read, but not yet cut off */
  gsize line;       /* on which @pending begins */
  gboolean finished;
} TsCsvChunker;

/* Borrows @reader's input, bytes and job. Clear the chunker even if this fails. */
gboolean ts_csv_chunker_init (TsCsvChunker *chunker, const TsReader *reader,
                              const TsDataOptions *options, GError **error);
void ts_csv_chunker_clear (TsCsvChunker *chunker);

/* Fills @chunk, whose text the caller provides. Call it until the chunker is finished. */
gboolean ts_csv_chunker_next (TsCsvChunker *chunker, TsCsvChunk *chunk, GError **error);

/* Fails unless @text, which begins on line @line, is UTF-8. */
gboolean ts_csv_check_text (const char *text, gsize length, gsize line, GError **error);
