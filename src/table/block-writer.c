#include "table/block-writer.h"

#include "base/memory.h"
#include "table/packing.h"

#include <math.h>

/* Longer numbers seldom repeat, so looking for an earlier copy would waste time. */
#define LONGEST_SHARED_NUMBER 8
#define HASH_FACTOR G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

/* Copies @text, unless it is NULL. The caller sets the word's value and form. */
static TsWord *
append_word (TsBlockWriter *writer, const char *text, gsize length)
{
  TsBlock *block = writer->block;

  if (block->n_words == writer->word_capacity)
    {
      writer->word_capacity = MAX (64, 2 * writer->word_capacity);
      block->words = g_renew (TsWord, block->words, writer->word_capacity);
    }
  block->words[block->n_words].offset = text != NULL ? block->text_length : TS_WORD_NO_TEXT;
  if (text != NULL)
    {
      if (block->text_length + length >= writer->text_capacity)
        {
          writer->text_capacity = 2 * (block->text_length + length + 1);
          block->text = g_realloc (block->text, writer->text_capacity);
        }
      memcpy (block->text + block->text_length, text, length);
      block->text[block->text_length + length] = '\0';
      block->text_length += length + 1;
    }
  return &block->words[block->n_words++];
}

static TsCell
get_cell (const TsBlock *block, const TsWord *word)
{
  return (word - block->words) << 1 | TS_CELL_WORD;
}

static TsCell
read_word (TsBlockWriter *writer, const char *text, gsize length)
{
  TsWord *word = append_word (writer, text, length);

  word->form = ts_vocabulary_read_span (writer->vocabulary, writer->block->text + word->offset,
                                        length, &word->value);
  return get_cell (writer->block, word);
}

/* @length is at least 1. The pieces overlap, so that a short word takes no loop. */
static guint64
hash_word (const char *text, gsize length)
{
  guint64 hash = length;
  guint32 ends[2];

  if (length < sizeof *ends)
    return (guchar) text[0] | (guchar) text[length / 2] << 8 | (guchar) text[length - 1] << 16;
  for (; length > sizeof ends; text += sizeof *ends, length -= sizeof *ends)
    {
      memcpy (ends, text, sizeof *ends);
      hash = (hash ^ *ends) * HASH_FACTOR;
    }
  memcpy (&ends[0], text, sizeof *ends);
  memcpy (&ends[1], text + length - sizeof *ends, sizeof *ends);
  return hash ^ ends[0] ^ (guint64) ends[1] << 29;
}

static TsCell
share_word (TsBlockWriter *writer, const char *text, gsize length)
{
  const TsBlock *block = writer->block;
  guint32 *recent =
      &writer->recent[hash_word (text, length) * HASH_FACTOR >> (64 - TS_RECENT_BITS)];
  gsize offset = block->words[*recent].offset;

  if (offset + length >= block->text_length || block->text[offset + length] != '\0'
      || memcmp (block->text + offset, text, length) != 0)
    *recent = read_word (writer, text, length) >> 1;
  return *recent << 1 | TS_CELL_WORD;
}

gboolean
ts_block_writer_init (TsBlockWriter *writer, int width, gsize max_rows,
                      const TsVocabulary *vocabulary, GError **error)
{
  TsBlock *block = g_new0 (TsBlock, 1);

  block->width = width;
  block->forms = g_new0 (guint32, width);
  block->cells = ts_memory_allocate (max_rows * width, sizeof (TsCell), error);
  *writer = (TsBlockWriter){ block, block->cells, vocabulary };
  read_word (writer, "", 0);
  return block->cells != NULL;
}

void
ts_block_writer_clear (TsBlockWriter *writer)
{
  g_clear_pointer (&writer->block, ts_block_free);
}

void
ts_block_writer_set_word (TsBlockWriter *writer, gsize column, const char *text, gsize length)
{
  if (length > 0 && !(g_ascii_isgraph (text[0]) && g_ascii_isgraph (text[length - 1])))
    ts_vocabulary_trim (&text, &length);
  if (length == 0)
    writer->row[column] = TS_CELL_EMPTY;
  else if (length > LONGEST_SHARED_NUMBER && g_ascii_isdigit (text[length - 1])
           && (g_ascii_isdigit (*text) || *text == '-'))
    writer->row[column] = read_word (writer, text, length);
  else
    writer->row[column] = share_word (writer, text, length);
}

