#include "table/formats/csv/decimal.h"

#include "base/error.h"
#include "base/text.h"
#include "table/formats/csv/separator.h"

#include <glib/gi18n.h>

#define HAS(forms, form) (((forms) &1 << (form)) != 0)

/* The mark that the sure numbers among @forms use, or 0 if they use both or neither. */
static char
get_proven_mark (guint forms)
{
  if (HAS (forms, TS_FORM_POINT) == HAS (forms, TS_FORM_COMMA))
    return 0;
  return HAS (forms, TS_FORM_POINT) ? '.' : ',';
}

/* A column with words has no say: its 1,2 may be a list. */
static char
find_common_mark (const TsTable *table)
{
  guint forms = 0;

  for (int i = 0; i < table->layout.width; i++)
    if (!HAS (table->forms[i], TS_FORM_WORD))
      forms |= table->forms[i];
  return get_proven_mark (forms);
}

static char *
describe_doubt (const TsTable *table, int column, TsForm form)
{
  g_autofree char *name = ts_text_quote (table->layout.names[column]);
  g_autofree char *text = NULL;
  g_autofree char *quoted = NULL;
  const TsBlock *block = NULL;
  gsize row = 0;

  for (; row < table->n_rows && text == NULL; row++)
    {
      TsCell cell = ts_table_seek (table, row, &block)[column];

      if (ts_block_get_form (block, cell) == form)
        text = ts_table_dup_text (table, row, column);
    }
  quoted = ts_text_quote (text != NULL ? text : form == TS_FORM_UNSURE_COMMA ? "1,234" : "1.234");
  return g_strdup_printf (
      _ ("In column %s, row %zu, the mark in %s could be a decimal one or stand for thousands."),
      name, table->rows_before + row, quoted);
}

/* With no number to go by, the separator tells which program wrote the file: decimal commas go with
 * semicolons, and decimal points with the rest. A mark from the other camp is an even bet, except
 * in quotes between commas, where spreadsheets put thousands. */
static char
guess_mark (const TsTable *table, int column, char **guess, GError **error)
{
  gboolean has_comma = HAS (table->forms[column], TS_FORM_UNSURE_COMMA);
  char separator = table->layout.separator;
  char mark = separator == ';' ? ',' : '.';
  gboolean is_even =
      has_comma != (mark == ',') && separator != ',' && !HAS (table->forms[column], TS_FORM_WORD);
  g_autofree char *doubt = NULL;

  if (!is_even && (*guess != NULL || (!has_comma && separator != '\t')))
    return has_comma ? mark : '.';
  doubt = describe_doubt (table, column, has_comma ? TS_FORM_UNSURE_COMMA : TS_FORM_UNSURE_POINT);
  if (is_even)
    {
      g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_DECIMAL, "%s %s", doubt,
                   _ ("Choose the decimal mark (--decimal point or --decimal comma)."));
      return 0;
    }
  *guess = g_strdup_printf ("%s %s", doubt,
                            mark == '.' ? _ ("The decimal mark was taken to be a point; "
                                             "choose it if that is wrong (--decimal).")
                                        : _ ("The decimal mark was taken to be a comma; "
                                             "choose it if that is wrong (--decimal)."));
  return mark;
}

static char
find_mark (const TsTable *table, int column, char common, char **guess, GError **error)
{
  guint forms = table->forms[column];
  char mark = get_proven_mark (forms);

  if (mark != 0)
    return mark;
  return common != 0 ? common : guess_mark (table, column, guess, error);
}

gboolean
ts_decimal_settle (TsTable *table, char chosen_mark, char **guess, GError **error)
{
  char common = chosen_mark != 0 ? chosen_mark : find_common_mark (table);

  table->decimal_mark = common != 0 ? common : '.';
  for (int i = 0; i < table->layout.width && chosen_mark == 0; i++)
    {
      gboolean has_point = HAS (table->forms[i], TS_FORM_UNSURE_POINT);
      gboolean has_comma = HAS (table->forms[i], TS_FORM_UNSURE_COMMA);
      char mark;

      if (!has_point && !has_comma)
        continue;
      if ((mark = find_mark (table, i, common, guess, error)) == 0)
        return FALSE;
      table->decimal_marks[i] = (mark == '.' ? has_comma : has_point) ? mark : 0;
      table->reads_again |= table->decimal_marks[i] != 0;
      if (common == 0 && mark == ',')
        table->decimal_mark = mark;
    }
  return TRUE;
}
