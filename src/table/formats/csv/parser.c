#include "table/formats/csv/parser.h"

#include "table/block-writer.h"
#include "table/formats/csv/syntax.h"
#include "table/packing.h"

/* The bytes that are searched for the ends of fields at a time. */
#define STRETCH 64

typedef struct
{
  const TsLayout *layout;
  gsize width;
  gsize n_fields; /* in this row so far */
  gsize n_needed; /* fields up to the last one that is not empty, if that is past the width */

  /* Every CR and LF outside quotes ends a row. Places are kept as counts of those ends, from 1, and
   * turned into lines only for a message. */
  gsize n_ends;
  gsize header_end;
  gsize failed_end;
  gsize failed_fields;
  gboolean too_long;

  struct csv_parser csv;
  TsBlockWriter writer;
} Parser;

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
take_bad_field (Parser *parser, const char *text, gsize length, gsize column)
{
  if (length > TS_MAX_FIELD_BYTES)
    fail (parser, TRUE);
  if (length > 0)
    ts_vocabulary_trim (&text, &length);
  if (column < parser->width)
    ts_block_writer_set_word (&parser->writer, column, text, length);
  else if (length > 0)
    parser->n_needed = column + 1;
}

static void
take_field (void *text, size_t length, void *data)
{
  Parser *parser = data;
  gsize column = parser->n_fields++;

  if (G_LIKELY (column < parser->width && length <= TS_MAX_FIELD_BYTES))
    ts_block_writer_set_text (&parser->writer, column, text, length);
  else
    take_bad_field (parser, text, length, column);
}

static gboolean
is_blank (const Parser *parser)
{
  for (gsize i = 0; i < MIN (parser->n_fields, parser->width); i++)
    if (parser->writer.row[i] != TS_CELL_EMPTY)
      return FALSE;
  return parser->n_needed == 0;
}

/* Joining files end to end repeats their header. A row that ends in a number is data, even if it
 * equals the header. */
static gboolean
repeats_header (const Parser *parser)
{
  char buffer[TS_CELL_TEXT_SIZE];

  if (parser->layout->header == NULL || parser->width == 1
      || ts_block_get_form (parser->writer.block, parser->writer.row[parser->width - 1])
             != TS_FORM_WORD)
    return FALSE;
  for (gsize i = parser->width; i-- > 0;)
    if (!g_str_equal (ts_block_get_text (parser->writer.block, parser->writer.row[i], buffer),
                      parser->layout->header[i]))
      return FALSE;
  return TRUE;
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
    ts_block_writer_end_row (&parser->writer);
  parser->n_fields = parser->n_needed = 0;
  parser->n_ends++;
}

static gboolean
is_break (char c)
{
  return c == '\n' || c == '\r';
}

static gboolean
is_space (char c)
{
  return c == ' ' || c == '\t';
}

/* libcsv gets the text up to one mark after another, until it ends the field, and with it perhaps
 * the row. Returns where the next field begins. */
static const char *
take_quoted_field (Parser *parser, const char *text, const char *mark, const char *end)
{
  const gsize n_fields = parser->n_fields, n_ends = parser->n_ends;
  const char separator = (char) csv_get_delim (&parser->csv);

  while (mark < end)
    {
      csv_parse (&parser->csv, text, mark + 1 - text, take_field, end_row, parser);
      text = ++mark;
      if (parser->n_fields != n_fields || parser->n_ends != n_ends)
        return text;
      while (*mark != separator && !is_break (*mark))
        mark++;
    }
  csv_parse (&parser->csv, text, end - text, take_field, end_row, parser);
  csv_fini (&parser->csv, take_field, end_row, parser);
  return end + 1;
}

/* Returns where the next field begins. */
static const char *
take_unpacked_field (Parser *parser, const char *text, const char *mark, const char *end)
{
  const char *first = text, *last = mark;

  while (first < mark && is_space (*first))
    first++;
  if (*first == '"')
    return take_quoted_field (parser, first, mark, end);
  while (last > first && is_space (last[-1]))
    last--;
  if (last - first == mark - text && parser->n_fields < parser->width
      && mark - text <= TS_MAX_FIELD_BYTES)
    ts_block_writer_set_word (&parser->writer, parser->n_fields++, text, mark - text);
  else
    take_field ((char *) first, last - first, parser);
  if (is_break (*mark))
    end_row (*mark, parser);
  return mark + 1;
}