void
ts_block_writer_set_text (TsBlockWriter *writer, gsize column, const char *text, gsize length)
{
  writer->row[column] = ts_cell_pack (text, length, writer->vocabulary);
  if (writer->row[column] == TS_NOT_PACKED)
    ts_block_writer_set_word (writer, column, text, length);
}

static TsCell
pack_number (TsBlockWriter *writer, double value)
{
  TsWord *word;

  for (guint decimals = 0; decimals <= TS_MAX_PACKED_DECIMALS; decimals++)
    {
      double digits = rint (fabs (value) * ts_powers_of_ten[decimals]);

      if (digits < 1 << (32 - TS_CELL_DIGITS_SHIFT)
          && digits / ts_powers_of_ten[decimals] == fabs (value))
        return (TsCell) digits << TS_CELL_DIGITS_SHIFT | decimals << TS_CELL_DECIMALS_SHIFT
               | (value < 0 ? TS_CELL_NEGATIVE : 0);
    }
  if (fabs (value) > G_MAXFLOAT)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      return read_word (writer, text, strlen (g_ascii_dtostr (text, sizeof text, value)));
    }
  word = append_word (writer, NULL, 0);
  word->value = value;
  word->form = value == floor (value) ? TS_FORM_WHOLE : TS_FORM_POINT;
  return get_cell (writer->block, word);
}

void
ts_block_writer_set_number (TsBlockWriter *writer, gsize column, double value)
{
  gboolean is_gap = isnan (value) || ts_vocabulary_is_missing_number (writer->vocabulary, value);

  writer->row[column] = is_gap ? TS_CELL_EMPTY : pack_number (writer, value);
}

TS_WIDE_VECTORS static void
note_forms (const TsBlock *block, const TsCell *restrict row, guint32 *restrict forms)
{
  const gsize width = block->width;
  TsCell flags = 0;

  for (gsize i = 0; i < width; i++)
    {
      forms[i] |= (~row[i] & TS_CELL_WORD) << ts_cell_get_form (row[i]);
      flags |= row[i];
    }
  for (gsize i = 0; i < width && (flags & TS_CELL_WORD); i++)
    if (row[i] & TS_CELL_WORD)
      forms[i] |= 1 << ts_block_get_form (block, row[i]);
}

void
ts_block_writer_end_row (TsBlockWriter *writer)
{
  TsBlock *block = writer->block;

  note_forms (block, writer->row, block->forms);
  writer->row += block->width;
  block->n_rows++;
}

TsBlock *
ts_block_writer_finish (TsBlockWriter *writer)
{
  TsBlock *block = g_steal_pointer (&writer->block);

  block->cells = g_renew (TsCell, block->cells, block->n_rows * block->width);
  block->words = g_renew (TsWord, block->words, block->n_words);
  block->text = g_realloc (block->text, block->text_length);
  return block;
}

void
ts_block_reread_column (TsBlock *block, gsize column, char decimal_mark)
{
  TsBlockWriter writer = { block, .word_capacity = block->n_words,
                           .text_capacity = block->text_length };

  for (gsize row = 0; row < block->n_rows; row++)
    {
      TsCell *cell = &block->cells[row * block->width + column];
      TsForm form = ts_block_get_form (block, *cell);
      char mark = form == TS_FORM_UNSURE_COMMA ? ',' : '.';
      char buffer[TS_CELL_TEXT_SIZE];
      g_autofree char *text = NULL;
      TsWord *word;

      if ((form != TS_FORM_UNSURE_POINT && form != TS_FORM_UNSURE_COMMA) || mark == decimal_mark)
        continue;
      if (!(*cell & TS_CELL_WORD) && block->thousands_mark != decimal_mark)
        {
          block->thousands_mark = mark;
          *cell = (*cell & ~(7u << TS_CELL_DECIMALS_SHIFT)) | TS_CELL_COMMA;
          continue;
        }
      /* Any other cell takes a new word, since another column may share the old one. */
      text = g_strdup (ts_block_get_text (block, *cell, buffer));
      word = append_word (&writer, text, strlen (text));
      word->form = form;
      ts_number_parse (text, strlen (text), decimal_mark, &word->value);
      *cell = get_cell (block, word);
    }
  ts_block_writer_finish (&writer);
}
