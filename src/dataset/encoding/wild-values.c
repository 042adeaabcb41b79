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

/* The training rows are read in parts side by side, and the held-out rows are the last part. */
#define N_PARTS 5

typedef struct
{
  double value;
  guint32 row;
  gboolean is_held_out;
} Extreme;

/* The outermost values at one end, outermost first. At the low end they are negated. */
typedef struct
{
  int n;
  Extreme extremes[MAX_WILD + TAIL_VALUES + 1];
} Tail;

typedef struct
{
  gsize n_values;
  Tail low, high;
} Ends;

/* What a value must pass to enter a tail. Nearly none does, so these are kept close together. */
typedef struct
{
  double low, high;
  gsize n_gaps;
} Bars;

typedef struct
{
  const TsData *data;
  TsRowSet training, held_out;
  int *suspects; /* at first a flag for each column, and then a list of those flagged */
  int n_suspects;
  Ends *ends; /* by part, then suspect */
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

static void
screen_columns (gsize task, gpointer data)
{
  const Search *search = data;
  int first = (int) task * COLUMNS_PER_TASK;

  for (int i = first; i < MIN (first + COLUMNS_PER_TASK, search->data->n_columns); i++)
    search->suspects[i] = !ts_column_is_one_of_many (search->data, i)
                          && is_suspect (search->data, i, search->training);
}

/* Returns what a value must now pass to be kept. */
static double
offer (Tail *tail, Extreme extreme)
{
  const int capacity = G_N_ELEMENTS (tail->extremes);
  int place = tail->n;

  for (; place > 0 && tail->extremes[place - 1].value < extreme.value; place--)
    if (place < capacity)
      tail->extremes[place] = tail->extremes[place - 1];
  if (place < capacity)
    tail->extremes[place] = extreme;
  tail->n = MIN (tail->n + 1, capacity);
  return tail->n == capacity ? tail->extremes[capacity - 1].value : -INFINITY;
}

static void
gather_ends (gsize part, gpointer data)
{
  const Search *search = data;
  gboolean held_out = part == N_PARTS - 1;
  TsRowSet rows = held_out ? search->held_out : search->training;
  gsize first = held_out ? 0 : part * rows.n / (N_PARTS - 1);
  gsize end = held_out ? rows.n : (part + 1) * rows.n / (N_PARTS - 1);
  int n = search->n_suspects;
  Ends *ends = search->ends + part * n;
  g_autofree Bars *bars = g_new (Bars, n);
  TsCursor cursor = { search->data->table };

  for (int i = 0; i < n; i++)
    bars[i] = (Bars){ INFINITY, -INFINITY };
  for (gsize index = first; index < end; index++)
    {
      guint32 row = ts_row_set_get (rows, index);

      ts_cursor_seek (&cursor, row);
      for (int i = 0; i < n; i++)
        {
          double value = ts_cursor_get_number (&cursor, search->suspects[i]);

          bars[i].n_gaps += isnan (value) != 0;
          if (G_UNLIKELY (value > bars[i].high))
            bars[i].high = offer (&ends[i].high, (Extreme){ value, row, held_out });
          if (G_UNLIKELY (value < bars[i].low))
            bars[i].low = -offer (&ends[i].low, (Extreme){ -value, row, held_out });
        }
    }
  for (int i = 0; i < n; i++)
    ends[i].n_values = end - first - bars[i].n_gaps;
}

static int
count_wild (const Tail *tail, const Tail *opposite, gsize n_values)
{
  int most = count_most_wild (n_values);
  int n_next = (int) MIN (TAIL_VALUES, n_values / 4);
  double far_end = -opposite->extremes[most].value;

  for (int n = most; n > 0; n--)
    {
      double base = tail->extremes[n + n_next].value - far_end;
      double leap = (tail->extremes[n - 1].value - far_end) / (tail->extremes[n].value - far_end);
      double mean = 0;

      if (!(base > 0 && leap > MIN_LEAP))
        continue;
      for (int i = n; i < n + n_next; i++)
        mean += log ((tail->extremes[i].value - far_end) / base) / n_next;
      if (log (leap) > SURPRISE * (mean > 0 ? mean : TIED_TAIL))
        return n;
    }
  return 0;
}

static void
list_wild (const Ends *ends, int column, gboolean held_out, GArray *found)
{
  for (int sign = 1; sign >= -1 && ends->n_values >= MIN_ROWS; sign -= 2)
    {
      const Tail *tail = sign > 0 ? &ends->high : &ends->low;
      int n = count_wild (tail, sign > 0 ? &ends->low : &ends->high, ends->n_values);

      for (const Extreme *extreme = tail->extremes; extreme < tail->extremes + n; extreme++)
        if (extreme->is_held_out == held_out)
          g_array_append_val (found, ((TsWildValue){ column, extreme->row, sign * extreme->value,
                                                     sign * tail->extremes[n].value, held_out }));
    }
}

static void
merge (Ends *total, const Ends *part)
{
  total->n_values += part->n_values;
  for (int i = 0; i < part->high.n; i++)
    {
      offer (&total->high, part->high.extremes[i]);
      offer (&total->low, part->low.extremes[i]);
    }
}

static GArray *
judge (const Search *search)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (TsWildValue));
  Ends *totals = search->ends;

  for (int part = 1; part < N_PARTS; part++)
    for (int i = 0; i < search->n_suspects; i++)
      {
        merge (&totals[i], &search->ends[part * search->n_suspects + i]);
        if (part >= N_PARTS - 2)
          list_wild (&totals[i], search->suspects[i], part == N_PARTS - 1, found);
      }
  return found;
}

GArray *
ts_wild_values_find_in_parts (const TsData *data, TsRowSet training, TsRowSet held_out, TsJob *job,
                              GError **error)
{
  gsize n_tasks = (data->n_columns + COLUMNS_PER_TASK - 1) / COLUMNS_PER_TASK;
  g_autofree int *suspects = g_new0 (int, data->n_columns);
  g_autofree Ends *ends = NULL;
  Search search = { data, training, held_out, suspects };

  if (!ts_parallel_run (n_tasks, screen_columns, &search, job, 0, 0, error))
    return NULL;
  for (int i = 0; i < data->n_columns; i++)
    if (suspects[i])
      suspects[search.n_suspects++] = i;

  ends = g_new0 (Ends, N_PARTS * search.n_suspects + 1);
  search.ends = ends;
  if (search.n_suspects > 0 && !ts_parallel_run (N_PARTS, gather_ends, &search, job, 0, 0, error))
    return NULL;
  return judge (&search);
}

GArray *
ts_wild_values_find (const TsData *data, TsRowSet rows, TsJob *job, GError **error)
{
  return ts_wild_values_find_in_parts (data, rows, (TsRowSet){ 0 }, job, error);
}
