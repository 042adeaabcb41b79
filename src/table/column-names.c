/* The COLUMNS argument of table.h: names or numbers, with commas between. */

#include "base/error.h"
#include "base/text.h"
#include "table/table.h"

#include <glib/gi18n.h>

#define AMBIGUOUS (-1)

typedef struct
{
  const TsTable *table;
  GHashTable *exact; /* from a name to its column's number, which counts from 1 */
  GHashTable *folded;
} Index;

static void
init_index (Index *index, const TsTable *table)
{
  index->table = table;
  index->exact = g_hash_table_new (g_str_hash, g_str_equal);
  index->folded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (int i = 0; i < ts_table_count_columns (table); i++)
    {
      const char *name = ts_table_get_column_name (table, i);
      char *folded = ts_text_fold (name);
      int number = g_hash_table_contains (index->folded, folded) ? AMBIGUOUS : i + 1;

      g_hash_table_insert (index->exact, (char *) name, GINT_TO_POINTER (i + 1));
      g_hash_table_insert (index->folded, folded, GINT_TO_POINTER (number));
    }
}

static void
clear_index (Index *index)
{
  g_hash_table_unref (index->exact);
  g_hash_table_unref (index->folded);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Index, clear_index)

static int
look_up_name (const Index *index, const char *name)
{
  g_autofree char *folded = ts_text_fold (name);
  int number = GPOINTER_TO_INT (g_hash_table_lookup (index->exact, name));

  return number != 0 ? number : GPOINTER_TO_INT (g_hash_table_lookup (index->folded, folded));
}

static int
parse_number (const Index *index, const char *text)
{
  guint64 number;

  return g_ascii_string_to_unsigned (text, 10, 1, ts_table_count_columns (index->table), &number,
                                     NULL)
             ? number
             : 0;
}

/* A name wins over a number, since a column may be called 3; but #3 is always the third. */
static int
look_up (const Index *index, const char *item)
{
  int number = item[0] == '#' ? parse_number (index, item + 1) : 0;

  if (number == 0)
    number = look_up_name (index, item);
  return number != 0 ? number : parse_number (index, item);
}

static void
refuse (const TsTable *table, const char *item, int number, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, ts_table_count_columns (table) + 1);
  g_autofree char *quoted = ts_text_quote (item);
  g_autofree char *list = NULL;

  for (int i = 0; i < ts_table_count_columns (table); i++)
    names[i] = ts_table_get_column_name (table, i);
  list = ts_text_quote_list (names);
  if (number == AMBIGUOUS)
    g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
                 _ ("Several columns are called %s. Give its exact name or its number."), quoted);
  else
    g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
                 _ ("There is no column %s. Give a number from 1 to %d, or a name: %s."), quoted,
                 ts_table_count_columns (table), list);
}

GArray *
ts_table_find_columns (const TsTable *table, const char *columns, GError **error)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree gboolean *seen = g_new0 (gboolean, ts_table_count_columns (table));
  g_auto (GStrv) items = NULL;
  g_auto (Index) index = { 0 };

  init_index (&index, table);
  /* One name may hold commas. */
  items = g_strsplit (columns, ",", look_up_name (&index, columns) > 0 ? 1 : -1);
  for (char **item = items; *item != NULL; item++)
    {
      int column = look_up (&index, g_strstrip (*item)) - 1;

      if (**item == '\0')
        continue;
      if (column < 0)
        {
          refuse (table, *item, column + 1, error);
          return NULL;
        }
      if (!seen[column])
        g_array_append_val (found, column);
      seen[column] = TRUE;
    }
  return g_steal_pointer (&found);
}

static void
append_column (GString *out, const Index *index, int column)
{
  const char *name = ts_table_get_column_name (index->table, column);
  g_autofree char *number = g_strdup_printf ("%d", column + 1);

  if (strpbrk (name, ",\r\n") == NULL && !g_str_equal (name, "auto")
      && look_up (index, name) == column + 1)
    g_string_append (out, name);
  else
    g_string_append_printf (out, "%s%s", look_up (index, number) == column + 1 ? "" : "#", number);
}

char *
ts_table_name_columns (const TsTable *table, const int *columns, int n_columns)
{
  GString *out = g_string_new (NULL);
  g_auto (Index) index = { 0 };

  init_index (&index, table);
  for (int i = 0; i < n_columns; i++)
    {
      if (i > 0)
        g_string_append_c (out, ',');
      append_column (out, &index, columns[i]);
    }
  /* If a column is called "a,b", the list of a and b gets a final comma to tell them apart. */
  while (n_columns > 1 && look_up_name (&index, out->str) > 0)
    g_string_append_c (out, ',');
  return g_string_free (out, FALSE);
}
