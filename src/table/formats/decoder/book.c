#include "table/formats/decoder/book.h"

#include "base/error.h"
#include "base/text.h"
#include "table/date.h"
#include "table/formats/refusals.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHOWS_DATE 1
#define SHOWS_TIME 2

/* Days from each of the two origins to 1970, and from the first to the year 10000. */
#define DAYS_FROM_1900 25569
#define DAYS_FROM_1904 24107
#define LAST_DAY 2957000

static void
clear_entry (gpointer entry)
{
  g_free (((TsBookEntry *) entry)->name);
  g_free (((TsBookEntry *) entry)->path);
}

void
ts_book_init (TsBook *book)
{
  *book = (TsBook){ g_array_new (FALSE, FALSE, sizeof (TsBookEntry)),
                    g_hash_table_new_full (NULL, NULL, NULL, g_free), g_byte_array_new (),
                    g_array_new (FALSE, FALSE, sizeof (guint32)) };
  g_array_set_clear_func (book->entries, clear_entry);
  ts_sheet_init (&book->sheet);
}

void
ts_book_clear (TsBook *book)
{
  g_array_unref (book->entries);
  g_hash_table_unref (book->formats);
  g_byte_array_unref (book->styles);
  g_array_unref (book->shared);
  ts_sheet_clear (&book->sheet);
}

void
ts_book_add_format (TsBook *book, guint number, const char *code)
{
  g_hash_table_insert (book->formats, GUINT_TO_POINTER (number), g_ascii_strdown (code, -1));
}

/* Those from 27 to 36 and from 50 to 58 are the East Asian ones. */
static guint8
judge_built_in (guint format)
{
  if (format == 22)
    return SHOWS_DATE | SHOWS_TIME;
  if ((format >= 18 && format <= 21) || format == 32 || format == 33 || format == 45
      || format == 47)
    return SHOWS_TIME;
  return (format >= 14 && format <= 17) || (format >= 27 && format <= 36)
                 || (format >= 50 && format <= 58)
             ? SHOWS_DATE
             : 0;
}

static guint8
judge_code (const char *code)
{
  gboolean has_m = FALSE;
  guint8 shows = 0;

  for (const char *p = code; p != NULL && *p != '\0' && *p != ';'; p += p != NULL)
    if (*p == '[' && p[1] != '\0' && strchr ("hms", p[1]) && (p[2] == ']' || p[2] == p[1]))
      return 0; /* a length of time, which stays a number of days */
    else if (*p == '"' || *p == '[')
      p = strchr (p + 1, *p == '"' ? '"' : ']');
    else if (strchr ("\\_*", *p) && p[1] != '\0')
      p++;
    else if (*p == 'm')
      has_m = TRUE;
    else
      shows |= strchr ("yd", *p) ? SHOWS_DATE : strchr ("hs", *p) ? SHOWS_TIME : 0;
  return shows == 0 && has_m ? SHOWS_DATE : shows;
}

void
ts_book_add_style (TsBook *book, guint format)
{
  const char *code = g_hash_table_lookup (book->formats, GUINT_TO_POINTER (format));
  guint8 shows = code != NULL ? judge_code (code) : judge_built_in (format);

  g_byte_array_append (book->styles, &shows, 1);
}

void
ts_book_add_shared (TsBook *book, const char *text)
{
  guint32 offset = ts_sheet_store (&book->sheet, text);

  g_array_append_val (book->shared, offset);
}

gboolean
ts_book_is_moment (const TsBook *book, guint style)
{
  return style < book->styles->len && book->styles->data[style] != 0;
}

static char *
format_moment (const TsBook *book, guint8 shows, double days)
{
  double seconds = rint (days * TS_SECONDS_PER_DAY);
  /* Excel believes in 29 February 1900. */
  int origin = book->from_1904 ? DAYS_FROM_1904 : DAYS_FROM_1900 - (days < 60);

  if (days < 1 && (shows & SHOWS_DATE) == 0)
    return ts_date_format (fmod (seconds, TS_SECONDS_PER_DAY), FALSE, TRUE);
  return ts_date_format (seconds - (double) origin * TS_SECONDS_PER_DAY, TRUE,
                         (shows & SHOWS_TIME) != 0 || fmod (seconds, TS_SECONDS_PER_DAY) != 0);
}

void
ts_book_set_number (TsBook *book, guint row, guint column, guint style, double value)
{
  gboolean is_short = ts_round_to_digits (value, DBL_DIG) == value;
  g_autofree char *text = ts_book_is_moment (book, style) && value >= 0 && value < LAST_DAY
                              ? format_moment (book, book->styles->data[style], value)
                              : ts_text_format_number (value, is_short ? DBL_DIG : DBL_DECIMAL_DIG);

  ts_sheet_set_text (&book->sheet, row, column, text);
}

gboolean
ts_book_set_shared (TsBook *book, guint row, guint column, guint64 index)
{
  if (index < book->shared->len)
    ts_sheet_set (&book->sheet, row, column, g_array_index (book->shared, guint32, index));
  return index < book->shared->len;
}

static gboolean
load (TsBook *book, int index, TsSheetReader read, gpointer data, GError **error)
{
  ts_sheet_empty (&book->sheet);
  return read (data, &g_array_index (book->entries, TsBookEntry, index), error)
         && ts_sheet_check_size (&book->sheet, error);
}

/* Leaves the chosen sheet loaded. Failing a table, any sheet with cells will do. */
static int
choose (TsBook *book, TsSheetReader read, gpointer data, GError **error)
{
  int best = -1, best_rating = 0;

  for (int i = 0; i < (int) book->entries->len; i++)
    {
      int rating;

      if (!load (book, i, read, data, error))
        return -1;
      rating = 2 * (int) ts_sheet_rate (&book->sheet)
               - g_array_index (book->entries, TsBookEntry, i).hidden;
      if (rating == 2 * TS_SHEET_TABLE)
        return i;
      if (rating > best_rating)
        {
          best = i;
          best_rating = rating;
        }
    }
  if (best < 0)
    ts_refuse_no_table (error);
  return best >= 0 && load (book, best, read, data, error) ? best : -1;
}

gboolean
ts_book_emit (TsBook *book, const char *wanted, TsSheetReader read, gpointer data, FILE *out,
              GError **error)
{
  g_autofree const char **names = g_new0 (const char *, book->entries->len + 1);
  int chosen;

  for (guint i = 0; i < book->entries->len; i++)
    names[i] = g_array_index (book->entries, TsBookEntry, i).name;
  chosen = wanted != NULL ? ts_find_table (names, wanted, error) : choose (book, read, data, error);
  if (chosen < 0 || (wanted != NULL && !load (book, chosen, read, data, error)))
    return FALSE;
  if (ts_sheet_rate (&book->sheet) == TS_SHEET_EMPTY)
    {
      g_autofree char *quoted = ts_text_quote (names[chosen]);

      g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_CHOICE,
                   _ ("The sheet %s is empty. Choose another."), quoted);
      return FALSE;
    }
  ts_emit_summary (out, json_pack ("{so si sI}", "tables", ts_json_strings (names), "chosen",
                                   chosen, "uncomputed", (json_int_t) book->sheet.n_uncomputed));
  return ts_sheet_emit (&book->sheet, out, error);
}
