#include "table/rows/write.h"

#include "base/output.h"
#include "base/text.h"

#include <math.h>

#define FLUSH_BYTES (1 << 16)

static void
clear_column (gpointer column)
{
  g_free (((TsWrittenColumn *) column)->name);
}

GArray *
ts_written_columns_new (void)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (TsWrittenColumn));

  g_array_set_clear_func (columns, clear_column);
  return columns;
}

static void
append_cell (GString *out, const TsRowList *list, gsize entry, int column)
{
  g_autofree char *text = NULL;

  if (column == TS_ROW_NUMBER)
    g_string_append_printf (out, "%zu", ts_row_set_get (list->rows, entry) + 1);
  else if (column < list->n_added && !isnan (ts_row_list_get_number (list, entry, column)))
    ts_text_append_number (out, list->added[column].values[entry], list->added[column].digits);
  else
    {
      text = ts_row_list_dup_text (list, entry, column);
      ts_text_append_csv_cell (out, text, TRUE);
    }
}

gboolean
ts_row_list_save (const TsRowList *list, TsRowSet entries, const GArray *columns, const char *path,
                  TsJob *job, GError **error)
{
  g_autoptr (TsOutput) output = ts_output_open (path, error);
  g_autoptr (GString) text = g_string_new (NULL);

  if (output == NULL)
    return FALSE;
  for (gsize line = 0; line <= entries.n; line++)
    {
      for (guint i = 0; i < columns->len; i++)
        {
          const TsWrittenColumn *column = &g_array_index (columns, TsWrittenColumn, i);

          if (line == 0)
            ts_text_append_csv_cell (text, column->name, TRUE);
          else
            append_cell (text, list, ts_row_set_get (entries, line - 1), column->column);
          g_string_append_c (text, i + 1 < columns->len ? ',' : '\n');
        }
      if (text->len < FLUSH_BYTES && line < entries.n)
        continue;
      if (!ts_job_report (job, (double) line / MAX (entries.n, 1), error)
          || !ts_output_write (output, text->str, text->len, error))
        return FALSE;
      g_string_truncate (text, 0);
    }
  return ts_output_commit (output, error);
}
