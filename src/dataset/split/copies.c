#include "dataset/split/copies.h"

#include "dataset/split/keys.h"

/* A repeated row is copied if chance would give the table fewer rows with its inputs than this. */
#define FEWEST_BY_CHANCE 0.05
#define SAMPLED_ROWS 50000
#define SAMPLED_CELLS 2000000

GStrv
ts_copies_list_ignored (const TsData *data)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  /* A column that only the user left out still counts, so that runs with and without it are tested
   * on the same rows. */
  for (int i = 0; i < data->n_columns; i++)
    if (data->columns[i].role == TS_ROLE_IGNORED && data->columns[i].ignored_by_default)
      g_strv_builder_add (names, data->columns[i].name);
  return g_strv_builder_end (names);
}

typedef struct
{
  guint32 index;
  double expected; /* how many rows would have its inputs by chance, going by the columns so far */
} Suspect;

/* Multiplies each suspect's expectation by the share of @sample that has its value in @column. */
static void
weigh_column (const TsTable *table, int column, TsRowSet rows, TsRowSet sample, GArray *suspects)
{
  gsize n = sample.n + suspects->len;
  g_autofree guint32 *both = g_new (guint32, n);
  g_autofree guint32 *counts = g_new0 (guint32, n);
  g_autofree guint64 *keys = NULL;
  g_autofree guint32 *leaders = NULL;

  for (gsize i = 0; i < n; i++)
    both[i] = i < sample.n
                  ? ts_row_set_get (sample, i)
                  : ts_row_set_get (rows, g_array_index (suspects, Suspect, i - sample.n).index);
  keys = ts_keys_new_for_column (table, column, (TsRowSet){ both, n });
  leaders = ts_keys_find_leaders (keys, n);
  for (gsize i = 0; i < sample.n; i++)
    counts[leaders[i]]++;
  for (guint i = 0; i < suspects->len; i++)
    g_array_index (suspects, Suspect, i).expected *=
        (double) MAX (counts[leaders[sample.n + i]], 1) / (double) sample.n;
}

static void
convict (GArray *suspects, guint8 *copied)
{
  guint n_left = 0;

  for (guint i = 0; i < suspects->len; i++)
    {
      Suspect suspect = g_array_index (suspects, Suspect, i);

      if (suspect.expected < FEWEST_BY_CHANCE)
        copied[suspect.index] = TRUE;
      else
        g_array_index (suspects, Suspect, n_left++) = suspect;
    }
  g_array_set_size (suspects, n_left);
}

/* Flags each leader whose repeats are too unlikely to be chance, were the inputs independent. */
static guint8 *
find_copied (const TsTable *table, const gboolean *is_input, TsRowSet rows, const guint32 *leaders)
{
  int width = ts_table_count_columns (table);
  g_autoptr (GArray) suspects = g_array_new (FALSE, FALSE, sizeof (Suspect));
  g_autofree guint8 *repeats = g_new0 (guint8, rows.n);
  g_autofree guint32 *distinct = g_new (guint32, rows.n);
  g_autofree guint32 *storage = NULL;
  guint8 *copied = g_new0 (guint8, rows.n);
  TsRowSet sample = { distinct };

  for (gsize i = 0; i < rows.n; i++)
    repeats[leaders[i]] |= leaders[i] != i;
  for (gsize i = 0; i < rows.n; i++)
    {
      if (leaders[i] == i)
        distinct[sample.n++] = ts_row_set_get (rows, i);
      if (repeats[i])
        g_array_append_vals (suspects, &(Suspect){ i, (double) rows.n }, 1);
    }

  sample = ts_row_set_sample (sample, MIN (SAMPLED_ROWS, SAMPLED_CELLS / width), &storage);
  for (int column = 0; column < width && suspects->len > 0; column++)
    if (is_input[column])
      {
        weigh_column (table, column, rows, sample, suspects);
        convict (suspects, copied);
      }
  return copied;
}

static gboolean
has_repeats (const guint32 *leaders, gsize n)
{
  for (gsize i = 0; i < n; i++)
    if (leaders[i] != i)
      return TRUE;
  return FALSE;
}

guint32 *
ts_copies_find (const TsData *data, TsRowSet rows, const char *const *ignored, gsize *n_copies)
{
  g_autofree gboolean *compared = g_new0 (gboolean, data->n_columns);
  g_autofree guint64 *keys = NULL;
  g_autofree guint32 *leaders = NULL;
  g_autofree guint8 *copied = NULL;

  *n_copies = 0;
  for (int i = 0; i < data->n_columns; i++)
    compared[i] = !g_strv_contains (ignored, data->columns[i].name);
  keys = ts_keys_new_for_rows (data->table, compared, rows);
  leaders = ts_keys_find_leaders (keys, rows.n);
  if (!has_repeats (leaders, rows.n))
    return NULL;

  for (int i = 0; i < data->n_targets; i++)
    compared[data->targets[i]] = FALSE;
  copied = find_copied (data->table, compared, rows, leaders);
  for (gsize i = 0; i < rows.n; i++)
    {
      if (!copied[leaders[i]])
        leaders[i] = i;
      *n_copies += leaders[i] != i;
    }
  return *n_copies > 0 ? g_steal_pointer (&leaders) : NULL;
}
