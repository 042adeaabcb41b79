#include "table/block.h"

#include "base/error.h"
#include "base/memory.h"
#include "table/formats/csv/syntax.h"
#include "table/table.h"

#include <glib/gi18n.h>

#define MAX_PACKED_LENGTH 9
#define MAX_PACKED_DECIMALS 7
#define RECENT_WORDS 4096
#define LONGEST_SHARED_NUMBER 8

#define SIGNED(power) power, -(power), power, -(power)
const double ts_cell_divisors[] = { SIGNED (1e0), SIGNED (1e1), SIGNED (1e2), SIGNED (1e3),
                                    SIGNED (1e4), SIGNED (1e5), SIGNED (1e6), SIGNED (1e7) };

typedef struct
{
  const TsLayout *layout;
  const TsVocabulary *vocabulary;
  TsBlock *block;
  guint16 *forms;
  gboolean has_missing_numbers;
  gsize width;

  TsCell *row;
  gsize n_fields;
  gsize n_needed; /* fields up to the last one that is not empty, if that is past the width */

  guint32 n_words, word_capacity;
  gsize text_length;
  guint32 recent[RECENT_WORDS]; /* by hash, so that equal words are mostly stored once */

  gsize n_ends; /* libcsv ends a row at every CR and every LF */
  gsize header_end;
  gsize failed_end;
  gsize failed_fields;
  gboolean too_long;
} Parser;

static inline gboolean
pack (const char *text, gsize length, char decimal_mark, TsCell *cell)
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
          || decimals > MAX_PACKED_DECIMALS)
        return FALSE;
      flags |= (*p == ',' ? TS_CELL_COMMA : 0) | decimals << TS_CELL_DECIMALS_SHIFT;
      for (p++; p < end && (guchar) (*p - '0') <= 9; p++)
        digits = digits * 10 + (*p - '0');
    }
  *cell = digits << TS_CELL_DIGITS_SHIFT | flags;
  return p == end && digits >> (32 - TS_CELL_DIGITS_SHIFT) == 0;
}

const char *
ts_block_get_text (const TsBlock *block, TsCell cell, char buffer[TS_CELL_TEXT_SIZE])
{
  int decimals = (cell >> TS_CELL_DECIMALS_SHIFT) & 7;
  guint digits = cell >> TS_CELL_DIGITS_SHIFT;
  char *p = buffer + TS_CELL_TEXT_SIZE;

  if (cell & TS_CELL_WORD)
    return block->text + block->words[cell >> 1].offset;
  *--p = '\0';
  for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10)
    {
      if (place == decimals && place > 0)
        *--p = cell & TS_CELL_COMMA ? ',' : '.';
      *--p = '0' + digits % 10;
    }
  if (cell & TS_CELL_NEGATIVE)
    *--p = '-';
  return p;
}

static guint32
append_word (Parser *parser, const char *text, gsize length)
{
  TsBlock *block = parser->block;
  char *copy = block->text + parser->text_length;
  TsWord *word;

  if (parser->n_words == parser->word_capacity)
    {
      parser->word_capacity = MAX (64, 2 * parser->word_capacity);
      block->words = g_renew (TsWord, block->words, parser->word_capacity);
    }
  memcpy (copy, text, length);
  copy[length] = '\0';
  word = &block->words[parser->n_words];
  word->offset = parser->text_length;
  word->form = ts_vocabulary_read_span (parser->vocabulary, copy, length, &word->value);
  parser->text_length += length + 1;
  return parser->n_words++;
}

/* The first word is the empty one. */
static TsCell
add_word (Parser *parser, const char *text, gsize length)
{
  guint32 hash = 0;
  guint32 *recent;
  const char *known;

  if (length == 0)
    return TS_CELL_WORD;
  if (length > LONGEST_SHARED_NUMBER && g_ascii_isdigit (text[length - 1])
      && (g_ascii_isdigit (*text) || *text == '-'))
    return append_word (parser, text, length) << 1 | TS_CELL_WORD;
  for (gsize i = 0; i < length; i++)
    hash = hash * 31 + (guchar) text[i];
  recent = &parser->recent[(hash * 0x9e3779b1u >> 16) % RECENT_WORDS];
  known = parser->block->text + parser->block->words[*recent].offset;
  if (strncmp (known, text, length) != 0 || known[length] != '\0')
    *recent = append_word (parser, text, length);
  return *recent << 1 | TS_CELL_WORD;
}

static void
fail (Parser *parser, gboolean too_long)
{
  if (parser->failed_end > 0)
    return;
  parser->failed_end = parser->n_ends + 1;
  parser->failed_fields = parser->n_needed > 0 ? parser->n_needed : parser->n_fields;
  parser->too_long = too_long;
}

static void G_GNUC_NO_INLINE
take_other_field (Parser *parser, const char *text, gsize length, gsize column)
{
  if (length > TS_MAX_FIELD_BYTES)
    fail (parser, TRUE);
  if (length > 0 && !(g_ascii_isgraph (text[0]) && g_ascii_isgraph (text[length - 1])))
    ts_syntax_trim (&text, &length);
  if (column >= parser->width)
    {
      parser->n_needed = length > 0 ? column + 1 : parser->n_needed;
      return;
    }
  parser->row[column] = add_word (parser, text, length);
}

