#include "table/formats/csv/rows.h"

#include "table/formats/csv/syntax.h"
#include "table/size-limits.h"

#define MIN_ROWS 8
#define ENOUGH_BYTES (48 * 1024)

typedef struct
{
  const struct csv_parser *parser;
  GPtrArray *texts;
  GByteArray *quoted;
} Fields;

static void
add_field (void *bytes, size_t length, void *data)
{
  const char *text = length > 0 ? bytes : "";
  Fields *fields = data;

  ts_vocabulary_trim (&text, &length);
  if (fields->texts->len > TS_MAX_COLUMNS)
    return;
  g_ptr_array_add (fields->texts, g_strndup (text, length));
  g_byte_array_append (fields->quoted, &(guint8){ fields->parser->quoted }, 1);
}

/* libcsv updates its `quoted` only as a call returns. So each call stops just before a mark that
 * may end a field, and the field is delivered at the start of the next. */
static void
parse_fields (struct csv_parser *parser, const char *text, gsize length, Fields *fields)
{
  const char marks[] = { (char) csv_get_delim (parser), '\r', '\n', '\0' };

  for (gsize done = 0, size; done < length; done += size)
    {
      size = 1;
      while (done + size < length && strchr (marks, text[done + size]) == NULL)
        size++;
      csv_parse (parser, text + done, size, add_field, NULL, fields);
    }
}

static void
split_row (TsRow *row, struct csv_parser *parser, char separator)
{
  Fields fields = { parser, g_ptr_array_new (), g_byte_array_new () };
  gsize length = row->end - row->start;
  g_autofree char *text = g_strndup (row->start, length);

  length = ts_syntax_simplify (text, length, separator);
  if (row->broken)
    add_field (text, length, &fields);
  else
    parse_fields (parser, text, length, &fields);
  csv_fini (parser, add_field, NULL, &fields);

  row->n_fields = fields.texts->len;
  g_ptr_array_add (fields.texts, NULL);
  row->fields = (GStrv) g_ptr_array_free (fields.texts, FALSE);
  row->quoted = g_byte_array_free (fields.quoted, FALSE);
  for (int i = 0; i < row->n_fields; i++)
    if (row->fields[i][0] != '\0')
      {
        row->width = i + 1;
        row->filled++;
        row->hash = 31 * row->hash + g_str_hash (row->fields[i]);
      }
}

static void
clear_row (gpointer data)
{
  TsRow *row = data;

  g_strfreev (row->fields);
  g_free (row->quoted);
}

GArray *
ts_rows_parse (const char *text, const char *end, char separator, guint max_rows)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (TsRow));
  gboolean after_blank = FALSE;
  struct csv_parser parser;
  gsize bytes = 0;

  g_array_set_clear_func (rows, clear_row);
  ts_syntax_init_parser (&parser, separator);
  while (text < end && rows->len < max_rows
         && (rows->len < MIN_ROWS || bytes < ENOUGH_BYTES || max_rows == G_MAXUINT))
    {
      TsRow row = { .start = text, .after_blank = after_blank };

      row.end = ts_syntax_skip_row (text, end, separator);
      row.broken = row.end == NULL;
      text = row.end = row.broken ? ts_syntax_skip_line (text, end) : row.end;
      split_row (&row, &parser, separator);
      after_blank = row.filled == 0;
      if (after_blank)
        clear_row (&row);
      else
        g_array_append_val (rows, row);
      bytes += after_blank ? 0 : row.end - row.start;
    }
  csv_free (&parser);
  return rows;
}

void
ts_rows_forget_quotes (GArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    for (int field = 0; field < ts_rows_get (rows, i)->n_fields; field++)
      ts_rows_get (rows, i)->quoted[field] = FALSE;
}

gboolean
ts_row_fits (const TsRow *row, int width)
{
  return !row->broken && row->width <= width && width <= row->n_fields;
}

gboolean
ts_row_is_comment (const TsRow *row)
{
  return strchr ("#%@", row->start[0]) != NULL || g_str_has_prefix (row->fields[0], "//")
         || g_str_has_prefix (row->fields[0], "```");
}

int
ts_rows_find_width (GArray *rows)
{
  int best = 1;
  int most = 0;
  int tried = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      int width = ts_rows_get (rows, i)->width;
      int votes = 0;

      if (width == tried || (most > 0 && width == best))
        continue;
      tried = width;
      for (guint j = 0; j < rows->len; j++)
        {
          const TsRow *row = ts_rows_get (rows, j);

          /* Lines of prose may outnumber the rows of a short table. */
          if (ts_row_fits (row, width))
            votes += ts_row_is_comment (row) ? 1 : row->n_fields == 1 ? 10 : 25;
        }
      if (votes > most)
        {
          most = votes;
          best = width;
        }
    }
  return best;
}

gboolean
ts_row_starts_with_number (const TsRow *row, const TsVocabulary *vocabulary)
{
  double value;

  return ts_form_is_number (ts_vocabulary_read (vocabulary, row->fields[0], &value));
}
