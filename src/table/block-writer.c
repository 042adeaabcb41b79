#include "table/block-writer.h"

#include "base/memory.h"

#include <math.h>

/* Longer numbers seldom repeat, so looking for an earlier copy would waste time. */
#define LONGEST_SHARED_NUMBER 8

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

static TsCell
share_word (TsBlockWriter *writer, const char *text, gsize length)
{
  guint32 hash = 0;
  guint32 *recent;
  const char *known;

  for (gsize i = 0; i < length; i++)
    hash = hash * 31 + (guchar) text[i];
  recent = &writer->recent[(hash * 0x9e3779b1u >> 16) % G_N_ELEMENTS (writer->recent)];
  known = writer->block->text + writer->block->words[*recent].offset;
  if (strncmp (known, text, length) != 0 || known[length] != '\0')
    *recent = read_word (writer, text, length) >> 1;
  return *recent << 1 | TS_CELL_WORD;
}

gboolean
ts_block_writer_init (TsBlockWriter *writer, int width, gsize max_rows,
                      const TsVocabulary *vocabulary, GError **error)
{
  TsBlock *block = g_new0 (TsBlock, 1);

  block->width = width;
  block->forms = g_new0 (guint16, width);
  block->cells = ts_memory_allocate (max_rows * width, sizeof (TsCell), error);
  *writer =
      (TsBlockWriter){ block, block->cells, vocabulary, vocabulary->missing_numbers->len > 0 };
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

void
ts_block_writer_end_row (TsBlockWriter *writer)
{
  TsBlock *block = writer->block;

  /* Packed whole numbers are common and nobody asks about them, so they are passed over. */
  for (gsize i = 0; i < block->width; i++)
    if (writer->row[i] % (1 << TS_CELL_DIGITS_SHIFT) != 0)
      block->forms[i] |= 1 << ts_block_get_form (block, writer->row[i]);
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
