#include "dataset/moments.h"

#include "base/parallel.h"
#include "table/column-sums.h"
#include "table/spread.h"

#include <math.h>

#define CELLS_PER_PART 100000

/* Medians come from a sample of the rows. A column with gaps gets a larger sample, since its median
 * fills them; any other median is only shown. */
#define MEDIAN_CELLS 200000
#define MIN_MEDIAN_ROWS 200
#define FILLING_MEDIAN_ROWS 50000

typedef struct
{
  const TsData *data;
  const int *columns;
  gsize n_columns;
  TsRowSet rows, rough_sample, fine_sample;
  gsize n_parts;
  TsMoments *totals;
  TsMoments *parts;
} Measuring;

void
ts_moments_init (TsMoments *moments, double middle)
{
  *moments = (TsMoments){ .middle = middle, .min = INFINITY, .max = -INFINITY };
}

static void
find_medians (gsize part, gpointer data)
{
  const Measuring *measuring = data;
  gsize n = measuring->n_columns;

  for (gsize i = part * n / measuring->n_parts; i < (part + 1) * n / measuring->n_parts; i++)
    {
      int column = measuring->columns[i];
      double median = ts_table_find_median (measuring->data->table, column,
                                            measuring->data->columns[column].missing > 0
                                                ? measuring->fine_sample
                                                : measuring->rough_sample);

      if (isnan (median))
        median = ts_table_find_median (measuring->data->table, column, measuring->rows);
      ts_moments_init (&measuring->totals[i], isnan (median) ? 0 : median);
    }
}

static void
measure_part (gsize part, gpointer data)
{
  const Measuring *measuring = data;
  const TsTable *table = measuring->data->table;
  gsize first = part * measuring->rows.n / measuring->n_parts;
  gsize end = (part + 1) * measuring->rows.n / measuring->n_parts;
  TsCursor cursor = { table };
  g_auto (TsColumnSums) sums = { 0 };

  ts_column_sums_init (&sums, ts_table_count_columns (table));
  for (gsize i = 0; i < measuring->n_columns; i++)
    sums.middles[measuring->columns[i]] = measuring->totals[i].middle;
  for (gsize row = first; row < end; row++)
    ts_column_sums_add_row (&sums, ts_cursor_seek (&cursor, ts_row_set_get (measuring->rows, row)));
  for (gsize i = 0; i < measuring->n_columns; i++)
    {
      int c = measuring->columns[i];

      measuring->parts[part * measuring->n_columns + i] =
          (TsMoments){ sums.middles[c], sums.sums[c], sums.squares[c], end - first - sums.gaps[c],
                       sums.mins[c],    sums.maxes[c] };
    }
}

static void
merge (TsMoments *total, const TsMoments *part)
{
  total->sum += part->sum;
  total->squares += part->squares;
  total->n += part->n;
  total->min = MIN (total->min, part->min);
  total->max = MAX (total->max, part->max);
}

gboolean
ts_moments_measure (const TsData *data, const int *columns, int n_columns, TsRowSet rows,
                    TsMoments *moments, TsJob *job, GError **error)
{
  gsize n_parts = CLAMP (rows.n * n_columns / CELLS_PER_PART, 1, TS_MAX_SUMMED_PARTS);
  gsize rough_rows = MAX (MEDIAN_CELLS / MAX (n_columns, 1), MIN_MEDIAN_ROWS);
  g_autofree TsMoments *parts = g_new (TsMoments, n_parts * n_columns);
  g_autofree guint32 *rough = NULL;
  g_autofree guint32 *fine = NULL;
  Measuring measuring = { data, columns, n_columns, rows, .n_parts = n_parts, moments, parts };

  if (n_columns == 0)
    return TRUE;
  measuring.rough_sample = ts_row_set_sample (rows, rough_rows, &rough);
  measuring.fine_sample = ts_row_set_sample (rows, MAX (rough_rows, FILLING_MEDIAN_ROWS), &fine);
  if (!ts_parallel_run (n_parts, find_medians, &measuring, job, 0, 0, error)
      || !ts_parallel_run (n_parts, measure_part, &measuring, job, 0, 0, error))
    return FALSE;
  for (gsize i = 0; i < n_parts * n_columns; i++)
    merge (&moments[i % n_columns], &parts[i]);
  return TRUE;
}

TsScaling
ts_moments_get_scaling (const TsMoments *moments)
{
  double mean = moments->sum / MAX (moments->n, 1);
  double deviation = sqrt (MAX (moments->squares / MAX (moments->n, 1) - mean * mean, 0));

  return (TsScaling){ moments->middle + mean,
                      moments->max > moments->min && isnormal (deviation) ? deviation : 1 };
}
