#include "analysis/evaluate/chronicle.h"

#include "dataset/binding.h"
#include "dataset/split/latest.h"
#include "table/cursor.h"

#include <math.h>

/* More could not be told apart in a plot. */
#define MOST_PERIODS 150
#define FEWEST_TIMES 3

static int
find_column (const TsTable *table, const char *name)
{
  for (int column = 0; column < ts_table_count_columns (table); column++)
    if (g_str_equal (ts_table_get_column_name (table, column), name))
      return column;
  return -1;
}

static const TsReading *
get_reading (const TsDataset *dataset, int column)
{
  return dataset->data != NULL ? &dataset->data->columns[column].reading
                               : &dataset->binding->readings[column];
}

/* Those by which the rows were split in time, or else the first that holds dates. */
static GStrv
choose_columns (const TsDataset *dataset)
{
  const TsSplitRule *rule = dataset->split != NULL ? &dataset->split->rule : NULL;

  if (rule != NULL && rule->kind == TS_SPLIT_TIME && rule->columns != NULL
      && rule->columns[0] != NULL)
    return g_strdupv (rule->columns);

  for (int column = 0; column < ts_table_count_columns (dataset->table); column++)
    if (get_reading (dataset, column)->has_dates)
      return g_strdupv (
          (GStrv) (const char *[]){ ts_table_get_column_name (dataset->table, column), NULL });
  return NULL;
}

/* A part from another file may lack the column, and its rows then have no time. */
static double *
read_seconds (const TsDataset *dataset, const char *name)
{
  double *times = g_new0 (double, dataset->n_rows);

  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      TsSpan span = dataset->parts[part];
      TsCursor cursor = {
        (dataset->outside[part] != NULL ? dataset->outside[part] : dataset)->table
      };
      int column = find_column (cursor.table, name);

      for (gsize row = span.first; row < span.first + span.n; row++)
        times[row] =
            column < 0
                ? NAN
                : ts_cursor_get_number (ts_cursor_seek (&cursor, dataset->table_rows[row]), column);
    }
  return times;
}

/* Many logs have the time of day in a column of its own, right after the date. */
static double *
read_dates (const TsDataset *dataset, const char *name)
{
  int next = find_column (dataset->table, name) + 1;
  double *times = read_seconds (dataset, name);
  g_autofree double *clock = NULL;

  if (next == ts_table_count_columns (dataset->table) || get_reading (dataset, next - 1)->has_times
      || get_reading (dataset, next)->has_dates || !get_reading (dataset, next)->has_times)
    return times;

  clock = read_seconds (dataset, ts_table_get_column_name (dataset->table, next));
  for (gsize row = 0; row < dataset->n_rows; row++)
    times[row] += isnan (clock[row]) ? 0 : clock[row];
  return times;
}

/* These are only good for their order, and only within one table. */
static double *
read_steps (const TsDataset *dataset, GStrv names)
{
  int n_columns = (int) g_strv_length (names);
  g_autofree int *columns = g_new0 (int, n_columns);

  for (TsPart part = 0; part < TS_N_PARTS; part++)
    if (dataset->outside[part] != NULL)
      return NULL;

  for (int i = 0; i < n_columns; i++)
    columns[i] = find_column (dataset->table, names[i]);
  return ts_times_read (dataset->table, columns, n_columns,
                        (TsRowSet){ dataset->table_rows, dataset->n_rows });
}

static void
add_periods (TsChronicle *chronicle, const TsDataset *dataset, TsSpan span, int target,
             const double *times, const double *predicted)
{
  g_autofree guint32 *order = ts_times_sort (times, dataset->n_rows);
  double last = NAN, step = 0;
  gsize i = 0;

  while (i < dataset->n_rows && isnan (times[order[i]]))
    i++;
  while (i < dataset->n_rows)
    {
      double time = times[order[i]], sum = 0, n = 0, n_in_part = 0;
      TsPeriod period = { chronicle->dated ? time : ++step, .last = last };

      do
        {
          gsize row = order[i++];
          double actual = ts_dataset_get_target (dataset, row, target);

          sum += actual;
          n++;
          if (row >= span.first && row < span.first + span.n)
            {
              n_in_part++;
              period.actual += (actual - period.actual) / n_in_part;
              period.predicted += (predicted[row - span.first] - period.predicted) / n_in_part;
            }
        }
      while (i < dataset->n_rows && times[order[i]] == time);

      if (n_in_part > 0)
        g_array_append_val (chronicle->periods, period);
      chronicle->averaged |= n_in_part > 1;
      last = sum / n;
    }
}

static void
measure_errors (TsChronicle *chronicle)
{
  double n = 0;

  for (guint i = 0; i < chronicle->periods->len; i++)
    {
      const TsPeriod *period = &g_array_index (chronicle->periods, TsPeriod, i);

      if (isnan (period->last))
        continue;

      n++;
      chronicle->model_error +=
          (fabs (period->predicted - period->actual) - chronicle->model_error) / n;
      chronicle->last_error += (fabs (period->last - period->actual) - chronicle->last_error) / n;
    }
}

TsChronicle *
ts_chronicle_new (const TsDataset *dataset, TsPart part, int target, const double *predicted)
{
  g_auto (GStrv) names = choose_columns (dataset);
  g_autoptr (TsChronicle) chronicle = NULL;
  g_autofree double *times = NULL;

  if (names == NULL)
    return NULL;

  chronicle = g_new0 (TsChronicle, 1);
  chronicle->name = g_strjoinv (", ", names);
  chronicle->dated =
      names[1] == NULL && get_reading (dataset, find_column (dataset->table, names[0]))->has_dates;
  chronicle->periods = g_array_new (FALSE, FALSE, sizeof (TsPeriod));
  times = chronicle->dated ? read_dates (dataset, names[0]) : read_steps (dataset, names);
  if (times != NULL)
    add_periods (chronicle, dataset, dataset->parts[part], target, times, predicted);

  chronicle->n_times = chronicle->periods->len;
  if (chronicle->n_times < FEWEST_TIMES)
    return NULL;

  measure_errors (chronicle);
  if (chronicle->n_times > MOST_PERIODS)
    g_array_remove_range (chronicle->periods, 0, chronicle->n_times - MOST_PERIODS);
  return g_steal_pointer (&chronicle);
}

void
ts_chronicle_free (TsChronicle *chronicle)
{
  g_array_unref (chronicle->periods);
  g_free (chronicle->name);
  g_free (chronicle);
}
