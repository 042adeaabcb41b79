#include "analysis/evaluate/cell-rows.h"

#include "dataset/binding.h"

#include <glib/gi18n.h>

TsRowList *
ts_dataset_list_table (const TsDataset *dataset, TsRowSet rows)
{
  TsRowList *list = ts_row_list_new (dataset->table, rows);

  for (int i = 0; i < list->n_columns; i++)
    list->readings[i] =
        dataset->data != NULL ? dataset->data->columns[i].reading : dataset->binding->readings[i];
  return list;
}

TsRowList *
ts_dataset_list_rows (const TsDataset *dataset, TsRowSet rows)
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
        && evaluation->verdicts[row - span.first].predicted == predicted)
      rows[n++] = row;
  list = ts_dataset_list_rows (evaluation->dataset, (TsRowSet){ rows, n });
  confidence = ts_row_list_add (list, _ ("Confidence"), ts_display_percent);
  for (gsize i = 0; i < n; i++)
    confidence->values[i] = (double) evaluation->verdicts[rows[i] - span.first].confidence;
  return list;
}