static void
take_field (void *text, size_t length, void *data)
{
  Parser *parser = data;
  gsize column = parser->n_fields++;
  TsCell cell;

  if (column < parser->width && length > 0
      && length <= MAX_PACKED_LENGTH + (gsize) (*(char *) text == '-')
      && pack (text, length, parser->vocabulary->decimal_mark, &cell)
      && !(parser->has_missing_numbers
           && ts_vocabulary_is_missing_number (parser->vocabulary, ts_cell_unpack (cell))))
    parser->row[column] = cell;
  else
    take_other_field (parser, text, length, column);
}

static gboolean
is_blank (const Parser *parser)
{
  for (gsize i = 0; i < MIN (parser->n_fields, parser->width); i++)
    if (parser->row[i] != TS_CELL_WORD)
      return FALSE;
  return parser->n_needed == 0;
}

/* Files that were joined end to end. A row of numbers is data even if the header is the same. */
static gboolean
repeats_header (const Parser *parser)
{
  char buffer[TS_CELL_TEXT_SIZE];

  if (parser->layout->header == NULL || parser->width == 1
      || ts_block_get_form (parser->block, parser->row[parser->width - 1]) != TS_FORM_WORD)
    return FALSE;
  for (gsize i = parser->width; i-- > 0;)
    if (!g_str_equal (ts_block_get_text (parser->block, parser->row[i], buffer),
                      parser->layout->header[i]))
      return FALSE;
  return TRUE;
}

/* Many cells are whole numbers, which say nothing about the decimal mark. */
static void
note_forms (Parser *parser)
{
  for (gsize i = 0; i < parser->width; i++)
    if (parser->row[i] % (1 << TS_CELL_DIGITS_SHIFT) != 0)
      parser->forms[i] |= 1 << ts_block_get_form (parser->block, parser->row[i]);
}

static void
end_row (int terminator, void *data)
{
  Parser *parser = data;

  if (is_blank (parser))
    ;
  else if (parser->n_fields < parser->width || parser->n_needed > 0)
    fail (parser, FALSE);
  else if (repeats_header (parser))
    parser->header_end = parser->header_end > 0 ? parser->header_end : parser->n_ends + 1;
  else
    {
      note_forms (parser);
      parser->row += parser->width;
      parser->block->n_rows++;
    }
  parser->n_fields = parser->n_needed = 0;
  parser->n_ends++;
}

/* The line of the row that libcsv ended as its @nth. */
static gsize
find_line (const TsChunk *chunk, char separator, gsize nth)
{
  const char *end = chunk->text->str + chunk->text->len;
  const char *row = chunk->text->str;

  for (gsize ends = 0; row < end;)
    {
      const char *next = ts_syntax_skip_row (row, end, separator);

      if (next == NULL)
        break;
      ends += 1 + (next - row >= 2 && next[-2] == '\r' && next[-1] == '\n');
      if (ends >= nth)
        break;
      row = next;
    }
  return chunk->line + ts_syntax_count_lines (chunk->text->str, row);
}

static void
run_parser (Parser *parser, const GString *text)
{
  struct csv_parser csv;

  append_word (parser, "", 0);
  ts_syntax_init_parser (&csv, parser->layout->separator);
  csv_parse (&csv, text->str, text->len, take_field, end_row, parser);
  csv_fini (&csv, take_field, end_row, parser);
  csv_free (&csv);
}

static void
shrink (Parser *parser)
{
  TsBlock *block = parser->block;
  gsize n_cells = block->n_rows * parser->width;

  block->cells = g_renew (TsCell, block->cells, n_cells);
  block->words = g_renew (TsWord, block->words, parser->n_words);
  block->text = g_realloc (block->text, parser->text_length);
  block->bytes =
      n_cells * sizeof (TsCell) + parser->n_words * sizeof (TsWord) + parser->text_length;
}

TsBlock *
ts_block_parse (TsChunk *chunk, const TsLayout *layout, const TsVocabulary *vocabulary,
                guint16 *forms, GError **error)
{
  g_autoptr (TsBlock) block = g_new0 (TsBlock, 1);
  Parser parser = { layout,       vocabulary, block, forms, vocabulary->missing_numbers->len > 0,
                    layout->width };
  GString *text = chunk->text;
  gsize max_rows = MIN (chunk->n_lines + 1, (text->len + 1) / parser.width) + 1;

  if (layout->separator == ' ')
    g_string_truncate (text, ts_syntax_collapse_blanks (text->str, text->len));
  parser.row = block->cells = ts_memory_allocate (max_rows * parser.width, sizeof (TsCell), error);
  if (block->cells == NULL || (block->text = ts_memory_allocate (text->len + 2, 1, error)) == NULL)
    return NULL;
  run_parser (&parser, text);
  if (parser.failed_end > 0)
    {
      gsize line = find_line (chunk, layout->separator, parser.failed_end);

      if (parser.too_long)
        ts_layout_refuse_field (line, error);
      else
        ts_layout_refuse_row (layout, line, parser.failed_fields, error);
      return NULL;
    }
  if (parser.header_end > 0)
    block->repeated_header = find_line (chunk, layout->separator, parser.header_end);
  shrink (&parser);
  return g_steal_pointer (&block);
}

void
ts_block_free (TsBlock *block)
{
  g_free (block->cells);
  g_free (block->words);
  g_free (block->text);
  g_free (block);
}
