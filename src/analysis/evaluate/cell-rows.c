#include "analysis/evaluate/cell-rows.h"

#include "base/display.h"
#include "base/text-rows.h"

#include <glib/gi18n.h>

#define MAX_ROWS 1000
#define MAX_COLUMNS 16

static int
count_columns (const TsTable *table)
{
  return MIN (ts_table_count_columns (table), MAX_COLUMNS);
}

static GStrv
name_columns (const TsTable *table)
{
  GStrv cells = g_new0 (char *, count_columns (table) + 3);

  cells[0] = g_strdup (_ ("Row"));
  cells[1] = g_strdup (_ ("Confidence"));
  for (int i = 0; i < count_columns (table); i++)
    cells[i + 2] = g_strdup (ts_table_get_column_name (table, i));
  return cells;
}

static GStrv
read_row (const TsTable *table, gsize row, double confidence)
{
  GStrv cells = g_new0 (char *, count_columns (table) + 3);

  cells[0] = g_strdup_printf ("%zu", row + 1);
  cells[1] = ts_display_percent (confidence);
  for (int i = 0; i < count_columns (table); i++)
    cells[i + 2] = g_strdelimit (ts_table_dup_text (table, row, i), "\r\n", ' ');
  return cells;
}

static const TsTable *
get_table (const TsEvaluation *evaluation)
{
  const TsDataset *dataset = evaluation->dataset;

  return ts_dataset_get_source (dataset, dataset->parts[evaluation->part].first)->table;
}

GPtrArray *
ts_cell_rows_tabulate (const TsEvaluation *evaluation, int actual, int predicted)
{
  const TsDataset *dataset = evaluation->dataset;
  TsSpan span = dataset->parts[evaluation->part];
  GPtrArray *rows = ts_text_rows_new ();

  g_ptr_array_add (rows, name_columns (get_table (evaluation)));
  for (gsize row = span.first; row < span.first + span.n && rows->len <= MAX_ROWS; row++)
    {
      TsVerdict verdict = evaluation->verdicts[row - span.first];

      if (dataset->labels[row] == actual && verdict.predicted == predicted)
        g_ptr_array_add (
            rows, read_row (get_table (evaluation), dataset->table_rows[row], verdict.confidence));
    }
  return rows;
}

char *
ts_cell_rows_describe (const TsEvaluation *evaluation, int actual, int predicted)
{
  const TsScore *score = evaluation->scores[evaluation->part];
  gsize n_rows = score->confusion[actual * score->n_classes + predicted];
  int n_columns = ts_table_count_columns (get_table (evaluation));
  GString *text = g_string_new (ts_part_get_label (evaluation->part));

  g_string_append (text, " · ");
  if (n_rows > MAX_ROWS)
    g_string_append_printf (text, _ ("The first %d of %'zu rows"), MAX_ROWS, n_rows);
  else
    g_string_append_printf (text, ngettext ("%'zu row", "%'zu rows", n_rows), n_rows);

  if (n_columns > MAX_COLUMNS)
    g_string_append_printf (g_string_append (text, " · "), _ ("The first %d of %d columns"),
                            MAX_COLUMNS, n_columns);
  return g_string_free (text, FALSE);
}
