#include "table/infer/histogram.h"

#include "table/levels.h"

#include <math.h>

#define SAMPLED_ROWS 4000
#define MOST_LEVELS 1000

struct _TsHistograms
{
  TsData *data;
  TsRowSet rows;
  guint32 *storage;
  TsLevels *classes; /* NULL if there are no groups */
  int *groups;       /* of each sampled row */
  TsHistogram **columns;
};

TsHistograms *
ts_histograms_new (TsData *data)
{
  TsHistograms *histograms = g_new0 (TsHistograms, 1);

  histograms->data = ts_data_ref (data);
  histograms->rows = ts_row_set_sample (data->kept, SAMPLED_ROWS, &histograms->storage);
  histograms->columns = g_new0 (TsHistogram *, data->n_columns);
  histograms->groups = g_new0 (int, histograms->rows.n);
  if (data->n_classes > 0 && data->n_classes <= TS_HISTOGRAM_GROUPS)
    histograms->classes = ts_levels_new_from_names ((const char *const *) data->classes, FALSE);
  for (gsize i = 0; i < histograms->rows.n && histograms->classes != NULL; i++)
    histograms->groups[i] =
        ts_histograms_get_class (histograms, ts_row_set_get (histograms->rows, i));
  return histograms;
}

static void
free_histogram (TsHistogram *histogram)
{
  for (int i = 0; i < histogram->n_bars; i++)
    g_free (histogram->labels[i]);
  g_free (histogram);
}

void
ts_histograms_free (TsHistograms *histograms)
{
  for (int i = 0; i < histograms->data->n_columns; i++)
    g_clear_pointer (&histograms->columns[i], free_histogram);
  g_clear_pointer (&histograms->classes, ts_levels_free);
  g_free (histograms->columns);
  g_free (histograms->groups);
  g_free (histograms->storage);
  ts_data_unref (histograms->data);
  g_free (histograms);
}

int
ts_histograms_get_class (const TsHistograms *histograms, gsize row)
{
  TsCursor cursor = { histograms->data->table };

  return histograms->classes != NULL ? ts_levels_find_cell (
             histograms->classes, ts_cursor_seek (&cursor, row), histograms->data->targets[0], NULL)
                                     : -1;
}

static void
count (TsHistogram *histogram, int bar, int group)
{
  guint total = 0;

  if (bar < 0 || bar >= histogram->n_bars || group < 0)
    return;
  histogram->counts[bar][group]++;
  for (int i = 0; i < histogram->n_groups; i++)
    total += histogram->counts[bar][i];
  histogram->highest = MAX (histogram->highest, total);
}

/* Whole numbers get bars that each span equally many of them. */
static double
choose_bar_width (const TsColumn *column, int *n_bars)
{
  double range = column->max - column->min;
  double width = column->is_whole && column->type == TS_COLUMN_NUMERIC
                     ? ceil ((range + 1) / TS_HISTOGRAM_BARS)
                     : range / TS_HISTOGRAM_BARS;

  *n_bars = range == 0 ? 1 : MIN (floor (range / width) + 1, TS_HISTOGRAM_BARS);
  return range == 0 ? 1 : width;
}

/* Across more than a week, the hour says little and takes much room. */
static char *
label_value (const TsColumn *column, double value)
{
  TsReading reading = column->reading;

  if (reading.has_dates && column->max - column->min > 7 * TS_SECONDS_PER_DAY)
    reading.has_times = FALSE;
  return ts_reading_format (&reading, value, 6);
}

static void
count_numbers (TsHistogram *histogram, const TsHistograms *histograms, int index)
{
  const TsColumn *column = &histograms->data->columns[index];
  const TsTable *table = histograms->data->table;
  double width = choose_bar_width (column, &histogram->n_bars);
  TsCursor cursor = { table };

  for (gsize i = 0; i < histograms->rows.n; i++)
    {
      double value = ts_cursor_get_number (
          ts_cursor_seek (&cursor, ts_row_set_get (histograms->rows, i)), index);

      if (!isnan (value))
        count (histogram, MIN ((value - column->min) / width, histogram->n_bars - 1),
               histograms->groups[i]);
    }
  histogram->labels[0] = label_value (column, column->min);
  if (histogram->n_bars > 1)
    histogram->labels[histogram->n_bars - 1] = label_value (column, column->max);
}

static void
count_levels (TsHistogram *histogram, const TsHistograms *histograms, int index)
{
  const TsTable *table = histograms->data->table;
  g_autoptr (TsLevels) levels =
      ts_levels_collect (table, index, histograms->rows, MOST_LEVELS, FALSE);
  TsCursor cursor = { table };

  ts_levels_sort (levels, TS_HISTOGRAM_BARS);
  histogram->categorical = TRUE;
  histogram->n_bars = MIN (levels->levels->len, TS_HISTOGRAM_BARS);
  for (int i = 0; i < histogram->n_bars; i++)
    histogram->labels[i] = g_strdup (ts_levels_get (levels, i)->name);
  for (gsize i = 0; i < histograms->rows.n; i++)
    {
      ts_cursor_seek (&cursor, ts_row_set_get (histograms->rows, i));
      count (histogram, ts_levels_find_cell (levels, &cursor, index, NULL), histograms->groups[i]);
    }
}

const TsHistogram *
ts_histograms_get (TsHistograms *histograms, int column)
{
  const TsColumn *facts = &histograms->data->columns[column];
  TsHistogram *histogram = histograms->columns[column];

  if (histogram != NULL)
    return histogram;
  histogram = histograms->columns[column] = g_new0 (TsHistogram, 1);
  histogram->n_groups = histograms->classes != NULL ? histograms->data->n_classes : 1;
  histogram->groups = (const char *const *) histograms->data->classes;
  if (facts->type == TS_COLUMN_CATEGORICAL)
    count_levels (histogram, histograms, column);
  else if (ts_column_type_has_values (facts->type) && facts->has_numbers)
    count_numbers (histogram, histograms, column);
  return histogram;
}
