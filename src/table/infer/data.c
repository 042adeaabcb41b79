#include "table/infer/data.h"

#include <glib/gi18n.h>

static void
clear_data (TsData *data)
{
  for (int i = 0; i < data->n_columns; i++)
    {
      g_free (data->columns[i].type_reason);
      g_free (data->columns[i].role_reason);
    }
  g_free (data->columns);
  g_free (data->left_out);
  g_free ((gpointer) data->kept.rows);
  g_free (data->targets);
  g_free (data->class_rows);
  g_strfreev (data->classes);
  ts_warnings_free (data->warnings);
  ts_data_options_clear (&data->options);
  ts_table_unref (data->table);
  ts_source_unref (data->source);
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    g_clear_pointer (&data->held_out[i], ts_table_unref);
}

TS_DEFINE_COUNTED (TsData, ts_data, clear_data)

char *
ts_data_describe_task (const TsData *data)
{
  if (data->task == TS_TASK_CLASSIFY)
    return g_strdup_printf (
        ngettext ("Classification, %d class", "Classification, %d classes", data->n_classes),
        data->n_classes);
  if (data->task == TS_TASK_MULTILABEL)
    return g_strdup_printf (
        ngettext ("Classification, %d label", "Classification, %d labels", data->n_targets),
        data->n_targets);
  return g_strdup (_ ("Regression"));
}

const char *
ts_task_get_name (TsTask task)
{
  return (const char *[]){ "classify", "multilabel", "regress" }[task];
}

const char *
ts_column_type_get_name (TsColumnType type)
{
  return (const char *[]){ "numeric", "categorical", "text", "date" }[type];
}

const char *
ts_column_role_get_name (TsColumnRole role)
{
  return (const char *[]){ "input", "target", "ignored" }[role];
}

const char *
ts_column_type_get_label (TsColumnType type)
{
  return (const char *[]){ _ ("Numeric"), _ ("Categorical"), _ ("Text"), _ ("Date or Time") }[type];
}

const char *
ts_column_role_get_label (TsColumnRole role)
{
  return (const char *[]){ _ ("Input"), _ ("Target"), _ ("Ignored") }[role];
}
