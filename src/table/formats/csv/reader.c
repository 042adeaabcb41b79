#include "table/formats/csv/reader.h"

#include "base/error.h"
#include "table/formats/csv/syntax.h"
#include "table/formats/file-kind.h"
#include "table/table.h"

#include <glib/gi18n.h>

/* Held back until the end is in sight, so that a footer is seen whole and beside some rows. */
#define FOOTER_BYTES 4096
#define HEAD_LINES 8
#define MAX_ROW_BYTES (64 << 20)

static const char *
get_end (const GString *text)
{
  return text->str + text->len;
}

static gboolean
is_ascii_text (const char *text, gsize length)
{
  guchar highest = 0;

  /* NUL wraps around. */
  for (gsize i = 0; i < length; i++)
    highest = MAX (highest, (guchar) (text[i] - 1));
  return highest < 0x7f;
}

static gboolean
check_text (const char *text, gsize length, gsize line, GError **error)
{
  const char *bad;

  if (is_ascii_text (text, length) || g_utf8_validate_len (text, length, &bad))
    return TRUE;
  line += ts_syntax_count_lines (text, bad);
  ts_data_error_set (
      error, TS_DATA_ERROR_ENCODING, line,
      *bad == '\0'
          ? _ ("Line %zu holds a zero byte, so it is not UTF-8 text. The file may be damaged, or "
               "saved in another encoding, such as UTF-16 (--encoding).")
          : _ ("Line %zu is not UTF-8 text. Choose the encoding that the file was saved in "
               "(--encoding), such as GB18030, UTF-16 or Windows-1252."),
      line);
  return FALSE;
}

/* Doubles what is pending, so that a long row is scanned only a few times. */
static gboolean
read_more (TsReader *reader, GError **error)
{
  gsize wanted = 2 * reader->pending->len;

  if (reader->pending->len > MAX_ROW_BYTES)
    {
      g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE,
                   _ ("Line %zu is too long. The limits are 1 MiB for a value, 64 MiB for a row "
                      "and 20,000 columns."),
                   reader->line);
      return FALSE;
    }
  do
    if (!ts_input_text_read (reader->input, reader->pending, reader->job, error))
      return FALSE;
  while (reader->pending->len < wanted && !ts_input_text_is_finished (reader->input));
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
has_head (const TsReader *reader, gsize lines)
{
  const GString *text = reader->pending;
  gsize found = ts_syntax_count_lines (text->str, get_end (text));

  return ts_input_text_is_finished (reader->input) || found >= lines
         || (found >= 2 && text->len > MAX_ROW_BYTES / 4) || strlen (text->str) < text->len;
}

static gboolean
read_head (TsReader *reader, const TsDataOptions *options, TsHeaderHint hint, gpointer hint_data,
           GError **error)
{
  const char *skip = options->values[TS_DATA_OPTION_SKIP];
  GString *text = reader->pending;
  const char *end;

  do
    if (!read_more (reader, error) || !ts_file_kind_check (text->str, error))
      return FALSE;
  while (!has_head (reader, HEAD_LINES + (skip != NULL ? g_ascii_strtoull (skip, NULL, 10) : 0)));

  end = ts_input_text_is_finished (reader->input) || strlen (text->str) < text->len
            ? get_end (text)
            : find_last_line_end (text);
  if (!check_text (text->str, end - text->str, 1, error)
      || !ts_layout_find (&reader->layout, text->str, end, options, hint, hint_data, error))
    return FALSE;
  reader->line += ts_syntax_count_lines (text->str, text->str + reader->layout.data_offset);
  g_string_erase (text, 0, reader->layout.data_offset);
  return TRUE;
}

TsReader *
ts_reader_new (TsSource *source, const TsDataOptions *options, gboolean repeatable,
               TsHeaderHint hint, gpointer hint_data, TsJob *job, GError **error)
{
  g_autoptr (TsReader) reader = g_new0 (TsReader, 1);

  reader->pending = g_string_new (NULL);
  reader->job = job;
  reader->line = 1;
  ts_vocabulary_init (&reader->vocabulary, options);
  reader->input = ts_input_text_open (source, options, repeatable, error);
  if (reader->input == NULL || !read_head (reader, options, hint, hint_data, error))
    return NULL;
  return g_steal_pointer (&reader);
}

void
ts_reader_free (TsReader *reader)
{
  g_clear_pointer (&reader->input, ts_input_text_free);
  ts_vocabulary_clear (&reader->vocabulary);
  ts_layout_clear (&reader->layout);
  g_string_free (reader->pending, TRUE);
  g_free (reader);
}

static gsize
get_line (const TsReader *reader, const char *position)
{
  return reader->line + ts_syntax_count_lines (reader->pending->str, position);
}

/* The end of the last whole row before @end, or NULL if a quote there can never be closed. */
static const char *
find_rows (const TsReader *reader, const char *end, GError **error)
{
  gboolean is_all = end == get_end (reader->pending);
  const char *open;
  gboolean broken;
  const char *cut = ts_syntax_find_last_row_end (reader->pending->str, end,
                                                 reader->layout.separator, &open, &broken);

  if (open != NULL && (broken || is_all))
    ts_layout_refuse_quote (get_line (reader, open), error);
  else if (open != NULL && end - open > 2 * TS_MAX_FIELD_BYTES + 2)
    ts_layout_refuse_field (get_line (reader, open), error);
  else
    return cut;
  return NULL;
}

static const char *
find_rows_before_footer (const TsReader *reader, GError **error)
{
  const GString *text = reader->pending;

  return text->len > FOOTER_BYTES ? find_rows (reader, get_end (text) - FOOTER_BYTES, error)
                                  : text->str;
}

static const char *
find_last_rows (TsReader *reader, GError **error)
{
  const char *end = get_end (reader->pending);
  const char *tail;

  if (!check_text (reader->pending->str, reader->pending->len, reader->line, error)
      || find_rows (reader, end, error) == NULL
      || (tail = find_rows_before_footer (reader, error)) == NULL)
    return NULL;
  reader->finished = TRUE;
  return ts_layout_find_footer (&reader->layout, tail, end, get_line (reader, tail),
                                &reader->vocabulary);
}

static const char *
find_chunk (TsReader *reader, GError **error)
{
  while (!ts_input_text_is_finished (reader->input))
    {
      const char *cut = find_rows_before_footer (reader, error);

      if (cut == NULL || cut - reader->pending->str > FOOTER_BYTES)
        return cut;
      if (!read_more (reader, error))
        return NULL;
    }
  return find_last_rows (reader, error);
}

gboolean
ts_reader_next (TsReader *reader, TsChunk *chunk, GError **error)
{
  GString *spare = chunk->text;
  const char *cut = find_chunk (reader, error);

  chunk->index = reader->n_chunks++;
  if (cut == NULL)
    return FALSE;
  chunk->text = reader->pending;
  reader->pending = g_string_truncate (spare, 0);
  g_string_append_len (reader->pending, cut, get_end (chunk->text) - cut);
  g_string_truncate (chunk->text, cut - chunk->text->str);

  chunk->line = reader->line;
  chunk->n_lines = ts_syntax_count_lines (chunk->text->str, get_end (chunk->text));
  reader->line += chunk->n_lines;
  return TRUE;
}

TsBlock *
ts_reader_parse (const TsReader *reader, TsChunk *chunk, guint16 *forms, GError **error)
{
  if (!check_text (chunk->text->str, chunk->text->len, chunk->line, error))
    return NULL;
  return ts_block_parse (chunk, &reader->layout, &reader->vocabulary, forms, error);
}
