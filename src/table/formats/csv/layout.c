#include "table/formats/csv/layout.h"

#include "base/error.h"
#include "table/formats/csv/header.h"
#include "table/formats/csv/separator.h"
#include "table/formats/csv/syntax.h"

#include <glib/gi18n.h>

#define SAMPLED_ROWS 1000
#define TITLE_ROWS 8
#define UNIT_ROWS 2

typedef struct
{
  TsLayout *layout;
  const char *text;
  GArray *rows;
  guint first; /* the header, or else the first row of data */
  TsVocabulary vocabulary;
} Head;

static gsize
get_line (const Head *head, guint row)
{
  return 1 + ts_syntax_count_lines (head->text, ts_rows_get (head->rows, row)->start);
}

/* Excel's "sep=;" on a line of its own. */
static const char *
take_separator_line (const char *text, const char *end, char *separator)
{
  const char *next = ts_syntax_skip_line (text, end);
  const char *p = text + (text < end && *text == '"');

  if (next - p < 5 || next - p > 8 || g_ascii_strncasecmp (p, "sep=", 4) != 0
      || !(g_ascii_ispunct (p[4]) || p[4] == '\t') || p[4] == '"')
    return text;
  if (*separator == 0)
    *separator = p[4];
  return next;
}

static const char *
skip_lines (const char *text, const char *end, const char *count)
{
  for (gint64 i = g_ascii_strtoll (count, NULL, 10); i > 0 && text < end; i--)
    text = ts_syntax_skip_line (text, end);
  return text;
}

static TsHeaderVerdict
judge (const Head *head, guint row)
{
  return ts_header_judge (head->rows, row, head->layout->width, &head->vocabulary);
}

/* A title may be as wide as the table: spreadsheets pad it, and prose has commas. */
static gboolean
is_title_that_fits (const Head *head, guint index)
{
  const TsRow *row = ts_rows_get (head->rows, index);
  const TsRow *next = ts_rows_get (head->rows, index + 1);
  int width = head->layout->width;
  gboolean is_prose = ts_row_is_comment (row) || strchr (row->fields[0], ' ') != NULL;
  gboolean is_alone = row->width == 1 && width > 1;

  if ((is_alone && is_prose)
      || (head->layout->separator == ' ' && g_str_equal (row->fields[0], "#")))
    return TRUE;
  if (!is_prose && !next->after_blank && row->filled >= next->filled)
    return FALSE;
  for (guint i = index + 1; i < MIN (head->rows->len - 1, index + TITLE_ROWS); i++)
    {
      next = ts_rows_get (head->rows, i);
      if (ts_row_fits (next, width) && next->filled >= MAX (width - 1, 2 - (width == 1)))
        return judge (head, i) >= (is_alone ? TS_HEADER_GUESSED : TS_HEADER_NUMBERS)
               && (row->filled < next->filled || next->after_blank || ts_row_is_comment (row)
                   || width <= 2);
    }
  return FALSE;
}

static void
pass_over_titles (Head *head)
{
  while (head->first + 1 < head->rows->len
         && (!ts_row_fits (ts_rows_get (head->rows, head->first), head->layout->width)
             || is_title_that_fits (head, head->first)))
    head->first++;
}

/* R's write.table() puts a name before each row but none above that column, so its header is one
 * field short. */
static gboolean
lacks_name_for_row_names (const Head *head, guint index)
{
  const TsRow *row = ts_rows_get (head->rows, index);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (row->width != head->layout->width - 1 || row->filled != row->width || row->width < 2
      || ts_row_starts_with_number (row, &head->vocabulary) || ts_row_is_comment (row))
    return FALSE;
  for (guint i = index + 1; i < head->rows->len; i++)
    {
      const TsRow *below = ts_rows_get (head->rows, i);

      if (!g_hash_table_add (seen, below->fields[0])
          || (ts_row_starts_with_number (below, &head->vocabulary)
              && g_ascii_strtoll (below->fields[0], NULL, 10) != i - index && !below->quoted[0]))
        return FALSE;
    }
  return index + 1 < head->rows->len && judge (head, index + 1) < TS_HEADER_NUMBERS;
}

