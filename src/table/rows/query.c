#include "table/rows/query.h"

#include "table/rows/condition.h"

#include <math.h>

#define REPORT_ROWS 4096

typedef struct
{
  double value; /* of a word, its place among the words */
  enum
  {
    NUMBER,
    WORD,
    GAP,
  } kind;
  guint32 entry;
} Key;

typedef struct
{
  char *collation;
  guint32 index; /* in order of appearance */
} Word;

static void
clear_word (gpointer word)
{
  g_free (((Word *) word)->collation);
}

static int
compare_words (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Word *) a)->collation, ((const Word *) b)->collation);
}

static int
compare_keys (gconstpointer first, gconstpointer second, gpointer data)
{
  const Key *a = first, *b = second;

  if (a->kind != b->kind)
    return (int) a->kind - (int) b->kind;
  return ((a->value > b->value) - (a->value < b->value)) * *(const int *) data;
}

/* Collating is slow, so each distinct word is collated once. Takes @text. */
static guint32
index_word (GHashTable *indices, GArray *words, char *text)
{
  gpointer found;
  Word word = { NULL, words->len };

  if (g_hash_table_lookup_extended (indices, text, NULL, &found))
    {
      g_free (text);
      return GPOINTER_TO_UINT (found);
    }
  word.collation = g_utf8_collate_key (text, -1);
  g_array_append_val (words, word);
  g_hash_table_insert (indices, text, GUINT_TO_POINTER (word.index));
  return word.index;
}

static gboolean
fill_keys (Key *keys, const GArray *entries, const TsRowList *list, int column, TsJob *job,
           GError **error)
{
  g_autoptr (GHashTable) indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (Word));
  g_autofree guint32 *places = NULL;

  g_array_set_clear_func (words, clear_word);
  for (guint i = 0; i < entries->len; i++)
    {
      guint32 entry = g_array_index (entries, guint32, i);

      if (i % REPORT_ROWS == 0 && !ts_job_report (job, (double) i / entries->len, error))
        return FALSE;
      keys[i] = (Key){ ts_row_list_get_number (list, entry, column), NUMBER, entry };
      if (!isnan (keys[i].value))
        continue;
      keys[i].kind = ts_row_list_is_missing (list, entry, column) ? GAP : WORD;
      if (keys[i].kind == WORD)
        keys[i].value = index_word (indices, words, ts_row_list_dup_text (list, entry, column));
    }

  g_array_sort (words, compare_words);
  places = g_new0 (guint32, words->len + 1);
  for (guint i = 0; i < words->len; i++)
    places[g_array_index (words, Word, i).index] = i;
  for (guint i = 0; i < entries->len; i++)
    if (keys[i].kind == WORD)
      keys[i].value = places[(guint32) keys[i].value];
  return TRUE;
}

static gboolean
sort (GArray *entries, const TsRowQuery *query, const TsRowList *list, TsJob *job, GError **error)
{
  g_autofree Key *keys = g_new0 (Key, entries->len + 1);
  int direction = query->sort == TS_SORT_ASCENDING ? 1 : -1;

  if (!fill_keys (keys, entries, list, query->column, job, error))
    return FALSE;
  g_qsort_with_data (keys, (int) entries->len, sizeof *keys, compare_keys, &direction);
  for (guint i = 0; i < entries->len; i++)
    g_array_index (entries, guint32, i) = keys[i].entry;
  return TRUE;
}

GArray *
ts_row_query_run (const TsRowQuery *query, const TsRowList *list, TsJob *job, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree char *condition = ts_condition_from_search (query->search, list);
  g_autofree guint8 *met = NULL;

  if (condition != NULL && (met = ts_condition_apply (condition, list, job, error)) == NULL)
    return NULL;
  for (guint32 entry = 0; entry < list->rows.n; entry++)
    if (met == NULL || met[entry])
      g_array_append_val (entries, entry);
  if (query->sort != TS_SORT_NONE && !sort (entries, query, list, job, error))
    return NULL;
  if (query->limit > 0 && query->limit < entries->len)
    g_array_set_size (entries, query->limit);
  return g_steal_pointer (&entries);
}