/* Finds the fields from @start on, as many as fit and as if there were no quotes. */
static gsize
find_fields (TsFields *fields, const char *text, gsize start, gsize length, char separator)
{
  gsize n = 0;

  ts_fields_begin (fields, 0, text, start);
  for (; start <= length && n + STRETCH <= TS_MAX_FIELDS; start += STRETCH)
    for (guint64 marks = ts_bytes_find (text + start, separator, '\n', '\r'); marks != 0;
         marks &= marks - 1)
      ts_fields_begin (fields, ++n, text, start + (guint) __builtin_ctzll (marks) + 1);
  return n;
}

/* Takes the packed cells from the @i-th on, up to the end of the row. Returns how many. */
static inline gsize
take_packed_fields (Parser *parser, const TsFields *fields, gsize i, gsize n, const char *text)
{
  const gsize most = MIN (n - i, parser->width - MIN (parser->n_fields, parser->width));
  const char separator = (char) parser->csv.delim_char;
  TsCell *cells = parser->writer.row + MIN (parser->n_fields, parser->width);
  gboolean ends_row = FALSE;
  gsize taken = 0;

  while (taken < most && fields->cells[i + taken] != TS_NOT_PACKED)
    {
      cells[taken] = fields->cells[i + taken];
      if (text[fields->starts[i + ++taken] - 1] != separator)
        {
          ends_row = TRUE;
          break;
        }
    }
  parser->n_fields += taken;
  if (ends_row)
    end_row ('\n', parser);
  return taken;
}

/* Outside quotes, a field is just what lies between two marks: separators or line breaks. A line
 * break must follow @text, and then STRETCH bytes without any mark. */
static void
take_fields (Parser *parser, const char *text, gsize length)
{
  TsFields fields;

  for (gsize next = 0; next <= length;)
    {
      gsize n = find_fields (&fields, text, next, length, (char) csv_get_delim (&parser->csv));
      gsize i = 0;

      ts_fields_pack (&fields, n, parser->writer.vocabulary);
      while (i < n)
        {
          gsize taken = take_packed_fields (parser, &fields, i, n, text);

          i += taken;
          next = fields.starts[i];
          if (taken > 0)
            continue;
          next = take_unpacked_field (parser, text + next, text + fields.starts[i + 1] - 1,
                                      text + length)
                 - text;
          while (i < n && fields.starts[i] < next)
            i++;
        }
    }
}

/* The line of the row that ended as the @nth. */
static gsize
find_line (const TsCsvChunk *chunk, char separator, gsize nth)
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

TsBlock *
ts_csv_parse (const TsCsvChunker *chunker, TsCsvChunk *chunk, gsize *repeated_header,
              GError **error)
{
  const TsLayout *layout = &chunker->layout;
  Parser parser = { layout, layout->width };
  GString *text = chunk->text;
  gsize max_rows = MIN (chunk->n_lines + 1, (text->len + 1) / parser.width) + 1;
  const char padding[1 + STRETCH] = "\n";
  gsize length;

  if (!ts_csv_check_text (text->str, text->len, chunk->line, error)
      || !ts_block_writer_init (&parser.writer, layout->width, max_rows, &chunker->vocabulary,
                                error))
    {
      ts_block_writer_clear (&parser.writer);
      return NULL;
    }
  length = ts_syntax_simplify (text->str, text->len, layout->separator);
  g_string_append_len (g_string_truncate (text, length), padding, sizeof padding);
  ts_syntax_init_parser (&parser.csv, layout->separator);
  take_fields (&parser, text->str, length);
  csv_free (&parser.csv);
  g_string_truncate (text, length);
  if (parser.failed_end > 0)
    {
      gsize line = find_line (chunk, layout->separator, parser.failed_end);

      if (parser.too_long)
        ts_layout_refuse_field (line, error);
      else
        ts_layout_refuse_row (layout, line, parser.failed_fields, error);
      ts_block_writer_clear (&parser.writer);
      return NULL;
    }
  if (parser.header_end > 0)
    *repeated_header = find_line (chunk, layout->separator, parser.header_end);
  return ts_block_writer_finish (&parser.writer);
}