static void
add_name_for_row_names (TsRow *row)
{
  row->fields = g_renew (char *, row->fields, row->n_fields + 2);
  memmove (row->fields + 1, row->fields, (row->n_fields + 1) * sizeof (char *));
  row->fields[0] = g_strdup ("");
  row->quoted = g_realloc (row->quoted, row->n_fields + 1);
  memmove (row->quoted + 1, row->quoted, row->n_fields);
  row->n_fields++;
  row->width++;
}

/* Reports rows of another width right above the table. If they begin with names, those are the real
 * header, and the fault is the first row that does not match it. */
static void
refuse_title (const Head *head, guint index, GError **error)
{
  const TsRow *row = ts_rows_get (head->rows, index);
  g_autoptr (GError) cause = NULL;
  TsLayout above = { head->layout->separator, row->width };
  guint top = index;

  while (top > 0 && ts_row_fits (ts_rows_get (head->rows, top - 1), row->width))
    top--;
  if (row->broken)
    ts_layout_refuse_quote (get_line (head, index), &cause);
  else if (ts_row_starts_with_number (ts_rows_get (head->rows, top), &head->vocabulary))
    ts_layout_refuse_row (head->layout, get_line (head, top), row->width, &cause);
  else
    ts_layout_refuse_row (&above, get_line (head, index + 1),
                          ts_rows_get (head->rows, index + 1)->width, &cause);
  ts_data_error_set (error, TS_DATA_ERROR_TITLE, ts_data_error_get_line (cause),
                     TS_REMEDY ("skip", .alternative = "separator"),
                     /* Translators: %s is two sentences about a faulty line. */
                     _ ("%s If line %zu is a title, say how many lines to skip."), cause->message,
                     get_line (head, top));
}

/* Fails if a line that was skipped as a title may really be a damaged header or row. */
static gboolean
check_titles (const Head *head, gboolean header_is_sure, GError **error)
{
  for (guint i = head->first; i-- > 0 && !header_is_sure;)
    {
      const TsRow *row = ts_rows_get (head->rows, i);
      gboolean is_apart = ts_rows_get (head->rows, i + 1)->after_blank || ts_row_is_comment (row);
      gboolean is_numeric = ts_row_starts_with_number (row, &head->vocabulary);

      if (is_apart && !is_numeric)
        return TRUE;
      if ((row->filled > 1 || is_numeric || row->broken) && !ts_row_fits (row, head->layout->width))
        {
          refuse_title (head, i, error);
          return FALSE;
        }
    }
  return TRUE;
}

static void
take_header (Head *head, gboolean guessed)
{
  guint next = head->first + 1;

  head->layout->header = g_new0 (char *, head->layout->width + 1);
  for (int i = 0; i < head->layout->width; i++)
    head->layout->header[i] = g_strdup (ts_rows_get (head->rows, head->first)->fields[i]);
  for (; guessed && next + 2 < head->rows->len && next <= head->first + UNIT_ROWS
         && ts_row_fits (ts_rows_get (head->rows, next), head->layout->width)
         && ts_header_is_continued (head->rows, next, head->layout->width, next > head->first + 1,
                                    &head->vocabulary);
       next++)
    ts_layout_add_remark (head->layout, TS_NO_REMEDY,
                          _ ("Line %zu looks like units or notes, and was left out: %s."),
                          get_line (head, next), ts_rows_get (head->rows, next));
  head->layout->data_offset = ts_rows_get (head->rows, next - 1)->end - head->text;
}

static gboolean
decide_header (Head *head, TsHeaderVerdict verdict, const char *option, int opinion)
{
  if (option != NULL)
    return g_str_equal (option, "yes");
  if (opinion >= 0)
    return opinion;
  if (verdict == TS_HEADER_NUMBERS)
    ts_layout_add_remark (
        head->layout, TS_REMEDY ("header", "no"),
        _ ("The numbers on line %zu were taken for the columns’ names: %s. If they are "
           "data, say that there is no header."),
        get_line (head, head->first), ts_rows_get (head->rows, head->first));
  return verdict != TS_HEADER_NO;
}

