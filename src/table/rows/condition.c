#include "table/rows/condition.h"

#include "base/error.h"
#include "base/text.h"
#include "table/cursor.h"

#include <glib/gi18n.h>
#include <math.h>

#define ANY_COLUMN (-1)
#define REPORT_ROWS 4096

/* A comparison is the outcomes that pass it. */
enum
{
  BELOW = 1,
  EQUAL = 2,
  ABOVE = 4,
  UNEQUAL = BELOW | ABOVE,
  CONTAINS = 8,
};

/* A sign comes before those that it begins with. Chinese keyboards type the wide ones. */
static const struct
{
  const char *text;
  int comparison;
} signs[] = {
  { "<=", BELOW | EQUAL }, { ">=", ABOVE | EQUAL }, { "!=", UNEQUAL },      { "<>", UNEQUAL },
  { "==", EQUAL },         { "≤", BELOW | EQUAL },  { "≥", ABOVE | EQUAL }, { "≠", UNEQUAL },
  { "<", BELOW },          { ">", ABOVE },          { "=", EQUAL },         { "~", CONTAINS },
  { "＜", BELOW },         { "＞", ABOVE },         { "＝", EQUAL },        { "～", CONTAINS },
};

typedef struct
{
  int column;
  int comparison;
  char *text; /* folded */
  double number;
  gboolean may_be_in_number;
  gboolean ends_term;
} Test;

static void
clear_test (gpointer test)
{
  g_free (((Test *) test)->text);
}

static const char *
skip_spaces (const char *text)
{
  return text + strspn (text, " \t");
}

/* Returns what follows a column's name and a sign, or NULL. Going by the names that there are lets
 * them hold any character. The longest wins, and then the one whose letter case matches. */
static const char *
parse_head (const char *text, const TsRowList *list, Test *test)
{
  const char *rest = NULL;
  gsize best = 0;

  text = skip_spaces (text);
  for (int column = ANY_COLUMN; column < list->n_columns; column++)
    {
      const char *name = column == ANY_COLUMN ? "*" : ts_row_list_get_name (list, column);
      gsize length = strlen (name);
      gsize rating = 2 * length + (strncmp (text, name, length) == 0);
      const char *sign;

      if (rating <= best || g_ascii_strncasecmp (text, name, length) != 0)
        continue;
      sign = skip_spaces (text + length);
      for (gsize i = 0; i < G_N_ELEMENTS (signs) && rating > best; i++)
        if (g_str_has_prefix (sign, signs[i].text)
            && (column != ANY_COLUMN || signs[i].comparison == CONTAINS))
          {
            *test = (Test){ column, signs[i].comparison };
            rest = skip_spaces (sign + strlen (signs[i].text));
            best = rating;
          }
    }
  return rest;
}

/* An & that no test follows belongs to the value, as in “R&D”. NULL if a quote never closes. */
static char *
parse_value (const char **text, const TsRowList *list)
{
  GString *value = g_string_new (NULL);
  const char *at = *text;
  Test next;

  if (*at == '"')
    {
      for (at++; *at != '\0' && (*at != '"' || at[1] == '"'); at += *at == '"' ? 2 : 1)
        g_string_append_c (value, *at);
      *text = skip_spaces (at + (*at != '\0'));
      return g_string_free (value, *at == '\0');
    }
  for (; *at != '\0' && *at != ';' && (*at != '&' || parse_head (at + 1, list, &next) == NULL);
       at++)
    g_string_append_c (value, *at);
  *text = at;
  return g_strchomp (g_string_free (value, FALSE));
}

static double
read_number (const TsRowList *list, int column, const char *text)
{
  gboolean is_added = column < list->n_added;
  TsReading reading = is_added ? (TsReading){ 0 } : list->readings[column - list->n_added];
  double number;

  reading.n_codes = 0;
  return ts_reading_parse_typed (&reading, text, &number) ? number : (double) NAN;
}

static gboolean
refuse (GError **error, const char *format, const char *text)
{
  g_autofree char *quoted = ts_text_quote (text);

  g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS, format, quoted);
  return FALSE;
}

