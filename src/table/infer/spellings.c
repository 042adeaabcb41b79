#include "table/infer/spellings.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* The common spelling has at least this many times the rows of a rare one. */
#define RARITY 4

typedef struct
{
  const char *text;
  gsize count;
} Spelling;

/* Spellings that a loose match cannot tell apart. */
typedef struct
{
  const Spelling *commonest;
  gboolean is_contested; /* another is not rare, so they may well mean different things */
} Group;

/* Levels already join what differs only in width, but under the name that came first. */
static gboolean
may_have_spellings (const TsLevels *levels)
{
  g_autofree char *similar = ts_levels_quote_similar (levels);

  for (guint i = 0; similar == NULL && i < levels->levels->len; i++)
    if (isnan (ts_levels_get (levels, i)->number)
        && !g_str_equal (ts_levels_get (levels, i)->name, ts_levels_get (levels, i)->key))
      return TRUE;
  return similar != NULL;
}

static GHashTable *
count_spellings (const TsTable *table, int column)
{
  GHashTable *counts = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  TsCursor cursor = { table };

  for (gsize row = 0; row < ts_table_count_rows (table); row++)
    {
      TsForm form = ts_cursor_get_form (ts_cursor_seek (&cursor, row), column);
      Spelling *spelling;
      const char *text;

      if (form != TS_FORM_WORD && form != TS_FORM_PLACEHOLDER)
        continue;
      /* A word's text is the table's own, so it needs no buffer and no copy. */
      text = ts_cursor_get_text (&cursor, column, (char[TS_CELL_TEXT_SIZE]){ 0 });
      if ((spelling = g_hash_table_lookup (counts, text)) == NULL)
        {
          spelling = g_memdup2 (&(Spelling){ text }, sizeof (Spelling));
          g_hash_table_insert (counts, (char *) text, spelling);
        }
      spelling->count++;
    }
  return counts;
}

static int
compare_commonness (gconstpointer a, gconstpointer b)
{
  const Spelling *x = a, *y = b;

  return x->count != y->count ? (x->count < y->count) - (x->count > y->count)
                              : strcmp (x->text, y->text);
}

static Group *
find_group (GHashTable *groups, const Spelling *spelling)
{
  g_autofree char *key = ts_levels_make_loose_key (spelling->text);
  Group *group = g_hash_table_lookup (groups, key);

  if (group == NULL)
    {
      group = g_memdup2 (&(Group){ spelling }, sizeof (Group));
      g_hash_table_insert (groups, g_steal_pointer (&key), group);
    }
  return group;
}

GHashTable *
ts_spellings_find (const TsTable *table, int column, const TsLevels *levels)
{
  g_autoptr (GHashTable) counts = NULL;
  g_autoptr (GHashTable) groups = NULL;
  g_autoptr (GHashTable) joined = NULL;
  g_autoptr (GList) spellings = NULL;

  if (!may_have_spellings (levels))
    return NULL;
  counts = count_spellings (table, column);
  groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  joined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  spellings = g_list_sort (g_hash_table_get_values (counts), compare_commonness);
  for (const GList *link = spellings; link != NULL; link = link->next)
    {
      const Spelling *spelling = link->data;
      Group *group = find_group (groups, spelling);
      const char *common = group->commonest->text;

      if (spelling == group->commonest)
        continue;
      if (RARITY * spelling->count > group->commonest->count)
        group->is_contested |=
            ts_levels_find_text (levels, spelling->text) != ts_levels_find_text (levels, common);
      else if (!group->is_contested)
        g_hash_table_insert (joined, g_strdup (spelling->text), g_strdup (common));
    }
  return g_hash_table_size (joined) > 0 ? g_steal_pointer (&joined) : NULL;
}

char *
ts_spellings_describe (GHashTable *spellings)
{
  g_autoptr (GList) rare = g_list_sort (g_hash_table_get_keys (spellings), (GCompareFunc) strcmp);
  g_autofree char *from = ts_text_quote (rare->data);
  g_autofree char *to = ts_text_quote (g_hash_table_lookup (spellings, rare->data));
  guint n = g_hash_table_size (spellings);

  return g_strdup_printf (ngettext ("%u rare spelling joins the common one: %s is read as %s.",
                                    "%u rare spellings join the common ones: %s is read as %s, "
                                    "for example.",
                                    n),
                          n, from, to);
}
