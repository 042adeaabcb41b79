#include "table/formats/csv/separator.h"

#include "base/number.h"
#include "table/formats/csv/rows.h"
#include "table/quantity.h"

#include <glib/gi18n.h>

#define SAMPLED_ROWS 500
#define TOP_ROWS 10
#define TITLE_COST 0.002

static gboolean
is_number (const char *text, gsize length)
{
  double value;

  return ts_number_parse (text, length, 0, &value) != TS_FORM_WORD;
}

static gboolean
is_run_of_numbers (const char *field)
{
  int balance = 0;
  int numbers = 0;

  while (*field != '\0')
    {
      gsize length = strcspn (field, " ");
      gboolean found = is_number (field, length);

      numbers += found;
      balance += found ? 1 : -1;
      field += length + strspn (field + length, " ");
    }
  return numbers >= 2 && balance >= 0;
}

/* From 0 to 1: how much @field looks like a single value. One that still holds a separator suggests
 * that the row was split at the wrong mark, unless a space follows, as in prose. */
static double
rate_field (const char *field, gboolean has_first_layout)
{
  const char *mark = strpbrk (field, ",;\t|\"");
  TsQuantity quantity;

  if (mark == NULL)
    return strchr (field, ' ') == NULL         ? 1
           : is_number (field, strlen (field)) ? 0.9
                                               : !is_run_of_numbers (field);
  if (is_number (field, strlen (field))
      || (!has_first_layout && strpbrk (field, ";\t|") == NULL
          && ts_quantity_parse (field, 0, &quantity)))
    return 1;
  return mark[1] == ' ' || *mark == '"' ? 0.3 : 0.1;
}

/* The mean rating of the fields. A quoted field may hold any mark, but a lone one with quotes
 * inside is suspect: "a";"b" looks like that when split at commas. */
static double
rate_row (const TsRow *row, gboolean has_first_layout)
{
  double sum = 0;

  for (int i = 0; i < row->width; i++)
    if (row->quoted[i])
      sum += strchr (row->fields[i], '"') == NULL || row->width > 1 ? 1 : 0.5;
    else
      sum += rate_field (row->fields[i], has_first_layout);
  return sum / row->width;
}

/* Whether the first lines hold a separator, so that the file is not one column. 50,7 may be a
 * single number, but not in the first row, nor below "x,y". */
static gboolean
has_mark_near_top (GArray *rows)
{
  for (guint i = 0; i < MIN (rows->len, TOP_ROWS); i++)
    {
      const TsRow *row = ts_rows_get (rows, i);
      const char *mark = strpbrk (row->fields[0], ",;\t|");

      if (mark != NULL && !row->quoted[0] && mark[1] != ' '
          && (i == 0 || !is_number (row->fields[0], strlen (row->fields[0]))))
        return TRUE;
    }
  return FALSE;
}

/* How many of the @n rows above the table are titles or comments, which do not lower a separator's
 * rating. */
static guint
count_titles (GArray *rows, guint n, char separator)
{
  guint titles = 0;

  for (guint i = 0; i < n; i++)
    {
      const TsRow *row = ts_rows_get (rows, i);
      gboolean is_apart = ts_rows_get (rows, n)->after_blank || row->width == 1;

      titles += ts_row_is_comment (row)
                || ((separator != ' ' || is_apart)
                    && !is_number (row->fields[0], strlen (row->fields[0])));
    }
  return titles;
}

/* From 0 to 1: how even and clean the rows are. */
static double
rate_separator (const char *text, const char *end, char separator, gboolean has_first_layout)
{
  g_autoptr (GArray) rows = ts_rows_parse (text, end, separator, SAMPLED_ROWS);
  int width = ts_rows_find_width (rows);
  guint first = 0;
  guint uneven = 0;
  double sum = 0;

  if (has_first_layout)
    ts_rows_forget_quotes (rows);
  while (first < rows->len && !ts_row_fits (ts_rows_get (rows, first), width))
    first++;
  if (first == rows->len
      || (separator != TS_NO_SEPARATOR && ts_rows_get (rows, first)->n_fields < 2))
    return 0;
  for (guint i = first; i < rows->len; i++)
    if (ts_row_fits (ts_rows_get (rows, i), width))
      sum += rate_row (ts_rows_get (rows, i), has_first_layout);
    else
      uneven++;
  if (separator == TS_NO_SEPARATOR && has_mark_near_top (rows))
    return 0;
  /* Any text can be split at its spaces, so a space is accepted only if nearly all rows have the
   * same width. */
  if (separator == ' ' && uneven > (rows->len - first) / 20)
    return 0;
  return sum / (rows->len - count_titles (rows, first, separator))
         * (1 - TITLE_COST * MIN (first, TOP_ROWS));
}

static gboolean
is_possible (const char *text, const char *end, char separator, gboolean has_first_layout)
{
  if (separator == TS_WIDE_COMMA)
    return !has_first_layout && g_strstr_len (text, end - text, "，") != NULL;
  return separator == ' ' || separator == TS_NO_SEPARATOR
         || memchr (text, separator, end - text) != NULL;
}

char
ts_separator_guess (const char *text, const char *end, gboolean has_first_layout)
{
  static const char candidates[] = { '\t', ';', '|', ',', TS_WIDE_COMMA, ' ', TS_NO_SEPARATOR };
  char best = TS_NO_SEPARATOR;
  double highest = 0;

  for (gsize i = 0; i < sizeof candidates && highest < 1; i++)
    {
      double rating = is_possible (text, end, candidates[i], has_first_layout)
                          ? rate_separator (text, end, candidates[i], has_first_layout)
                          : 0;

      if (rating > highest + 1e-9)
        {
          highest = rating;
          best = candidates[i];
        }
    }
  return best;
}

const char *
ts_separator_find_lookalike (const char *text)
{
  static const char *const marks[] = { "；", "、", "｜", "::" };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (strstr (text, marks[i]) != NULL)
      return marks[i];
  return NULL;
}

char *
ts_separator_dup_label (char separator)
{
  switch (separator)
    {
    case ',':
      return g_strdup (_ ("Comma"));
    case TS_WIDE_COMMA:
      return g_strdup (_ ("Full-Width Comma"));
    case ';':
      return g_strdup (_ ("Semicolon"));
    case '\t':
      return g_strdup (_ ("Tab"));
    case '|':
      return g_strdup (_ ("Vertical Bar"));
    case ' ':
      return g_strdup (_ ("Spaces"));
    case 0:
      return g_strdup (C_ ("separator", "None"));
    default:
      return g_strdup_printf ("%c", separator);
    }
}