static gboolean
find_first_row (Head *head, gboolean is_given, GError **error)
{
  TsLayout *layout = head->layout;

  if (head->rows->len == 0)
    {
      g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_NOT_A_TABLE,
                           _ ("There are no rows to read."));
      return FALSE;
    }
  layout->width = ts_rows_find_width (head->rows);
  if (!is_given)
    pass_over_titles (head);
  if (!is_given && head->first > 0 && lacks_name_for_row_names (head, head->first - 1))
    head->first--;
  if (lacks_name_for_row_names (head, head->first))
    {
      add_name_for_row_names (ts_rows_get (head->rows, head->first));
      ts_layout_add_remark (
          layout, TS_NO_REMEDY,
          _ ("Line %zu has one name too few, so the first column was taken for the "
             "names of the rows: %s."),
          get_line (head, head->first), ts_rows_get (head->rows, head->first));
    }
  return TRUE;
}

static gboolean
has_long_field (const TsRow *row)
{
  for (int i = 0; i < row->width; i++)
    if (strlen (row->fields[i]) > TS_MAX_FIELD_BYTES)
      return TRUE;
  return FALSE;
}

static gboolean
check_first_row (const Head *head, GError **error)
{
  const TsRow *row = ts_rows_get (head->rows, head->first);

  if (!ts_table_builder_check_width (MAX (head->layout->width, row->width), error))
    return FALSE;
  if (has_long_field (row))
    ts_layout_refuse_field (get_line (head, head->first), error);
  else if (row->broken)
    ts_layout_refuse_quote (get_line (head, head->first), error);
  else if (!ts_row_fits (row, head->layout->width))
    ts_layout_refuse_row (head->layout, get_line (head, head->first), row->width, error);
  else
    return TRUE;
  return FALSE;
}

static gboolean
read_head (Head *head, const TsDataOptions *options, TsHeaderHint hint, gpointer hint_data,
           GError **error)
{
  const char *option = options->values[TS_DATA_OPTION_HEADER];
  TsLayout *layout = head->layout;
  TsHeaderVerdict verdict;
  const TsRow *row;
  int opinion = -1;

  if (!find_first_row (head, options->values[TS_DATA_OPTION_SKIP] != NULL, error)
      || !check_first_row (head, error))
    return FALSE;
  row = ts_rows_get (head->rows, head->first);
  verdict = judge (head, head->first);
  if (hint != NULL)
    opinion = hint ((const char *const *) row->fields, layout->width, verdict >= TS_HEADER_NUMBERS,
                    hint_data);
  layout->lines_above = get_line (head, head->first) - 1;
  layout->data_offset = row->start - head->text;
  if (decide_header (head, verdict, option, opinion))
    take_header (head, options->values[TS_DATA_OPTION_SKIP] == NULL);
  return check_titles (head, verdict >= TS_HEADER_NUMBERS || opinion == 1, error);
}

gboolean
ts_layout_find (TsLayout *layout, const char *text, const char *end, const TsDataOptions *options,
                TsHeaderHint hint, gpointer hint_data, GError **error)
{
  const char *skip = options->values[TS_DATA_OPTION_SKIP];
  Head head = { layout, text };
  gboolean found;

  layout->remarks = ts_warnings_new ();
  layout->separator = ts_data_options_get_mark (options, TS_DATA_OPTION_SEPARATOR);
  text = take_separator_line (text, end, &layout->separator);
  if (skip != NULL)
    text = MAX (text, skip_lines (head.text, end, skip));
  if (layout->separator == 0)
    layout->separator = ts_separator_guess (text, end, options->has_first_layout);

  head.rows = ts_rows_parse (text, end, layout->separator, SAMPLED_ROWS);
  if (options->has_first_layout)
    ts_rows_forget_quotes (head.rows);
  ts_vocabulary_init (&head.vocabulary, options);
  found = read_head (&head, options, hint, hint_data, error);
  ts_vocabulary_clear (&head.vocabulary);
  g_array_unref (head.rows);
  return found;
}

void
ts_layout_clear (TsLayout *layout)
{
  g_clear_pointer (&layout->header, g_strfreev);
  g_clear_pointer (&layout->remarks, ts_warnings_free);
}
