#include "table/levels.h"

#include "base/text.h"

#include <math.h>

#define LARGEST_EXACT_WHOLE 1e15

/* One spelling for equal numbers, such as 1 and 1.0. But 007 is a code and 1.10 may be a version,
 * so those stay as they are. */
static char *
make_number_key (const char *text, TsForm form, double number)
{
  gboolean is_plain = text[strspn (text, "+-.,0123456789eE")] == '\0';

  if (!is_plain || (text[0] == '0' && g_ascii_isdigit (text[1])))
    return g_strdup (text);
  if (number == floor (number) && fabs (number) < LARGEST_EXACT_WHOLE
      && (form < TS_FORM_UNSURE_POINT || (form == TS_FORM_UNSURE_POINT && fabs (number) < 10)))
    return g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) number);
  if (form == TS_FORM_COMMA && strchr (text, '.') == NULL)
    return g_strdelimit (g_strdup (text), ",", '.');
  return g_strdup (text);
}

static char *
normalise (const char *text, GNormalizeMode mode)
{
  return g_str_is_ascii (text) ? g_strdup (text) : g_utf8_normalize (text, -1, mode);
}

static char *
make_key (const char *written, double *number)
{
  g_autofree char *text = normalise (written, G_NORMALIZE_NFKC);
  TsForm form = ts_number_parse (written, strlen (written), 0, number);

  if (text == NULL)
    return NULL;
  if (ts_form_is_number (form))
    return make_number_key (text, form, *number);
  if (g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "false") == 0)
    return g_ascii_strdown (text, -1);
  return g_steal_pointer (&text);
}

static void
clear_level (gpointer data)
{
  TsLevel *level = data;

  g_free (level->name);
  g_free (level->key);
}

static TsLevels *
create_levels (gboolean numbers_only)
{
  TsLevels *levels = g_new0 (TsLevels, 1);

  levels->levels = g_array_new (FALSE, FALSE, sizeof (TsLevel));
  levels->index = g_hash_table_new (g_str_hash, g_str_equal);
  levels->numbers_only = numbers_only;
  g_array_set_clear_func (levels->levels, clear_level);
  return levels;
}

static int
add_level (TsLevels *levels, const char *text)
{
  TsLevel level = { normalise (text, G_NORMALIZE_NFC) };

  level.key = make_key (text, &level.number);
  g_array_append_val (levels->levels, level);
  g_hash_table_insert (levels->index, level.key, GINT_TO_POINTER (levels->levels->len));
  return levels->levels->len - 1;
}

TsLevels *
ts_levels_new_from_names (const char *const *names, gboolean numbers_only)
{
  TsLevels *levels = create_levels (numbers_only);

  for (; names != NULL && *names != NULL; names++)
    add_level (levels, *names);
  return levels;
}

void
ts_levels_free (TsLevels *levels)
{
  g_hash_table_unref (levels->index);
  g_clear_pointer (&levels->loose, g_hash_table_unref);
  g_array_unref (levels->levels);
  g_free (levels);
}

char *
ts_levels_make_loose_key (const char *text)
{
  char *key = ts_text_fold (text);

  if (g_str_has_suffix (key, ".") || g_str_has_suffix (key, "。"))
    *g_utf8_prev_char (key + strlen (key)) = '\0';
  return key;
}

/* Maps each loose key to its level's index plus one, or to 0 if several levels share it. @pair is
 * set to the first two that do. */
static GHashTable *
index_loosely (const TsLevels *levels, const char *pair[2])
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < levels->levels->len; i++)
    {
      char *key = ts_levels_make_loose_key (ts_levels_get (levels, i)->name);
      gpointer other;
      gboolean shared = g_hash_table_lookup_extended (index, key, NULL, &other);

      if (shared && pair[0] == NULL)
        {
          pair[0] = ts_levels_get (levels, GPOINTER_TO_INT (other) - 1)->name;
          pair[1] = ts_levels_get (levels, i)->name;
        }
      g_hash_table_insert (index, key, GINT_TO_POINTER (shared ? 0 : i + 1));
    }
  return index;
}

void
ts_levels_loosen (TsLevels *levels)
{
  levels->loose = index_loosely (levels, (const char *[2]){ NULL });
}

