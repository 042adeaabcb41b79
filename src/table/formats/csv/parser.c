#include "table/formats/csv/parser.h"

#include "table/block-writer.h"
#include "table/formats/csv/syntax.h"

typedef struct
{
  const TsLayout *layout;
  gsize width;
  gsize n_fields; /* in this row so far */
  gsize n_needed; /* fields up to the last one that is not empty, if that is past the width */

  /* libcsv counts no lines, but ends a row at every CR and LF. Places are kept as counts of those
   * ends, from 1, and turned into lines only for a message. */
  gsize n_ends;
  gsize header_end;
  gsize failed_end;
  gsize failed_fields;
  gboolean too_long;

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

/* The line of the row that libcsv ended as its @nth. */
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
  struct csv_parser csv;

  if (!ts_csv_check_text (text->str, text->len, chunk->line, error)
      || !ts_block_writer_init (&parser.writer, layout->width, max_rows, &chunker->vocabulary,
                                error))
    {
      ts_block_writer_clear (&parser.writer);
      return NULL;
    }
  g_string_truncate (text, ts_syntax_simplify (text->str, text->len, layout->separator));
  ts_syntax_init_parser (&csv, layout->separator);
  csv_parse (&csv, text->str, text->len, take_field, end_row, &parser);
  csv_fini (&csv, take_field, end_row, &parser);
  csv_free (&csv);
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
