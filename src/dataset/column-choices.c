#include "dataset/column-choices.h"

#include "dataset/dataset.h"

static GArray *
find_listed (const TsData *data, const TsDataOptions *options, TsDataOption option)
{
  const char *value = options->values[option];

  return ts_table_find_columns (data->table, value != NULL ? value : "", NULL);
}

static guint
find_position (const GArray *columns, int column)
{
  guint position = 0;

  while (position < columns->len && g_array_index (columns, int, position) != column)
    position++;
  return position;
}

static void
set_columns (const TsData *data, TsDataOptions *options, TsDataOption option, const int *columns,
             int n)
{
  g_autofree char *value = ts_table_name_columns (data->table, columns, n);

  ts_data_options_set (options, option, value, NULL);
}

static void
set_listed (const TsData *data, TsDataOptions *options, TsDataOption option, int column,
            gboolean listed)
{
  g_autoptr (GArray) columns = find_listed (data, options, option);
  guint position = find_position (columns, column);

  if (listed == (position < columns->len))
    return;
  if (listed)
    g_array_append_val (columns, column);
  else
    g_array_remove_index (columns, position);
  set_columns (data, options, option, (const int *) columns->data, columns->len);
}

void
ts_column_choose_role (const TsData *data, int column, TsColumnRole role, TsDataOptions *options)
{
  gboolean is_useless = data->columns[column].ignored_by_default;
  gboolean has_type = ts_column_has_chosen_type (data, column);

  ts_data_options_copy (options, &data->options);
  if (role == TS_ROLE_TARGET || data->columns[column].role == TS_ROLE_TARGET)
    ts_data_options_set (options, TS_DATA_OPTION_TASK, NULL, NULL);
  if (role == TS_ROLE_TARGET)
    ts_data_options_set (options, TS_DATA_OPTION_TARGET, NULL, NULL);
  set_listed (data, options, TS_DATA_OPTION_TARGET, column, role == TS_ROLE_TARGET);
  set_listed (data, options, TS_DATA_OPTION_USE, column, role == TS_ROLE_INPUT && is_useless);
  set_listed (
      data, options, TS_DATA_OPTION_IGNORE, column,
      role == TS_ROLE_IGNORED
          && (!is_useless || has_type || ts_dataset_estimate_features (data, 1, FALSE) <= 1));
}

void
ts_column_add_target (const TsData *data, int column, TsDataOptions *options)
{
  g_autofree int *targets = g_new (int, data->n_columns);
  int n = 0;

  for (int i = 0; i < data->n_columns; i++)
    if (i == column || data->columns[i].role == TS_ROLE_TARGET)
      targets[n++] = i;
  ts_column_choose_role (data, column, TS_ROLE_TARGET, options);
  set_columns (data, options, TS_DATA_OPTION_TARGET, targets, n);
}

void
ts_column_choose_type (const TsData *data, int column, TsColumnType type, TsDataOptions *options)
{
  ts_data_options_copy (options, &data->options);
  if (data->columns[column].role == TS_ROLE_TARGET)
    ts_data_options_set (options, TS_DATA_OPTION_TASK, NULL, NULL);
  set_listed (data, options, TS_DATA_OPTION_NUMERIC, column, type == TS_COLUMN_NUMERIC);
  set_listed (data, options, TS_DATA_OPTION_CATEGORICAL, column, type == TS_COLUMN_CATEGORICAL);
  set_listed (data, options, TS_DATA_OPTION_DATE, column, type == TS_COLUMN_DATE);
  if (type == TS_COLUMN_DATE)
    set_listed (data, options, TS_DATA_OPTION_LITERAL, column, FALSE);
}

void
ts_column_choose_literal (const TsData *data, int column, gboolean literal, TsDataOptions *options)
{
  ts_data_options_copy (options, &data->options);
  set_listed (data, options, TS_DATA_OPTION_LITERAL, column, literal);
  if (literal)
    set_listed (data, options, TS_DATA_OPTION_DATE, column, FALSE);
}

static gboolean
is_listed (const TsData *data, TsDataOption option, int column)
{
  g_autoptr (GArray) columns = find_listed (data, &data->options, option);

  return find_position (columns, column) < columns->len;
}

gboolean
ts_column_is_literal (const TsData *data, int column)
{
  return is_listed (data, TS_DATA_OPTION_LITERAL, column);
}

gboolean
ts_column_has_chosen_type (const TsData *data, int column)
{
  return is_listed (data, TS_DATA_OPTION_NUMERIC, column)
         || is_listed (data, TS_DATA_OPTION_CATEGORICAL, column)
         || is_listed (data, TS_DATA_OPTION_DATE, column);
}

gboolean
ts_column_forget_choices (TsDataOptions *options)
{
  gboolean any = FALSE;

  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (!ts_data_option_get_spec (option)->reads && !ts_data_option_names_file (option)
        && options->values[option] != NULL)
      any = ts_data_options_set (options, option, NULL, NULL);
  return any;
}
