#include "table/rows/left-out.h"

#include "base/error.h"
#include "base/text.h"
#include "table/rows/condition.h"

#include <glib/gi18n.h>

#define EXCEPT "except "

typedef enum
{
  UNMARKED,
  OUT,
  KEPT,
} Mark;

static gboolean
mark_rows (const char *numbers, guint8 *marks, gsize n_rows, Mark mark, GError **error)
{
  g_auto (GStrv) items = g_strsplit (numbers, ",", -1);

  for (char **item = items; *item != NULL; item++)
    {
      g_auto (GStrv) ends = g_strsplit (*item, "-", 2);
      g_autofree char *quoted = NULL;
      guint64 first, last;

      if (ends[0] != NULL
          && g_ascii_string_to_unsigned (g_strstrip (ends[0]), 10, 1, n_rows, &first, NULL)
          && g_ascii_string_to_unsigned (g_strstrip (ends[ends[1] != NULL]), 10, first, n_rows,
                                         &last, NULL))
        {
          for (gsize row = first - 1; row < last; row++)
            marks[row] = MAX (marks[row], mark);
          continue;
        }
      quoted = ts_text_quote (*item);
      g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
                   _ ("%s is not a row or a range of rows. They are numbered from 1 to %zu."),
                   quoted, n_rows);
      return FALSE;
    }
  return TRUE;
}

/* Applies the terms of numbers to @marks, and returns the others. */
static char *
take_numbers (const char *option, guint8 *marks, gsize n_rows, GError **error)
{
  g_autoptr (GString) conditions = g_string_new (NULL);

  for (const char *start = option != NULL ? option : "", *end; *start != '\0';
       start = end + (*end != '\0'))
    {
      gboolean is_quoted = FALSE, excepts;
      g_autofree char *term = NULL;
      const char *numbers;

      for (end = start; *end != '\0' && (*end != ';' || is_quoted); end++)
        is_quoted ^= *end == '"';
      term = g_strstrip (g_strndup (start, end - start));
      excepts = g_str_has_prefix (term, EXCEPT);
      numbers = excepts ? term + strlen (EXCEPT) : term;
      if (numbers[strspn (numbers, "0123456789,- ")] != '\0')
        g_string_append_printf (conditions, "%s%s", conditions->len > 0 ? "; " : "", term);
      else if (!mark_rows (numbers, marks, n_rows, excepts ? KEPT : OUT, error))
        return NULL;
    }
  return g_string_free (g_steal_pointer (&conditions), FALSE);
}

guint8 *
ts_left_out_find (const char *option, const TsRowList *list, TsJob *job, GError **error)
{
  g_autofree guint8 *marks = g_new0 (guint8, list->rows.n);
  g_autofree char *conditions = take_numbers (option, marks, list->rows.n, error);
  guint8 *met = conditions != NULL ? ts_condition_apply (conditions, list, job, error) : NULL;

  for (gsize row = 0; met != NULL && row < list->rows.n; row++)
    if (marks[row] != UNMARKED)
      met[row] = marks[row] == OUT;
  return met;
}

char *
ts_left_out_add_condition (const char *option, const char *condition)
{
  return option != NULL && *option != '\0' ? g_strjoin ("; ", option, condition, NULL)
                                           : g_strdup (condition);
}

static void
append_rows (GString *option, const guint8 *marks, gsize n_rows, Mark mark)
{
  gboolean is_first = TRUE;

  for (gsize row = 0; row < n_rows; row++)
    {
      gsize first = row;

      if (marks[row] != mark)
        continue;
      while (row + 1 < n_rows && marks[row + 1] == mark)
        row++;
      g_string_append_printf (option, "%s%s%zu",
                              !is_first         ? ","
                              : option->len > 0 ? "; "
                                                : "",
                              is_first && mark == KEPT ? EXCEPT : "", first + 1);
      if (row > first)
        g_string_append_printf (option, "-%zu", row + 1);
      is_first = FALSE;
    }
}

char *
ts_left_out_mark_rows (const char *option, gsize n_rows, TsRowSet rows, gboolean left_out)
{
  g_autofree guint8 *marks = g_new0 (guint8, n_rows);
  g_autofree char *conditions = take_numbers (option, marks, n_rows, NULL);
  gboolean has_conditions = conditions != NULL && *conditions != '\0';
  GString *changed = g_string_new (NULL);

  for (gsize i = 0; i < rows.n; i++)
    marks[ts_row_set_get (rows, i)] = left_out ? OUT : KEPT;
  append_rows (changed, marks, n_rows, OUT);
  if (has_conditions)
    {
      append_rows (changed, marks, n_rows, KEPT);
      g_string_append_printf (changed, "%s%s", changed->len > 0 ? "; " : "", conditions);
    }
  return g_string_free (changed, FALSE);
}
