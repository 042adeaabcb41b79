/* Notes and totals below a table. */

#include "table/formats/csv/layout.h"
#include "table/formats/csv/syntax.h"

#include <glib/gi18n.h>

#define FOOTER_ROWS 8

/* A lone word on the last line may be a row that was cut short, so it is left out only if it looks
 * like a note. */
static gboolean
is_footnote (const TsLayout *layout, const TsRow *row, const TsVocabulary *vocabulary)
{
  if (layout->width == 1 || row->broken || ts_row_starts_with_number (row, vocabulary))
    return FALSE;
  if (!ts_row_fits (row, layout->width) && (ts_row_is_comment (row) || row->after_blank))
    return ts_row_is_comment (row) || row->width == 1 || strchr (row->fields[0], ' ') != NULL;
  return row->width == 1 && !ts_vocabulary_is_date (row->fields[0])
         && (strstr (row->fields[0], ": ") != NULL || strstr (row->fields[0], "：") != NULL
             || row->after_blank || ts_row_is_comment (row)
             || (row->n_fields == 1 && strchr (row->fields[0], ' ') != NULL));
}

static gboolean
is_total (GArray *rows, guint index)
{
  const char *label = ts_rows_get (rows, index)->fields[0];

  for (guint i = 0; i < index; i++)
    if (g_str_equal (ts_rows_get (rows, i)->fields[0], label))
      return FALSE;
  return index >= 2 && ts_vocabulary_is_total (label);
}

const char *
ts_layout_find_footer (TsLayout *layout, const char *text, const char *end, gsize line,
                       const TsVocabulary *vocabulary)
{
  g_autoptr (GArray) rows = ts_rows_parse (text, end, layout->separator, G_MAXUINT);
  guint first = rows->len;

  while (first > 1 && rows->len - first < FOOTER_ROWS
         && (is_footnote (layout, ts_rows_get (rows, first - 1), vocabulary)
             || is_total (rows, first - 1)))
    first--;
  for (guint i = first; i < rows->len; i++)
    ts_layout_add_remark (
        layout, TS_NO_REMEDY, _ ("Line %zu looks like a note or a total, and was left out: %s."),
        line + ts_syntax_count_lines (text, ts_rows_get (rows, i)->start), ts_rows_get (rows, i));
  return first < rows->len ? ts_rows_get (rows, first)->start : end;
}
