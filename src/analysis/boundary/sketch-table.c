#include "analysis/boundary/sketch-table.h"

#include "base/text.h"

#include <math.h>

/* Gives back any decimal number that a double can hold in full. */
#define DIGITS 15

static char *
format_cell (const TsReading *reading, double value)
{
  if (ts_reading_is_date (reading) && !isnan (value))
    return ts_reading_format (reading, value, DIGITS);
  return isnan (value) ? g_strdup ("") : ts_text_format_number (value, DIGITS);
}

static GStrv
copy_row (const TsData *data, gsize row)
{
  GStrv cells = g_new0 (char *, data->n_columns + 1);

  for (int column = 0; column < data->n_columns; column++)
    cells[column] = ts_column_type_has_values (data->columns[column].type)
                        ? format_cell (&data->columns[column].reading,
                                       ts_table_get_number (data->table, row, column))
                        : ts_table_dup_text (data->table, row, column);
  return cells;
}

static void
copy_rows (TsSketchTable *table, const TsDataset *dataset)
{
  for (gsize row = 0; row < ts_table_count_rows (dataset->table); row++)
    g_ptr_array_add (table->rows, copy_row (dataset->data, row));

  /* One class may have been spelled in several ways. */
  for (gsize row = 0; dataset->labels != NULL && row < dataset->n_rows; row++)
    {
      GStrv cells;

      if (ts_dataset_get_source (dataset, row) != dataset)
        continue;
      cells = g_ptr_array_index (table->rows, dataset->table_rows[row]);
      g_free (cells[table->target]);
      cells[table->target] = g_strdup (dataset->encoder->classes[dataset->labels[row]]);
    }
  for (gsize row = table->rows->len; row-- > 0;)
    if (ts_data_is_left_out (dataset->data, row))
      g_ptr_array_remove_index (table->rows, row);
}

static gboolean
belongs_under (const TsColumn *column, TsDataOption option)
{
  switch (option)
    {
    case TS_DATA_OPTION_TARGET:
      return column->role == TS_ROLE_TARGET;
    case TS_DATA_OPTION_IGNORE:
      return column->role == TS_ROLE_IGNORED;
    case TS_DATA_OPTION_USE:
      return column->role == TS_ROLE_INPUT;
    case TS_DATA_OPTION_NUMERIC:
      return column->role == TS_ROLE_INPUT && column->type == TS_COLUMN_NUMERIC;
    case TS_DATA_OPTION_CATEGORICAL:
      return column->role == TS_ROLE_INPUT && column->type == TS_COLUMN_CATEGORICAL;
    case TS_DATA_OPTION_DATE:
      return column->role == TS_ROLE_INPUT && column->type == TS_COLUMN_DATE;
    default:
      return FALSE;
    }
}

static void
pin_columns (TsDataOptions *options, const TsData *data)
{
  g_autofree int *columns = g_new (int, data->n_columns);

  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    {
      int n = 0;

      for (int column = 0; column < data->n_columns; column++)
        if (belongs_under (&data->columns[column], option))
          columns[n++] = column;
      if (n > 0)
        options->values[option] = ts_table_name_columns (data->table, columns, n);
    }
}

static void
copy_dataset (TsSketchTable *table, const TsDataset *dataset)
{
  const TsData *data = dataset->data;

  table->n_columns = data->n_columns;
  table->target = dataset->encoder->targets[0].position;
  table->names = g_new0 (char *, data->n_columns + 1);
  for (int column = 0; column < data->n_columns; column++)
    table->names[column] = g_strdup (data->columns[column].name);
  pin_columns (&table->options, data);
  table->options.values[TS_DATA_OPTION_MISSING] =
      g_strdup (data->options.values[TS_DATA_OPTION_MISSING]);
  copy_rows (table, dataset);
}

