/* Fills one block. Writers share nothing, so a format may run one on each thread and hand the
 * blocks to a TsTableBuilder. A format that needs no threads uses the builder alone. */

#pragma once

#include "table/block.h"
#include "table/vocabulary.h"

#define TS_RECENT_BITS 12

typedef struct
{
  TsBlock *block;
  TsCell *row; /* the one being written */
  const TsVocabulary *vocabulary;
  gsize word_capacity, text_capacity;
  guint32 recent[1 << TS_RECENT_BITS]; /* words by their hash, so that equal words are mostly stored
                                          once */
} TsBlockWriter;

/* No more than @max_rows may be written to. @vocabulary must outlive the writer. */
gboolean ts_block_writer_init (TsBlockWriter *writer, int width, gsize max_rows,
                               const TsVocabulary *vocabulary, GError **error);
void ts_block_writer_clear (TsBlockWriter *writer);

/* NAN is a gap. */
void ts_block_writer_set_number (TsBlockWriter *writer, gsize column, double value);

/* @text is UTF-8, and need not end in NUL. The vocabulary says if it is a number or a gap. */
void ts_block_writer_set_text (TsBlockWriter *writer, gsize column, const char *text, gsize length);

/* The same, for text that could not be packed. */
void ts_block_writer_set_word (TsBlockWriter *writer, gsize column, const char *text, gsize length);

/* Keeps the row, whose every cell must have been set. Without this call it is written over. */
void ts_block_writer_end_row (TsBlockWriter *writer);
TsBlock *ts_block_writer_finish (TsBlockWriter *writer);

/* Gives the cells of @column such as 1,234 and 1.234 the value that they have with @decimal_mark.
 */
void ts_block_reread_column (TsBlock *block, gsize column, char decimal_mark);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsBlockWriter, ts_block_writer_clear)
