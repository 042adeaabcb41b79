/* Fills one block. Writers share nothing, so a format may run one on each thread and hand the
 * blocks to a TsTableBuilder. A format that needs no threads uses the builder alone. */

#pragma once

#include "table/block.h"
#include "table/vocabulary.h"

#define TS_MAX_PACKED_LENGTH 9
#define TS_MAX_PACKED_DECIMALS 7

typedef struct
{
  TsBlock *block;
  TsCell *row; /* the one being written */
  const TsVocabulary *vocabulary;
  gboolean has_missing_numbers;
  gsize word_capacity, text_capacity;
  guint32 recent[4096]; /* words by their hash, so that equal words are mostly stored once */
} TsBlockWriter;

/* No more than @max_rows may be written to. @vocabulary must outlive the writer. */
gboolean ts_block_writer_init (TsBlockWriter *writer, int width, gsize max_rows,
                               const TsVocabulary *vocabulary, GError **error);
void ts_block_writer_clear (TsBlockWriter *writer);

/* NAN is a gap. */
void ts_block_writer_set_number (TsBlockWriter *writer, gsize column, double value);

/* The slow half of ts_block_writer_set_text(). */
void ts_block_writer_set_word (TsBlockWriter *writer, gsize column, const char *text, gsize length);

/* Keeps the row, whose every cell must have been set. Without this call it is written over. */
void ts_block_writer_end_row (TsBlockWriter *writer);
TsBlock *ts_block_writer_finish (TsBlockWriter *writer);

/* Gives the cells of @column such as 1,234 and 1.234 the value that they have with @decimal_mark.
 */
void ts_block_reread_column (TsBlock *block, gsize column, char decimal_mark);

/* Fails unless @text is a plain decimal that the cell could give back letter for letter. */
static inline gboolean
ts_cell_pack (const char *text, gsize length, char decimal_mark, TsCell *cell)
{
  const char *end = text + length;
  TsCell flags = *text == '-' ? TS_CELL_NEGATIVE : 0;
  const char *first = text + (flags != 0);
  const char *p = first;
  guint digits = 0;

  for (; p < end && (guchar) (*p - '0') <= 9; p++)
    digits = digits * 10 + (*p - '0');
  if (p == first || (*first == '0' && p > first + 1))
    return FALSE;
  if (p < end)
    {
      guint decimals = end - p - 1;

      if ((decimal_mark != 0 ? *p != decimal_mark : *p != '.' && *p != ',') || decimals == 0
          || decimals > TS_MAX_PACKED_DECIMALS)
        return FALSE;
      flags |= (*p == ',' ? TS_CELL_COMMA : 0) | decimals << TS_CELL_DECIMALS_SHIFT;
      for (p++; p < end && (guchar) (*p - '0') <= 9; p++)
        digits = digits * 10 + (*p - '0');
    }
  *cell = digits << TS_CELL_DIGITS_SHIFT | flags;
  return p == end && digits >> (32 - TS_CELL_DIGITS_SHIFT) == 0;
}

/* @text is UTF-8, and need not end in NUL. The vocabulary says if it is a number or a gap. */
static inline void
ts_block_writer_set_text (TsBlockWriter *writer, gsize column, const char *text, gsize length)
{
  TsCell cell;

  if (length > 0 && length <= TS_MAX_PACKED_LENGTH + (gsize) (*text == '-')
      && ts_cell_pack (text, length, writer->vocabulary->decimal_mark, &cell)
      && !(writer->has_missing_numbers
           && ts_vocabulary_is_missing_number (writer->vocabulary, ts_cell_unpack (cell))))
    writer->row[column] = cell;
  else
    ts_block_writer_set_word (writer, column, text, length);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsBlockWriter, ts_block_writer_clear)