void
ts_sketch_table_init (TsSketchTable *table, const TsDataset *dataset)
{
  gboolean regress = dataset != NULL && dataset->encoder->task == TS_TASK_REGRESS;
  char **options = table->options.values;

  *table = (TsSketchTable){ .rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev) };
  if (dataset != NULL)
    copy_dataset (table, dataset);
  else
    {
      table->names = g_strsplit ("x1 x2 class", " ", -1);
      table->n_columns = 3;
      table->target = 2;
    }

  options[TS_DATA_OPTION_TASK] = g_strdup (regress ? "regress" : "classify");
  options[TS_DATA_OPTION_HEADER] = g_strdup ("yes");
  options[TS_DATA_OPTION_SEPARATOR] = g_strdup ("comma");
  options[TS_DATA_OPTION_DECIMAL] = g_strdup ("point");
}

void
ts_sketch_table_clear (TsSketchTable *table)
{
  g_strfreev (table->names);
  ts_data_options_clear (&table->options);
  g_ptr_array_unref (table->rows);
}

static int
find_column (const TsBoundary *canvas, int axis)
{
  if (canvas->plane == NULL)
    return axis;
  return canvas->plane->dataset->encoder->inputs[canvas->axes[axis].input].position;
}

static char *
format_input (const TsInput *input, double value)
{
  if (ts_column_type_has_values (input->type))
    return format_cell (&input->reading, value);
  return g_strdup (value >= 0 ? input->levels[(int) value] : "");
}

GStrv
ts_sketch_table_add_row (TsSketchTable *table, const TsBoundary *canvas, TsSpot spot,
                         const char *answer)
{
  GStrv cells = g_new0 (char *, table->n_columns + 1);

  cells[table->target] = g_strdup (answer);
  cells[find_column (canvas, 0)] = ts_plane_axis_format (&canvas->axes[0], spot.x);
  if (!ts_boundary_has_one_input (canvas))
    cells[find_column (canvas, 1)] = ts_plane_axis_format (&canvas->axes[1], spot.y);
  if (canvas->plane != NULL)
    {
      const TsEncoder *encoder = canvas->plane->dataset->encoder;

      for (int i = 0; i < encoder->n_inputs; i++)
        if (cells[encoder->inputs[i].position] == NULL)
          cells[encoder->inputs[i].position] =
              format_input (&encoder->inputs[i], canvas->plane->record[i]);
    }

  for (int column = 0; column < table->n_columns; column++)
    if (cells[column] == NULL)
      cells[column] = g_strdup ("");
  g_ptr_array_add (table->rows, cells);
  return cells;
}

float
ts_sketch_table_locate (GStrv row, const TsBoundary *canvas, int axis)
{
  const char *cell = row[find_column (canvas, axis)];
  const TsInput *input = canvas->plane != NULL
                             ? &canvas->plane->dataset->encoder->inputs[canvas->axes[axis].input]
                             : NULL;
  double value = g_ascii_strtod (cell, NULL);

  if (input != NULL && *cell == '\0')
    value = input->typical;
  else if (input != NULL && input->type == TS_COLUMN_DATE)
    value = ts_reading_parse (&input->reading, cell);
  return ts_range_get_fraction (&canvas->axes[axis].range, value);
}

/* Only we read this text, so cells stay exactly as they are: no guard against spreadsheets. */
static void
write_row (GString *out, GStrv cells)
{
  for (int i = 0; cells[i] != NULL; i++)
    {
      g_autoptr (GString) cell = g_string_new (cells[i]);

      g_string_replace (cell, "\"", "\"\"", 0);
      g_string_append_c (out, '"');
      g_string_append (out, cell->str);
      g_string_append (out, cells[i + 1] != NULL ? "\"," : "\"\n");
    }
}

GBytes *
ts_sketch_table_write (const TsSketchTable *table, const GPtrArray *rows)
{
  GString *out = g_string_new (NULL);

  write_row (out, table->names);
  for (guint i = 0; i < rows->len; i++)
    write_row (out, g_ptr_array_index (rows, i));
  return g_string_free_to_bytes (out);
}
