#include "dataset/encoding/sample.h"

#include "base/sort.h"

#include <math.h>

#define MANY_COLUMNS 256
#define TARGET_SAMPLE 2000

/* Fewer values say too little about the shape of a column. */
#define MIN_VALUES 20

/* The largest size over the smallest. */
#define WHOLE_RATIO 1000

/* The same, of the middle nine tenths of a target. */
#define TARGET_RATIO 40

TsValueSample
ts_value_sample_take (const TsData *data, int column, TsRowSet rows, gsize most)
{
  g_autofree guint32 *storage = NULL;
  TsRowSet some = ts_row_set_sample (rows, most, &storage);
  TsValueSample sample = { g_new (double, some.n + 1) };
  TsCursor cursor = { data->table };

  for (gsize i = 0; i < some.n; i++)
    {
      ts_cursor_seek (&cursor, ts_row_set_get (some, i));
      sample.values[sample.n] = ts_cursor_get_number (&cursor, column);
      sample.n += !isnan (sample.values[sample.n]);
    }
  ts_sort_doubles (sample.values, sample.n);
  return sample;
}

void
ts_value_sample_clear (TsValueSample *sample)
{
  g_clear_pointer (&sample->values, g_free);
}

double
ts_value_sample_get_quantile (const TsValueSample *sample, double share)
{
  return sample->values[lround (share * (double) (sample->n - 1))];
}

/* From −1 to 1, and 0 if @middle lies halfway. */
static double
measure_skew (double low, double middle, double high)
{
  return (high + low - 2 * middle) / (high - low);
}

gboolean
ts_value_sample_spans_magnitudes (const TsValueSample *sample, double ratio)
{
  g_auto (TsValueSample) sizes = { g_new (double, sample->n + 1) };
  double low, middle, high;

  for (gsize i = 0; i < sample->n; i++)
    if (sample->values[i] != 0)
      sizes.values[sizes.n++] = fabs (sample->values[i]);
  if (sizes.n < MIN_VALUES)
    return FALSE;
  if (sample->values[0] < 0)
    ts_sort_doubles (sizes.values, sizes.n);

  low = ts_value_sample_get_quantile (&sizes, 0.05);
  middle = ts_value_sample_get_quantile (&sizes, 0.5);
  high = ts_value_sample_get_quantile (&sizes, 0.95);

  /* Any column that reaches down to 0 has large ratios, but its logarithm is as lopsided as it is
   * itself. */
  return sizes.values[sizes.n - 1] >= WHOLE_RATIO * sizes.values[0] && high >= ratio * low
         && -measure_skew (log (low), log (middle), log (high))
                < measure_skew (low, middle, high) / 3;
}

gboolean
ts_column_is_one_of_many (const TsData *data, int column)
{
  return data->n_columns > MANY_COLUMNS && data->columns[column].role == TS_ROLE_INPUT;
}

gboolean
ts_column_suits_logarithm (const TsData *data, int column)
{
  g_auto (TsValueSample) sample = ts_value_sample_take (data, column, data->kept, TARGET_SAMPLE);

  return data->columns[column].min >= 0 && ts_value_sample_spans_magnitudes (&sample, TARGET_RATIO)
         && ts_value_sample_get_quantile (&sample, 0.05) > 0;
}
