#include "table/formats/csv/decimal.h"

#include "base/error.h"
#include "base/text.h"
#include "table/cursor.h"
#include "table/formats/format.h"

#include <glib/gi18n.h>

#define UNSURE_FORMS (1 << TS_FORM_UNSURE_POINT | 1 << TS_FORM_UNSURE_COMMA)

/* The decimal mark that the whole table shows, or 0. Columns with words are ignored, since their
 * 1,2 may be a list. */
static char
find_common_mark (const TsDecimals *decimals)
{
  guint forms = 0;

  for (int i = 0; i < decimals->width; i++)
    if (!ts_forms_have (decimals->forms[i], TS_FORM_WORD))
      forms |= decimals->forms[i];
  return ts_forms_get_mark (forms);
}

/* Whether the file writes numbers another way than the model's own data did. */
static gboolean
contradicts (const TsDecimals *decimals, const char *known)
{
  for (int i = 0; i < decimals->width; i++)
    if (ts_forms_get_mark (decimals->forms[i]) == (known[i] == '.' ? ',' : '.')
        && (known[i] == '.' || known[i] == ','))
      return TRUE;
  return FALSE;
}

static char *
describe_doubt (const TsDecimals *decimals, const TsTable *table, int column, TsForm form)
{
  g_autofree char *name = ts_text_quote (ts_table_get_column_name (table, column));
  g_autofree char *text = NULL;
  g_autofree char *quoted = NULL;
  TsCursor cursor = { table };
  gsize row = 0;

  for (; row < ts_table_count_rows (table) && text == NULL; row++)
    if (ts_cursor_get_form (ts_cursor_seek (&cursor, row), column) == form)
      text = ts_table_dup_text (table, row, column);
  quoted = ts_text_quote (text != NULL ? text : form == TS_FORM_UNSURE_COMMA ? "1,234" : "1.234");
  return g_strdup_printf (
      _ ("In column %s, row %zu, the mark in %s could be a decimal one or stand for thousands."),
      name, decimals->rows_before + row, quoted);
}

/* When no number shows the decimal mark, the separator suggests it: a comma with semicolons, and a
 * point otherwise. If the column uses the other mark, both readings are equally likely and the user
 * must choose. The exception is "1,234" in a comma-separated file, which is how spreadsheets write
 * thousands. */
static char
guess_mark (TsDecimals *decimals, const TsTable *table, int column, GError **error)
{
  gboolean has_comma = ts_forms_have (decimals->forms[column], TS_FORM_UNSURE_COMMA);
  char separator = decimals->separator;
  char mark = separator == ';' ? ',' : '.';
  gboolean is_even = has_comma != (mark == ',') && separator != ','
                     && !ts_forms_have (decimals->forms[column], TS_FORM_WORD);
  g_autofree char *doubt = NULL;

  if (!is_even && (decimals->guess != NULL || (!has_comma && separator != '\t')))
    return has_comma ? mark : '.';
  doubt = describe_doubt (decimals, table, column,
                          has_comma ? TS_FORM_UNSURE_COMMA : TS_FORM_UNSURE_POINT);
  if (is_even)
    {
      ts_text_add_sentence (&doubt, _ ("Choose the decimal mark."));
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_DECIMAL,
                    TS_REMEDY ("decimal", "point|comma"), "%s", doubt);
      return 0;
    }
  decimals->guess =
      ts_text_join_sentences (doubt, mark == '.' ? _ ("The decimal mark was taken to be a point; "
                                                      "choose it if that is wrong.")
                                                 : _ ("The decimal mark was taken to be a comma; "
                                                      "choose it if that is wrong."));
  return mark;
}

/* A stream has already delivered its earlier rows, which had @old_forms and were read with
 * @old_marks. If the later rows call for other marks, all that can be done is to say so. */
static gboolean
check_marks_hold (const TsDecimals *decimals, const TsTable *table, const guint16 *old_forms,
                  const char *old_marks, gsize line, GError **error)
{
  for (int i = 0; i < decimals->width; i++)
    if ((ts_forms_have (old_forms[i], TS_FORM_UNSURE_POINT)
         && (old_marks[i] == ',') != (decimals->marks[i] == ','))
        || (ts_forms_have (old_forms[i], TS_FORM_UNSURE_COMMA)
            && (old_marks[i] == '.') != (decimals->marks[i] == '.')))
      {
        g_autofree char *name = ts_text_quote (ts_table_get_column_name (table, i));

        ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_DECIMAL, TS_REMEDY ("decimal"),
                      _ ("From line %zu on, the numbers suggest another decimal mark for column %s "
                         "than those above did. Choose the decimal mark."),
                      line, name);
        return FALSE;
      }
  return TRUE;
}

void
ts_decimals_init (TsDecimals *decimals, int width, char separator, char chosen_mark)
{
  *decimals =
      (TsDecimals){ width, separator, chosen_mark, g_new0 (guint16, width), g_new0 (char, width) };
}

void
ts_decimals_clear (TsDecimals *decimals)
{
  g_free (decimals->forms);
  g_free (decimals->marks);
  g_free (decimals->guess);
}

gboolean
ts_decimals_settle (TsDecimals *decimals, TsTableBuilder *builder, const char *known, gsize line,
                    GError **error)
{
  const TsTable *table = ts_table_builder_peek (builder);
  g_autofree guint16 *old_forms = g_memdup2 (decimals->forms, decimals->width * sizeof (guint16));
  g_autofree char *old_marks = g_memdup2 (decimals->marks, decimals->width);
  gboolean remembers;
  char common, shown;

  /* A doubt about a column that is not used as numbers is no reason to stop. */
  for (int i = 0; i < decimals->width; i++)
    decimals->forms[i] =
        ts_table_get_forms (table, i) & (known == NULL || known[i] != 0 ? ~0 : ~UNSURE_FORMS);
  common = decimals->chosen_mark != 0 ? decimals->chosen_mark : find_common_mark (decimals);
  remembers = known != NULL && !contradicts (decimals, known);
  shown = common != 0 ? common : '.';
  for (int i = 0; i < decimals->width && decimals->chosen_mark == 0; i++)
    {
      guint forms = decimals->forms[i];
      char mark = ts_forms_get_mark (forms);

      if ((forms & UNSURE_FORMS) == 0)
        continue;
      if (mark == 0 && remembers && known[i] != TS_MARK_UNKNOWN)
        mark = known[i];
      if (mark == 0 && (mark = common != 0 ? common : guess_mark (decimals, table, i, error)) == 0)
        return FALSE;
      decimals->marks[i] =
          ts_forms_have (forms, mark == '.' ? TS_FORM_UNSURE_COMMA : TS_FORM_UNSURE_POINT) ? mark
                                                                                           : 0;
      if (decimals->marks[i] != 0)
        ts_table_builder_reread_column (builder, i, mark);
      if (common == 0 && mark == ',')
        shown = mark;
    }
  ts_table_builder_note_option (builder, TS_DATA_OPTION_DECIMAL, (char[]){ shown, 0 });
  decimals->rows_before += ts_table_count_rows (table);
  return check_marks_hold (decimals, table, old_forms, old_marks, line, error);
}
