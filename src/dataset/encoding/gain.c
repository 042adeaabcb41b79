#include "dataset/encoding/gain.h"

#include "table/levels.h"

#define SAMPLE_ROWS 2000

/* To mean 0 and a sum of squares of 1. */
static void
normalize (double *values, gsize n)
{
  double mean = 0, squares = 0;

  for (gsize i = 0; i < n; i++)
    mean += values[i] / (double) n;
  for (gsize i = 0; i < n; i++)
    squares += (values[i] - mean) * (values[i] - mean);
  for (gsize i = 0; i < n; i++)
    values[i] = squares > 0 ? (values[i] - mean) / sqrt (squares) : 0;
}

/* @y holds each row's class, or without classes its normalized target. */
static double
explain (double *x, const double *y, gsize n, int n_classes)
{
  g_autofree double *sums = g_new0 (double, n_classes + 1);
  g_autofree double *counts = g_new0 (double, n_classes + 1);
  double product = 0, between = 0;

  normalize (x, n);
  for (gsize i = 0; i < n; i++)
    if (n_classes > 0)
      {
        sums[(int) y[i]] += x[i];
        counts[(int) y[i]]++;
      }
    else
      product += x[i] * y[i];
  for (int i = 0; i < n_classes; i++)
    between += sums[i] * sums[i] / MAX (counts[i], 1);
  return n_classes > 0 ? between : product * product;
}

/* NAN where it has none. */
static double
read_target (const TsData *data, const TsCursor *cursor, const TsLevels *classes,
             gboolean log_target)
{
  double value = ts_cursor_get_number (cursor, data->targets[0]);
  int label;

  if (data->task != TS_TASK_CLASSIFY)
    return log_target ? log (value) : value;
  label = ts_levels_find_cell (classes, cursor, data->targets[0], NULL);
  return label >= 0 ? (double) label : NAN;
}

double
ts_feature_measure_gain (const TsFeature *feature, const TsData *data, int column, TsRowSet rows,
                         gboolean log_target)
{
  g_autofree guint32 *storage = NULL;
  TsRowSet some = ts_row_set_sample (rows, SAMPLE_ROWS, &storage);
  g_autoptr (TsLevels) classes =
      ts_levels_new_from_names ((const char *const *) data->classes, FALSE);
  g_autofree double *plain = g_new0 (double, 3 * some.n + 1);
  double *curved = plain + some.n, *y = curved + some.n;
  TsCursor cursor = { data->table };
  gsize n = 0;

  for (gsize i = 0; i < some.n; i++)
    {
      plain[n] = ts_cursor_get_number (ts_cursor_seek (&cursor, ts_row_set_get (some, i)), column);
      curved[n] = ts_feature_trace (feature, plain[n], FALSE);
      y[n] = read_target (data, &cursor, classes, log_target);
      n += isfinite (plain[n]) && isfinite (y[n]);
    }
  if (data->n_classes == 0)
    normalize (y, n);
  return explain (curved, y, n, data->n_classes) - explain (plain, y, n, data->n_classes);
}
