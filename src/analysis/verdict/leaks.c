/* The rows are put in order of one column. If it gives the answer away, neighbours then have the
 * same answer far more often than rows drawn at random. */

#include "analysis/verdict/leaks.h"

#include "dataset/split/keys.h"
#include "table/cursor.h"

#include <math.h>
#include <stdlib.h>

#define MOST_ROWS 20000
#define FEWEST_SAMPLED 1000
#define MOST_CELLS 400000
#define FEWEST_ROWS 30

/* Of the differences between neighbours that chance would give, a leak leaves at most this share:
 * for classes, what about 1% of stray labels cause. The best column of Iris leaves a tenth. */
#define MOST_LEFT_OF_CLASSES 0.045
#define MOST_LEFT_OF_AMOUNTS 0.005
#define FEWEST_CHANCE_DIFFERENCES 15

/* Among so few inputs, a threshold on one of them is more likely the rule that is to be learned. */
#define FEW_INPUTS 3
#define NEARBY_SHARE 0.05

typedef struct
{
  double value; /* infinite for a gap */
  guint32 lot;  /* breaks ties, since the file itself may be in order of the target */
  guint32 index;
} Entry;

typedef struct
{
  const TsData *data;
  TsRowSet rows;
  gboolean amounts;
  gboolean expects_thresholds;
  double *answers; /* a number for each class, or an amount's rank */
  double chance;   /* the mean difference between two rows drawn at random */
} Search;

static int
compare_entries (const void *a, const void *b)
{
  const Entry *x = a, *y = b;

  return x->value != y->value ? (x->value > y->value) - (x->value < y->value)
                              : (x->lot > y->lot) - (x->lot < y->lot);
}

static Entry *
sort_rows (const Search *search, int column, gboolean by_value)
{
  const TsTable *table = search->data->table;
  g_autofree guint32 *levels = by_value ? NULL : ts_keys_group_rows (table, column, search->rows);
  Entry *entries = g_new0 (Entry, search->rows.n);
  TsCursor cursor = { table };

  for (gsize i = 0; i < search->rows.n; i++)
    {
      double value =
          ts_cursor_get_number (ts_cursor_seek (&cursor, ts_row_set_get (search->rows, i)), column);

      if (!by_value)
        value = ts_cursor_get_form (&cursor, column) == TS_FORM_MISSING ? NAN : levels[i];
      entries[i] = (Entry){ isnan (value) ? INFINITY : value, (guint32) ts_key_mix (i), i };
    }
  qsort (entries, search->rows.n, sizeof *entries, compare_entries);
  return entries;
}

/* Equal values share the mean of their places. */
static double *
rank_rows (const Entry *entries, gsize n)
{
  double *ranks = g_new0 (double, n);

  for (gsize first = 0, end = 0; first < n; first = end)
    {
      while (end < n && entries[end].value == entries[first].value)
        end++;
      for (gsize i = first; i < end; i++)
        ranks[entries[i].index] = (double) (first + end - n) / 2;
    }
  return ranks;
}

static double
compare_answers (const Search *search, guint32 a, guint32 b)
{
  double difference = search->answers[a] - search->answers[b];

  return search->amounts ? difference * difference : difference != 0;
}

/* Two amounts that both drift in time are alike among neighbours too, so an amount must rise or
 * fall with the target throughout. */
static gboolean
moves_with_target (const Search *search, const Entry *entries)
{
  gsize n = search->rows.n;
  double sx = 0, sy = 0, xx = 0, yy = 0, xy = 0;
  g_autofree double *ranks = rank_rows (entries, n);

  while (n > 0 && isinf (entries[n - 1].value))
    n--;
  for (gsize i = 0; i < n; i++)
    {
      double x = ranks[entries[i].index], y = search->answers[entries[i].index];

      sx += x;
      sy += y;
      xx += x * x;
      yy += y * y;
      xy += x * y;
    }
  return 2 * n > search->rows.n
         && pow ((double) n * xy - sx * sy, 2) > (1 - MOST_LEFT_OF_AMOUNTS)
                                                     * ((double) n * xx - sx * sx)
                                                     * ((double) n * yy - sy * sy);
}

/* Whether the values run on evenly wherever the class changes. A column that is written after the
 * answer jumps there, or is stuck at one value on one side. */