char *
ts_levels_quote_similar (const TsLevels *levels)
{
  const char *pair[3] = { NULL };

  g_hash_table_unref (index_loosely (levels, pair));
  return pair[0] != NULL ? ts_text_quote_list (pair) : NULL;
}

int
ts_levels_find_text (const TsLevels *levels, const char *text)
{
  gpointer found = g_hash_table_lookup (levels->index, text);
  g_autofree char *key = NULL;
  g_autofree char *loose_key = NULL;
  double number;

  if (found == NULL && (key = make_key (text, &number)) != NULL)
    found = g_hash_table_lookup (levels->index, key);
  if (found == NULL && levels->loose != NULL
      && (loose_key = ts_levels_make_loose_key (text)) != NULL)
    found = g_hash_table_lookup (levels->loose, loose_key);
  return GPOINTER_TO_INT (found) - 1;
}

static int
look_up_cell (const TsLevels *levels, const TsCursor *cursor, int column)
{
  TsForm form = ts_cursor_get_form (cursor, column);
  char buffer[TS_CELL_TEXT_SIZE];

  if (form == TS_FORM_MISSING || (levels->numbers_only && !ts_form_is_number (form)))
    return TS_LEVEL_MISSING;
  return ts_levels_find_text (levels, ts_cursor_get_text (cursor, column, buffer));
}

int
ts_levels_find_cell (const TsLevels *levels, const TsCursor *cursor, int column, TsLevelMemo *memo)
{
  TsCell cell = cursor->cells[column];
  guint slot = cell * 0x9e3779b1u >> (32 - TS_LEVEL_MEMO_BITS);

  if (memo == NULL)
    return look_up_cell (levels, cursor, column);
  if (memo->block != cursor->block)
    {
      memo->block = cursor->block;
      for (gsize i = 0; i < G_N_ELEMENTS (memo->levels); i++)
        memo->levels[i] = -1;
    }
  if (memo->cells[slot] != cell || memo->levels[slot] == -1)
    {
      memo->cells[slot] = cell;
      memo->levels[slot] = look_up_cell (levels, cursor, column);
    }
  return memo->levels[slot];
}

TsLevels *
ts_levels_collect (const TsTable *table, int column, TsRowSet rows, guint limit,
                   gboolean numbers_only)
{
  TsLevels *levels = create_levels (numbers_only);
  TsCursor cursor = { table };
  TsLevelMemo memo = { NULL };

  for (gsize i = 0; i < rows.n && levels->levels->len <= limit; i++)
    {
      int level = ts_levels_find_cell (levels, ts_cursor_seek (&cursor, ts_row_set_get (rows, i)),
                                       column, &memo);
      char buffer[TS_CELL_TEXT_SIZE];

      if (level == -1)
        level = add_level (levels, ts_cursor_get_text (&cursor, column, buffer));
      if (level == TS_LEVEL_MISSING)
        levels->missing++;
      else
        ts_levels_get (levels, level)->count++;
    }
  return levels;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (((const TsLevel *) a)->name, ((const TsLevel *) b)->name);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  double x = ((const TsLevel *) a)->number;
  double y = ((const TsLevel *) b)->number;

  return x != y ? (x > y) - (x < y) : compare_names (a, b);
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  gsize x = ((const TsLevel *) a)->count;
  gsize y = ((const TsLevel *) b)->count;

  return (x < y) - (x > y);
}

void
ts_levels_sort (TsLevels *levels, guint most)
{
  gboolean all_numbers = TRUE;

  for (guint i = 0; i < levels->levels->len; i++)
    all_numbers &= !isnan (ts_levels_get (levels, i)->number);
  g_array_sort (levels->levels, all_numbers ? compare_numbers : compare_names);
  if (levels->levels->len > most)
    g_array_sort (levels->levels, compare_counts);
  for (guint i = 0; i < levels->levels->len; i++)
    g_hash_table_insert (levels->index, ts_levels_get (levels, i)->key, GINT_TO_POINTER (i + 1));
}

int *
ts_levels_find_rows (const TsTable *table, int column, const TsLevels *levels, TsRowSet rows)
{
  int *found = g_new (int, rows.n);
  TsCursor cursor = { table };
  TsLevelMemo memo = { NULL };

  for (gsize i = 0; i < rows.n; i++)
    found[i] = ts_levels_find_cell (levels, ts_cursor_seek (&cursor, ts_row_set_get (rows, i)),
                                    column, &memo);
  return found;
}
