#include "table/infer/load.h"

#include "base/error.h"
#include "base/parallel.h"
#include "table/formats/registry.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>

/* Below this many cells a thread costs more than it saves. */
#define CELLS_PER_TASK 50000

static gboolean
find_named_columns (TsDecisions *decisions, GError **error)
{
  for (TsDataOption option = TS_DATA_OPTION_TARGET; option <= TS_DATA_OPTION_NUMERIC; option++)
    {
      const char *value = decisions->data->options.values[option];
      g_autoptr (GArray) columns = NULL;

      if (value == NULL)
        continue;
      if ((columns = ts_table_find_columns (decisions->data->table, value, error)) == NULL)
        return FALSE;
      for (guint i = 0; i < columns->len; i++)
        decisions->named[g_array_index (columns, int, i)] |= 1 << option;
      if (option == TS_DATA_OPTION_TARGET)
        g_array_append_vals (decisions->targets, columns->data, columns->len);
    }
  return TRUE;
}

static gsize
count_tasks (const TsData *data)
{
  return MIN ((gsize) data->n_columns,
              1 + ts_table_count_rows (data->table) * data->n_columns / CELLS_PER_TASK);
}

static void
decide_types (gsize task, gpointer data)
{
  const TsDecisions *decisions = data;
  gsize n_columns = decisions->data->n_columns;
  gsize n_tasks = count_tasks (decisions->data);

  for (gsize i = task * n_columns / n_tasks; i < (task + 1) * n_columns / n_tasks; i++)
    ts_decide_type (decisions, i);
}

static gboolean
decide (TsData *data, TsJob *job, GError **error)
{
  g_autofree guint *named = g_new0 (guint, data->n_columns);
  g_autoptr (GArray) targets = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (TsWarnings) found = ts_warnings_new ();
  g_autoptr (GPtrArray) similar = g_ptr_array_new_with_free_func (g_free);
  g_autofree TsCensus *censuses = ts_survey_table (data->table, job, error);
  TsDecisions decisions = { data, censuses, named, similar, targets, found };

  g_ptr_array_set_size (similar, data->n_columns);
  if (censuses == NULL || !find_named_columns (&decisions, error)
      || !ts_parallel_run (count_tasks (data), decide_types, &decisions, job, 0.95, 1, error)
      || !ts_decide_roles (&decisions, error) || !ts_decide_task (&decisions, error))
    return FALSE;
  ts_decide_warnings (&decisions);
  data->warnings = g_steal_pointer (&found);
  return TRUE;
}

TsData *
ts_data_new (TsSource *source, const TsDataOptions *options, TsTable *table, TsJob *job,
             GError **error)
{
  g_autoptr (TsData) data = g_atomic_rc_box_new0 (TsData);

  data->source = ts_source_ref (source);
  data->table = ts_table_ref (table);
  ts_data_options_copy (&data->options, options);
  data->n_columns = ts_table_count_columns (table);
  data->columns = g_new0 (TsColumn, data->n_columns);
  data->classes = g_new0 (char *, 1);
  for (int i = 0; i < data->n_columns; i++)
    data->columns[i].name = ts_table_get_column_name (table, i);
  if (ts_table_count_rows (table) == 0)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_HEADER, TS_REMEDY ("header", "no"), "%s",
                    _ ("There is a header but no rows below it. If that line is data, say "
                       "that there is no header."));
      return NULL;
    }
  return decide (data, job, error) ? g_steal_pointer (&data) : NULL;
}

TsData *
ts_data_load (TsSource *source, const TsDataOptions *options, TsJob *job, GError **error)
{
  g_autoptr (TsTable) table = ts_table_read (source, options, job, error);

  return table != NULL ? ts_data_new (source, options, table, job, error) : NULL;
}

TsData *
ts_data_reload (TsData *data, const TsDataOptions *options, TsJob *job, GError **error)
{
  if (!ts_data_options_read_alike (&data->options, options))
    return ts_data_load (data->source, options, job, error);
  return ts_data_new (data->source, options, data->table, job, error);
}