static gboolean
is_threshold (const Search *search, const Entry *entries)
{
  gsize n = search->rows.n, nearby = MAX ((gsize) (NEARBY_SHARE * (double) n), 10);

  for (gsize i = 1; i < n; i++)
    if (compare_answers (search, entries[i].index, entries[i - 1].index) > 0)
      {
        double below = entries[i - 1].value, above = entries[i].value;

        if (isinf (above) || above - below > below - entries[i - MIN (i, nearby)].value
            || above - below > entries[MIN (i + nearby, n) - 1].value - above)
          return FALSE;
      }
  return TRUE;
}

static gboolean
gives_away (const Search *search, int column)
{
  gboolean by_value = ts_column_type_has_values (search->data->columns[column].type);
  g_autofree Entry *entries = sort_rows (search, column, by_value);
  double differences = 0, pairs = 0;

  if (by_value && search->amounts)
    return moves_with_target (search, entries);
  if (by_value && search->expects_thresholds && is_threshold (search, entries))
    return FALSE;

  for (gsize i = 1; i < search->rows.n; i++)
    if (by_value || entries[i].value == entries[i - 1].value)
      {
        differences += compare_answers (search, entries[i].index, entries[i - 1].index);
        pairs++;
      }
  /* Even a perfect column of numbers passes from one class to the next. */
  if (by_value)
    differences -= MAX (search->data->n_classes, 2) - 1;
  return 2 * pairs > (double) search->rows.n && pairs * search->chance >= FEWEST_CHANCE_DIFFERENCES
         && differences <= pairs * search->chance
                               * (search->amounts ? MOST_LEFT_OF_AMOUNTS : MOST_LEFT_OF_CLASSES);
}

static void
read_answers (Search *search, int target)
{
  g_autofree Entry *entries = sort_rows (search, target, search->amounts);
  double n = (double) search->rows.n;
  gsize alike = 0; /* earlier rows of the same class */

  g_free (search->answers);
  search->answers = rank_rows (entries, search->rows.n);
  search->chance = search->amounts ? 0 : 1;
  for (gsize i = 0; i < search->rows.n; i++)
    {
      alike = i > 0 && entries[i].value == entries[i - 1].value ? alike + 1 : 0;
      search->chance += search->amounts ? 2 * pow (search->answers[i], 2) / n
                                        : -2 * (double) alike / (n * (n - 1));
    }
}

/* Rows that stay together are alike in every column, so one of them stands for the rest. */
static guint32 *
list_leaders (const TsSplit *split, gsize *n)
{
  guint32 *rows = g_new (guint32, split->rows.n);

  *n = 0;
  for (gsize i = 0; i < split->rows.n; i++)
    if (split->leaders == NULL || split->leaders[i] == i)
      rows[(*n)++] = ts_row_set_get (split->rows, i);
  return rows;
}

GArray *
ts_leaks_find (const TsData *data, const TsSplit *split, TsJob *job)
{
  GArray *leaks = g_array_new (FALSE, FALSE, sizeof (int));
  Search search = { data, .amounts = data->task == TS_TASK_REGRESS };
  g_autofree guint32 *leaders = list_leaders (split, &search.rows.n);
  g_autofree guint32 *storage = NULL;
  g_autofree gboolean *found = g_new0 (gboolean, data->n_columns);
  int n_inputs = 0;

  for (int i = 0; i < data->n_columns; i++)
    n_inputs += data->columns[i].role == TS_ROLE_INPUT;
  search.expects_thresholds = n_inputs <= FEW_INPUTS;
  search.rows.rows = leaders;
  search.rows = ts_row_set_sample (
      search.rows,
      CLAMP (MOST_CELLS / data->n_columns / data->n_targets, FEWEST_SAMPLED, MOST_ROWS), &storage);
  for (int k = 0; k < data->n_targets && search.rows.n >= FEWEST_ROWS; k++)
    {
      read_answers (&search, data->targets[k]);
      for (int i = 0; i < data->n_columns && !ts_job_is_cancelled (job); i++)
        if (data->columns[i].role == TS_ROLE_INPUT && data->columns[i].type != TS_COLUMN_DATE
            && !found[i] && (found[i] = gives_away (&search, i)))
          g_array_append_val (leaks, i);
    }
  g_free (search.answers);
  return leaks;
}