static gboolean
parse (const char *text, const TsRowList *list, GArray *tests, GError **error)
{
  while (*(text = skip_spaces (text)) != '\0')
    {
      Test test;
      const char *rest = parse_head (text, list, &test);
      g_autofree char *value = rest != NULL ? parse_value (&rest, list) : NULL;

      if (value == NULL || strchr (";&", *rest) == NULL)
        return refuse (error,
                       _ ("%s is not a condition. Write a column’s name, a sign such as = or >, "
                          "and a value."),
                       text);
      test.number = test.comparison != CONTAINS && *value != '\0'
                        ? read_number (list, test.column, value)
                        : (double) NAN;
      if (isnan (test.number) && test.comparison != EQUAL && test.comparison != UNEQUAL
          && test.comparison != CONTAINS)
        return refuse (error, _ ("%s cannot be compared by size. Give a number or a date."), value);
      test.text = ts_text_fold (value);
      test.may_be_in_number = test.text[strspn (test.text, "0123456789.,-%' ")] == '\0';
      text = *rest != '\0' ? rest + 1 : rest;
      test.ends_term = *rest != '&' || *skip_spaces (text) == '\0';
      g_array_append_val (tests, test);
    }
  return TRUE;
}

static gboolean
text_passes (const Test *test, const char *text)
{
  /* Folding is slow, and most cells need none. */
  g_autofree char *folded = g_str_is_ascii (text) ? NULL : ts_text_fold (text);
  gsize length = strlen (test->text);

  if (folded != NULL)
    text = folded;
  if (test->comparison != CONTAINS)
    return g_ascii_strcasecmp (text, test->text) == 0;
  for (; *text != '\0'; text++)
    if (g_ascii_tolower (*text) == *test->text
        && g_ascii_strncasecmp (text, test->text, length) == 0)
      return TRUE;
  return length == 0;
}

/* @written is at the entry's row. */
static gboolean
cell_text_passes (const Test *test, const TsRowList *list, const TsCursor *written, gsize entry,
                  int column)
{
  char buffer[TS_CELL_TEXT_SIZE];
  g_autofree char *shown = NULL;

  if (column >= list->n_added)
    return (test->may_be_in_number || (written->cells[column - list->n_added] & TS_CELL_WORD) != 0)
           && text_passes (test, ts_cursor_get_text (written, column - list->n_added, buffer));
  if (list->added[column].levels == NULL && !test->may_be_in_number)
    return FALSE;
  shown = ts_row_list_dup_text (list, entry, column);
  return text_passes (test, shown);
}

static gboolean
passes (const Test *test, const TsRowList *list, const TsCursor *written, gsize entry)
{
  double number;
  gboolean equal;

  if (test->column == ANY_COLUMN)
    {
      for (int column = 0; column < list->n_columns; column++)
        if (cell_text_passes (test, list, written, entry, column))
          return TRUE;
      return FALSE;
    }
  if (test->comparison == CONTAINS)
    return cell_text_passes (test, list, written, entry, test->column);

  number = ts_row_list_get_number (list, entry, test->column);
  if (!isnan (number) && !isnan (test->number))
    return (test->comparison
            & (number < test->number   ? BELOW
               : number > test->number ? ABOVE
                                       : EQUAL))
           != 0;
  if (test->comparison != EQUAL && test->comparison != UNEQUAL)
    return FALSE;
  equal = *test->text == '\0' ? ts_row_list_is_missing (list, entry, test->column)
                              : cell_text_passes (test, list, written, entry, test->column);
  return equal == (test->comparison == EQUAL);
}

guint8 *
ts_condition_apply (const char *condition, const TsRowList *list, TsJob *job, GError **error)
{
  g_autoptr (GArray) tests = g_array_new (FALSE, FALSE, sizeof (Test));
  g_autofree guint8 *met = g_new0 (guint8, list->rows.n + 1);
  TsCursor written = { ts_table_get_written (list->table) };

  g_array_set_clear_func (tests, clear_test);
  if (!parse (condition, list, tests, error))
    return NULL;
  for (gsize entry = 0; entry < list->rows.n; entry++)
    {
      gboolean all = TRUE;

      if (entry % REPORT_ROWS == 0
          && g_cancellable_set_error_if_cancelled (ts_job_get_cancellable (job), error))
        return NULL;
      ts_cursor_seek (&written, ts_row_set_get (list->rows, entry));
      for (guint i = 0; i < tests->len && !met[entry]; i++)
        {
          const Test *test = &g_array_index (tests, Test, i);

          all = all && passes (test, list, &written, entry);
          met[entry] = test->ends_term && all;
          all |= test->ends_term;
        }
    }
  return g_steal_pointer (&met);
}

char *
ts_condition_from_search (const char *text, const TsRowList *list)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text != NULL ? text : ""));
  g_autoptr (GString) value = g_string_new (trimmed);
  Test test;

  if (*trimmed == '\0')
    return NULL;
  if (parse_head (trimmed, list, &test) != NULL)
    return g_steal_pointer (&trimmed);
  g_string_replace (value, "\"", "\"\"", 0);
  return g_strdup_printf ("* ~ \"%s\"", value->str);
}
