#include "table/formats/csv/chunker.h"

#include "base/bytes.h"
#include "base/error.h"
#include "table/formats/csv/syntax.h"

#include <glib/gi18n.h>

/* So many bytes are held back until the file ends, so that a footer is seen whole, with some rows
 * above it for comparison. */
#define FOOTER_BYTES 4096
#define HEAD_LINES 8
#define MAX_ROW_BYTES (64 << 20)

static const char *
get_end (const GString *text)
{
  return text->str + text->len;
}

TS_WIDE_VECTORS static gboolean
is_ascii_text (const char *text, gsize length)
{
  guchar highest = 0;

  /* Subtracting 1 turns NUL into 255, so one comparison refuses both NUL and non-ASCII bytes. */
  for (gsize i = 0; i < length; i++)
    highest = MAX (highest, (guchar) (text[i] - 1));
  return highest < 0x7f;
}

gboolean
ts_csv_check_text (const char *text, gsize length, gsize line, GError **error)
{
  const char *bad;

  if (is_ascii_text (text, length) || g_utf8_validate_len (text, length, &bad))
    return TRUE;
  line += ts_syntax_count_lines (text, bad);
  ts_data_error_set (
      error, TS_DATA_ERROR_ENCODING, line, TS_REMEDY ("encoding"),
      *bad == '\0'
          ? _ ("Line %zu holds a zero byte, so it is not UTF-8 text. The file may be damaged, or "
               "saved in another encoding, such as UTF-16.")
          : _ ("Line %zu is not UTF-8 text. Choose the encoding that the file was saved in, such "
               "as GB18030, UTF-16 or Windows-1252."),
      line);
  return FALSE;
}

static gboolean
refuse_row (gsize line, GError **error)
{
  g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE,
               _ ("Line %zu is too long. The limits are 1 MiB for a value, 64 MiB for a row "
                  "and 20,000 columns."),
               line);
  return FALSE;
}

static gsize
get_line (const TsCsvChunker *chunker, const char *position)
{
  return chunker->line + ts_syntax_count_lines (chunker->pending->str, position);
}

/* A row past the limit can arrive whole, since read_more() doubles the text. */
static gboolean
check_row_lengths (const TsCsvChunker *chunker, const char *end, GError **error)
{
  const char *open, *next;
  gboolean broken;

  for (const char *row = chunker->pending->str; end - row > MAX_ROW_BYTES + 1; row = next)
    if ((next = ts_syntax_find_last_row_end (row, row + MAX_ROW_BYTES + 1,
                                             chunker->layout.separator, &open, &broken))
        == row)
      return refuse_row (get_line (chunker, row), error);
  return TRUE;
}

/* Doubles what is pending, so that a long row is scanned only a few times. */
static gboolean
read_more (TsCsvChunker *chunker, GError **error)
{
  gsize wanted = 2 * chunker->pending->len;

  if (chunker->pending->len > MAX_ROW_BYTES)
    return refuse_row (chunker->line, error);
  do
    if (!ts_input_text_read (chunker->input, chunker->pending, chunker->job, error))
      return FALSE;
  while (chunker->pending->len < wanted && !ts_input_text_is_finished (chunker->input));
  return TRUE;
}

static const char *
find_last_line_end (const GString *text)
{
  const char *p = get_end (text);

  while (p > text->str && p[-1] != '\n' && p[-1] != '\r')
    p--;
  return p;
}

static gboolean
has_head (const TsCsvChunker *chunker, gsize lines)
{
  const GString *text = chunker->pending;
  gsize found = ts_syntax_count_lines (text->str, get_end (text));

  return ts_input_text_is_finished (chunker->input) || found >= lines
         || (found >= 2 && text->len > MAX_ROW_BYTES / 4) || strlen (text->str) < text->len;
}

