#include "table/rows/list.h"

#include <math.h>

#define DIGITS 7
#define HIDDEN_DIGITS 3

TsRowList *
ts_row_list_new (TsTable *table, TsRowSet rows)
{
  TsRowList *list = g_atomic_rc_box_new0 (TsRowList);

  list->table = ts_table_ref (table);
  list->rows = rows;
  list->rows.rows = g_memdup2 (rows.rows, rows.n * sizeof *rows.rows);
  list->n_columns = ts_table_count_columns (table);
  list->readings = g_new0 (TsReading, list->n_columns);
  return list;
}

TsRowList *
ts_row_list_new_for_data (TsData *data)
{
  TsRowList *list =
      ts_row_list_new (data->table, (TsRowSet){ NULL, ts_table_count_rows (data->table) });

  list->data = ts_data_ref (data);
  for (int i = 0; i < data->n_columns; i++)
    list->readings[i] = data->columns[i].reading;
  return list;
}

static void
clear_list (TsRowList *list)
{
  for (int i = 0; i < list->n_added; i++)
    {
      g_free (list->added[i].name);
      g_free (list->added[i].values);
      g_strfreev (list->added[i].levels);
    }
  g_free (list->added);
  g_free (list->readings);
  g_free ((gpointer) list->rows.rows);
  g_clear_pointer (&list->data, ts_data_unref);
  ts_table_unref (list->table);
}

TS_DEFINE_COUNTED (TsRowList, ts_row_list, clear_list)

TsAddedColumn *
ts_row_list_add (TsRowList *list, const char *name, TsDisplayFunc display)
{
  list->added = g_renew (TsAddedColumn, list->added, list->n_added + 1);
  list->added[list->n_added] = (TsAddedColumn){ g_strdup (name), g_new (double, list->rows.n),
                                                .display = display, .digits = DIGITS };
  list->n_columns++;
  return &list->added[list->n_added++];
}

char *
ts_row_list_dup_heading (const TsRowList *list, int column)
{
  const char *name = ts_row_list_get_name (list, column);
  const char *translation = list->data != NULL && column >= list->n_added
                                ? list->data->columns[column - list->n_added].translation
                                : NULL;

  return translation != NULL ? g_strjoin (" ", translation, name, NULL) : g_strdup (name);
}

const char *
ts_row_list_get_name (const TsRowList *list, int column)
{
  return column < list->n_added ? list->added[column].name
                                : ts_table_get_column_name (list->table, column - list->n_added);
}

char *
ts_row_list_dup_text (const TsRowList *list, gsize entry, int column)
{
  const TsAddedColumn *added;

  if (column >= list->n_added)
    return ts_table_dup_text (list->table, ts_row_set_get (list->rows, entry),
                              column - list->n_added);
  added = &list->added[column];
  if (isnan (added->values[entry]))
    return g_strdup ("");
  if (added->levels != NULL)
    return g_strdup (added->levels[(int) added->values[entry]]);
  return added->display != NULL
             ? added->display (added->values[entry])
             : ts_display_number (added->values[entry], added->digits - HIDDEN_DIGITS);
}

double
ts_row_list_get_number (const TsRowList *list, gsize entry, int column)
{
  if (column < list->n_added)
    return list->added[column].levels == NULL ? list->added[column].values[entry] : (double) NAN;
  return ts_table_get_number (list->table, ts_row_set_get (list->rows, entry),
                              column - list->n_added);
}

gboolean
ts_row_list_is_missing (const TsRowList *list, gsize entry, int column)
{
  if (column < list->n_added)
    return isnan (list->added[column].values[entry]);
  return ts_table_is_missing (list->table, ts_row_set_get (list->rows, entry),
                              column - list->n_added);
}
