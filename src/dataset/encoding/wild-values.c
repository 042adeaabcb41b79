#include "dataset/encoding/wild-values.h"

#include "base/parallel.h"
#include "dataset/encoding/sample.h"

#include <math.h>

#define MIN_ROWS 12
#define ROWS_PER_WILD 50
#define MAX_WILD 20
#define SCREENING_ROWS 128
#define COLUMNS_PER_TASK 32

/* A value's reach is its distance from the column's far end. A wild value reaches at least this
 * many times as far as the next one. */
#define MIN_LEAP 2.5

/* In a tail that falls off as a power, the logarithm of that leap is exponential, and its mean can
 * be read from the next few values (Hill's estimator). A wild leap is this many times the mean. */
#define SURPRISE 7
#define TAIL_VALUES 10

/* Tied values say nothing of the tail: a count of 3 among ones and zeros is not wild. */
#define TIED_TAIL 0.25

/* The outermost values at one end, outermost first. At the low end they are negated. */
typedef struct
{
  double values[MAX_WILD + TAIL_VALUES + 1];
  guint32 rows[MAX_WILD + TAIL_VALUES + 1];
  int n;
} Tail;

typedef struct
{
  int column;
  gsize n_values;
  Tail low, high;
} Suspect;

typedef struct
{
  const TsData *data;
  TsRowSet rows;
  GArray **found; /* for each task */
} Search;

static int
count_most_wild (gsize n_values)
{
  return (int) CLAMP (n_values / ROWS_PER_WILD, 1, MAX_WILD);
}

/* A few rows show whether the column's ends are far enough out to be worth reading every row. */
static gboolean
is_suspect (const TsData *data, int index, TsRowSet rows)
{
  const TsColumn *column = &data->columns[index];
  g_auto (TsValueSample) sample = { 0 };
  double low, high, margin;
  gsize skipped;

  if (!ts_column_type_has_values (column->type) || column->role == TS_ROLE_IGNORED
      || (column->role == TS_ROLE_TARGET && data->task != TS_TASK_REGRESS))
    return FALSE;

  sample = ts_value_sample_take (data, index, rows, SCREENING_ROWS);
  if (sample.n < MIN_ROWS)
    return rows.n > SCREENING_ROWS;
  skipped = 2 + 2 * sample.n * count_most_wild (rows.n) / rows.n;
  low = sample.values[skipped];
  high = sample.values[sample.n - 1 - skipped];
  margin = (MIN_LEAP - 1) * (high - low);
  return margin > 0 && (column->max > high + margin || column->min < low - margin);
}

static inline void
offer (Tail *tail, double value, guint32 row)
{
  const int capacity = G_N_ELEMENTS (tail->values);
  int place;

  if (tail->n == capacity && value <= tail->values[capacity - 1])
    return;
  tail->n = MIN (tail->n + 1, capacity);
  for (place = tail->n - 1; place > 0 && tail->values[place - 1] < value; place--)
    {
      tail->values[place] = tail->values[place - 1];
      tail->rows[place] = tail->rows[place - 1];
    }
  tail->values[place] = value;
  tail->rows[place] = row;
}

static void
gather_tails (const Search *search, Suspect *suspects, int n_suspects)
{
  TsCursor cursor = { search->data->table };

  for (gsize i = 0; i < search->rows.n && n_suspects > 0; i++)
    {
      guint32 row = ts_row_set_get (search->rows, i);

      ts_cursor_seek (&cursor, row);
      for (Suspect *suspect = suspects; suspect < suspects + n_suspects; suspect++)
        {
          double value = ts_cursor_get_number (&cursor, suspect->column);

          if (isnan (value))
            continue;
          suspect->n_values++;
          offer (&suspect->high, value, row);
          offer (&suspect->low, -value, row);
        }
    }
}

static int
count_wild (const Tail *tail, const Tail *opposite, gsize n_values)
{
  int most = count_most_wild (n_values);
  int n_next = (int) MIN (TAIL_VALUES, n_values / 4);
  double far_end = -opposite->values[most];

  for (int n = most; n > 0; n--)
    {
      double base = tail->values[n + n_next] - far_end;
      double leap = (tail->values[n - 1] - far_end) / (tail->values[n] - far_end);
      double mean = 0;

      if (!(base > 0 && leap > MIN_LEAP))
        continue;
      for (int i = n; i < n + n_next; i++)
        mean += log ((tail->values[i] - far_end) / base) / n_next;
      if (log (leap) > SURPRISE * (mean > 0 ? mean : TIED_TAIL))
        return n;
    }
  return 0;
}

static void
list_wild (const Suspect *suspect, int sign, GArray *found)
{
  const Tail *tail = sign > 0 ? &suspect->high : &suspect->low;
  int n = count_wild (tail, sign > 0 ? &suspect->low : &suspect->high, suspect->n_values);

  for (int i = 0; i < n; i++)
    {
      TsWildValue wild = { suspect->column, tail->rows[i], sign * tail->values[i],
                           sign * tail->values[n] };

      g_array_append_val (found, wild);
    }
}

static void
search_columns (gsize task, gpointer data)
{
  const Search *search = data;
  g_autofree Suspect *suspects = g_new0 (Suspect, COLUMNS_PER_TASK);
  int first = (int) task * COLUMNS_PER_TASK;
  int n = 0;

  for (int i = first; i < MIN (first + COLUMNS_PER_TASK, search->data->n_columns); i++)
    if (is_suspect (search->data, i, search->rows))
      suspects[n++].column = i;
  gather_tails (search, suspects, n);
  for (int i = 0; i < n; i++)
    if (suspects[i].n_values >= MIN_ROWS)
      {
        list_wild (&suspects[i], 1, search->found[task]);
        list_wild (&suspects[i], -1, search->found[task]);
      }
}

GArray *
ts_wild_values_find (const TsData *data, TsRowSet rows, TsJob *job, GError **error)
{
  gsize n_tasks = (data->n_columns + COLUMNS_PER_TASK - 1) / COLUMNS_PER_TASK;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (TsWildValue));
  Search search = { data, rows };

  for (gsize i = 0; i < n_tasks; i++)
    g_ptr_array_add (parts, g_array_new (FALSE, FALSE, sizeof (TsWildValue)));
  search.found = (GArray **) parts->pdata;
  if (!ts_parallel_run (n_tasks, search_columns, &search, job, 0, 0, error))
    return NULL;
  for (gsize i = 0; i < n_tasks; i++)
    g_array_append_vals (found, search.found[i]->data, search.found[i]->len);
  return g_steal_pointer (&found);
}