gboolean
ts_csv_chunker_init (TsCsvChunker *chunker, const TsReader *reader, const TsDataOptions *options,
                     GError **error)
{
  const char *skip = options->values[TS_DATA_OPTION_SKIP];
  GString *text = reader->bytes;
  const char *end;

  *chunker = (TsCsvChunker){ reader->input, reader->job, .pending = text, .line = 1 };
  ts_vocabulary_init (&chunker->vocabulary, options);
  while (!has_head (chunker, HEAD_LINES + (skip != NULL ? g_ascii_strtoull (skip, NULL, 10) : 0)))
    if (!read_more (chunker, error))
      return FALSE;

  end = ts_input_text_is_finished (chunker->input) || strlen (text->str) < text->len
            ? get_end (text)
            : find_last_line_end (text);
  if (!ts_csv_check_text (text->str, end - text->str, 1, error)
      || !ts_layout_find (&chunker->layout, text->str, end, options, reader->hint,
                          reader->hint_data, error)
      || !check_row_lengths (chunker, text->str + chunker->layout.data_offset, error))
    return FALSE;
  chunker->line += ts_syntax_count_lines (text->str, text->str + chunker->layout.data_offset);
  g_string_erase (text, 0, chunker->layout.data_offset);
  return TRUE;
}

void
ts_csv_chunker_clear (TsCsvChunker *chunker)
{
  ts_vocabulary_clear (&chunker->vocabulary);
  ts_layout_clear (&chunker->layout);
}

/* The end of the last whole row before @end, or NULL if a quote there can never be closed. */
static const char *
find_rows (const TsCsvChunker *chunker, const char *end, GError **error)
{
  gboolean is_all = end == get_end (chunker->pending);
  const char *open;
  gboolean broken;
  const char *cut = ts_syntax_find_last_row_end (chunker->pending->str, end,
                                                 chunker->layout.separator, &open, &broken);

  if (open != NULL && (broken || is_all))
    ts_layout_refuse_quote (get_line (chunker, open), error);
  else if (open != NULL && end - open > 2 * TS_MAX_FIELD_BYTES + 2)
    ts_layout_refuse_field (get_line (chunker, open), error);
  else
    return cut;
  return NULL;
}

static const char *
find_rows_before_footer (const TsCsvChunker *chunker, GError **error)
{
  const GString *text = chunker->pending;

  return text->len > FOOTER_BYTES ? find_rows (chunker, get_end (text) - FOOTER_BYTES, error)
                                  : text->str;
}

static const char *
find_last_rows (TsCsvChunker *chunker, GError **error)
{
  const char *end = get_end (chunker->pending);
  const char *tail;

  if (!ts_csv_check_text (chunker->pending->str, chunker->pending->len, chunker->line, error)
      || find_rows (chunker, end, error) == NULL
      || (tail = find_rows_before_footer (chunker, error)) == NULL)
    return NULL;
  chunker->finished = TRUE;
  return ts_layout_find_footer (&chunker->layout, tail, end, get_line (chunker, tail),
                                &chunker->vocabulary);
}

static const char *
find_chunk (TsCsvChunker *chunker, GError **error)
{
  while (!ts_input_text_is_finished (chunker->input))
    {
      const char *cut = find_rows_before_footer (chunker, error);

      if (cut == NULL || cut - chunker->pending->str > FOOTER_BYTES)
        return cut;
      if (!read_more (chunker, error))
        return NULL;
    }
  return find_last_rows (chunker, error);
}

gboolean
ts_csv_chunker_next (TsCsvChunker *chunker, TsCsvChunk *chunk, GError **error)
{
  GString spare = *chunk->text;
  const char *cut = find_chunk (chunker, error);

  if (cut == NULL || !check_row_lengths (chunker, cut, error))
    return FALSE;
  /* Swapping the buffers leaves only the short remainder to copy. */
  *chunk->text = *chunker->pending;
  *chunker->pending = spare;
  g_string_truncate (chunker->pending, 0);
  g_string_append_len (chunker->pending, cut, get_end (chunk->text) - cut);
  g_string_truncate (chunk->text, cut - chunk->text->str);

  chunk->line = chunker->line;
  chunk->n_lines = ts_syntax_count_lines (chunk->text->str, get_end (chunk->text));
  chunker->line += chunk->n_lines;
  return TRUE;
}
