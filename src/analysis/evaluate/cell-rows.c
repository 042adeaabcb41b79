#include "analysis/evaluate/cell-rows.h"

#include "dataset/binding.h"

#include <glib/gi18n.h>
#include <math.h>

TsRowList *
ts_dataset_list_table (const TsDataset *dataset, TsRowSet rows)
{
  TsRowList *list = ts_row_list_new (dataset->table, rows);

  for (int i = 0; i < list->n_columns; i++)
    list->readings[i] =
        dataset->data != NULL ? dataset->data->columns[i].reading : dataset->binding->readings[i];
  return list;
}

/* @rows count the dataset's rows, and all lie in one part. */
static TsRowList *
list_rows (const TsDataset *dataset, TsRowSet rows)
{
  const TsDataset *source =
      rows.n > 0 ? ts_dataset_get_source (dataset, ts_row_set_get (rows, 0)) : dataset;
  g_autofree guint32 *table_rows = g_new (guint32, rows.n);

  for (gsize i = 0; i < rows.n; i++)
    table_rows[i] = dataset->table_rows[ts_row_set_get (rows, i)];
  return ts_dataset_list_table (source, (TsRowSet){ table_rows, rows.n });
}

TsRowList *
ts_cell_rows_list (const TsEvaluation *evaluation, int actual, int predicted)
{
  TsSpan span = evaluation->dataset->parts[evaluation->part];
  g_autofree guint32 *rows = g_new0 (guint32, span.n);
  TsAddedColumn *confidence;
  TsRowList *list;
  gsize n = 0;

  for (gsize row = span.first; row < span.first + span.n; row++)
    if (evaluation->dataset->labels[row] == actual
        && ts_evaluation_get_verdict (evaluation, row - span.first).predicted == predicted)
      rows[n++] = row;
  list = list_rows (evaluation->dataset, (TsRowSet){ rows, n });
  confidence = ts_row_list_add (list, _ ("Confidence"), ts_display_percent);
  for (gsize i = 0; i < n; i++)
    confidence->values[i] =
        (double) ts_evaluation_get_verdict (evaluation, rows[i] - span.first).confidence;
  return list;
}

static char *
display_signed_percent (double fraction)
{
  g_autofree char *number = ts_display_fixed (100 * fraction, 1);

  return g_strconcat (number, isnan (fraction) ? "" : "%", NULL);
}

TsRowList *
ts_predicted_rows_list (const TsEvaluation *evaluation, int target, const TsPredictedRow *rows,
                        gsize n_rows)
{
  const TsErrorProfile *profile = evaluation->profiles[target];
  g_autofree guint32 *indexes = g_new0 (guint32, n_rows);
  double *actual, *predicted, *error, *relative = NULL, *low = NULL, *high = NULL;
  TsRowList *list;

  for (gsize i = 0; i < n_rows; i++)
    indexes[i] = rows[i].row;
  list = list_rows (evaluation->dataset, (TsRowSet){ indexes, n_rows });

  actual = ts_row_list_add (list, _ ("Actual"), ts_display_amount)->values;
  predicted = ts_row_list_add (list, _ ("Predicted"), ts_display_amount)->values;
  error = ts_row_list_add (list, C_ ("actual less predicted", "Off By"), ts_display_amount)->values;
  if (!isnan (profile->median_relative))
    relative = ts_row_list_add (list, C_ ("error as a share of the actual value", "Percent"),
                                display_signed_percent)
                   ->values;
  if (profile->share > 0)
    {
      low = ts_row_list_add (list, C_ ("end of an interval", "Low"), ts_display_amount)->values;
      high = ts_row_list_add (list, C_ ("end of an interval", "High"), ts_display_amount)->values;
    }

  for (gsize i = 0; i < n_rows; i++)
    {
      actual[i] = rows[i].actual;
      predicted[i] = rows[i].predicted;
      error[i] = actual[i] - predicted[i];
      if (relative != NULL)
        relative[i] = actual[i] > 0 ? error[i] / actual[i] : NAN;
      if (low != NULL)
        {
          low[i] = rows[i].interval.low;
          high[i] = rows[i].interval.high;
        }
    }
  return list;
}
