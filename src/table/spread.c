#include "table/spread.h"

#include "table/cursor.h"

#include <math.h>

/* Quickselect: puts the value of rank @rank in its sorted place, with none larger before it. */
static void
select_rank (double *values, gssize n, gssize rank)
{
  guint64 state = 1;

  for (gssize low = 0, high = n - 1; low < high;)
    {
      gssize i = low, j = high;
      double pivot;

      state = state * G_GUINT64_CONSTANT (6364136223846793005) + 1;
      pivot = values[low + (state >> 33) % (high - low + 1)];
      while (i <= j)
        {
          while (i < high && values[i] < pivot)
            i++;
          while (j > low && values[j] > pivot)
            j--;
          if (i <= j)
            {
              double held = values[i];

              values[i++] = values[j];
              values[j--] = held;
            }
        }
      low = j < rank ? i : low;
      high = rank < i ? j : high;
    }
}

double
ts_table_find_median (const TsTable *table, int column, TsRowSet rows)
{
  g_autofree double *values = g_new0 (double, rows.n + 1);
  TsCursor cursor = { table };
  double below;
  gsize n = 0;

  for (gsize i = 0; i < rows.n; i++)
    {
      values[n] = ts_cursor_get_number (ts_cursor_seek (&cursor, ts_row_set_get (rows, i)), column);
      n += !isnan (values[n]);
    }
  if (n == 0)
    return NAN;
  select_rank (values, n, n / 2);
  below = values[(n - 1) / 2];
  for (gsize i = 0; i < n / 2; i++)
    below = MAX (below, values[i]);
  return below + (values[n / 2] - below) / 2;
}

/* Welford's method, which keeps its digits where the values are large and close together. */
double
ts_table_find_deviation (const TsTable *table, int column, TsRowSet rows)
{
  TsCursor cursor = { table };
  double n = 0, mean = 0, squares = 0;

  for (gsize i = 0; i < rows.n; i++)
    {
      double value =
          ts_cursor_get_number (ts_cursor_seek (&cursor, ts_row_set_get (rows, i)), column);
      double distance = value - mean;

      if (isnan (value))
        continue;
      mean += distance / ++n;
      squares += distance * (value - mean);
    }
  return n > 1 ? sqrt (squares / (n - 1)) : (double) NAN;
}
