#include "table/infer/held-out.h"

#include "table/formats/registry.h"

#include <glib/gi18n.h>

/* The main table says more about a first row than a few rows under it can. */
static int
recognise_header (const char *const *fields, int width, gboolean sure, gpointer data)
{
  const TsTable *main_table = data;
  int n_columns = ts_table_count_columns (main_table);
  int alike = 0;

  if (!ts_table_has_header (main_table))
    return sure ? -1 : 0;
  for (int i = 0; i < MIN (width, n_columns); i++)
    alike += g_str_equal (fields[i], ts_table_get_column_name (main_table, i));
  return 2 * alike > n_columns ? 1 : -1;
}

/* The line and the remedy are dropped, as they would be taken for the main file's. */
void
ts_held_out_blame (GError **error, int index)
{
  g_autoptr (GError) cause = NULL;

  if (error == NULL || g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  cause = g_steal_pointer (error);
  /* Translators: %s is a sentence that says why. */
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               index == 0 ? _ ("The validation data cannot be used. %s")
                          : _ ("The test data cannot be used. %s"),
               cause->message);
}

/* A number such as 1,234 means what it does in the same column of the main table. */
static char *
copy_marks (const TsData *data, const TsTable *table)
{
  char *marks = g_new0 (char, ts_table_count_columns (table));

  for (int i = 0; i < ts_table_count_columns (table); i++)
    for (int k = 0; k < data->n_columns && marks[i] == 0; k++)
      if (data->columns[k].reading.decimal_mark != 0
          && g_str_equal (data->columns[k].name, ts_table_get_column_name (table, i)))
        marks[i] = data->columns[k].reading.decimal_mark;
  return marks;
}

static TsTable *
read_table (const TsData *data, int index, TsJob *job, GError **error)
{
  g_auto (TsDataOptions) options = { 0 };
  g_autoptr (TsReader) reader = NULL;
  g_autofree char *marks = NULL;
  TsTable *table = NULL;

  ts_data_options_copy (&options, &data->options);
  ts_data_options_leave_file (&options);
  ts_data_options_set_labels (&options, options.held_out_labels[index]);
  ts_data_options_expect (&options, data->n_columns - data->n_targets, data->columns[0].name, 0);
  reader = ts_reader_new (options.held_out[index], &options, FALSE, recognise_header, data->table,
                          job, error);
  if (reader != NULL)
    {
      marks = copy_marks (data, ts_table_builder_peek (reader->builder));
      reader->marks = marks;
      table = ts_reader_read (reader, error);
    }
  if (table == NULL)
    ts_held_out_blame (error, index);
  return table;
}

gboolean
ts_held_out_read (TsData *data, const TsData *before, TsJob *job, GError **error)
{
  TsTable *const *own = ts_table_get_declarations (data->table)->held_out;

  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (data->options.held_out[i] == NULL)
      data->held_out[i] = own[i] != NULL ? ts_table_ref (own[i]) : NULL;
    else if (before != NULL && before->held_out[i] != NULL
             && ts_data_options_read_alike (&before->options, &data->options)
             && before->options.held_out[i] == data->options.held_out[i])
      data->held_out[i] = ts_table_ref (before->held_out[i]);
    else if ((data->held_out[i] = read_table (data, i, job, error)) == NULL)
      return FALSE;
  return TRUE;
}
