/* thetascope-cli inspect: how a table is read, and why. */

#include "analysis/evaluate/facts.h"
#include "analysis/verdict/data-findings.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/session.h"
#include "dataset/held-out-text.h"
#include "table/formats/csv/separator.h"
#include "table/infer/load.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHOWN_DIGITS 6
#define SHOWN_CLASSES 20

static json_t *
codes_to_json (const TsColumn *column)
{
  json_t *codes = json_array ();

  for (int i = 0; i < column->reading.n_codes; i++)
    json_array_append_new (codes, json_pack ("{sf sI}", "value", column->reading.codes[i], "rows",
                                             (json_int_t) column->code_rows[i]));
  return codes;
}

static json_t *
column_to_json (const TsColumn *column)
{
  json_t *json = json_pack (
      "{ss ss ss sI ss ss}", "name", column->name, "type", ts_column_type_get_name (column->type),
      "role", ts_column_role_get_name (column->role), "missing", (json_int_t) column->missing,
      "type_reason", column->type_reason, "role_reason", column->role_reason);

  if (column->type == TS_COLUMN_CATEGORICAL)
    json_object_set_new (json, "levels", json_integer (column->n_levels));
  if (column->role == TS_ROLE_TARGET)
    json_object_set_new (json, "guess", json_boolean (column->is_guess));
  if (column->reading.unit[0] != '\0')
    json_object_set_new (json, "unit", json_string (column->reading.unit));
  if (column->reading.n_codes > 0)
    json_object_set_new (json, "missing_codes", codes_to_json (column));
  if (column->type == TS_COLUMN_DATE && column->has_numbers)
    {
      g_autofree char *first = ts_reading_format (&column->reading, column->min, SHOWN_DIGITS);
      g_autofree char *last = ts_reading_format (&column->reading, column->max, SHOWN_DIGITS);

      json_object_update_new (json, json_pack ("{ss ss ss*}", "first", first, "last", last, "order",
                                               ts_date_order_get_name (column->reading.order)));
    }
  if (column->type == TS_COLUMN_NUMERIC)
    {
      json_object_set_new (json, "min", ts_json_number (column->min));
      json_object_set_new (json, "max", ts_json_number (column->max));
      json_object_set_new (json, "mean", ts_json_number (column->mean));
    }
  return json;
}

static json_t *
contents_to_json (const TsData *data)
{
  static const char *const parts[TS_N_HELD_OUT] = { "validation_rows", "test_rows" };
  const TsDeclarations *file = ts_table_get_declarations (data->table);
  json_t *json = json_pack ("{ss ss*}", "format", file->format != NULL ? file->format : "text",
                            "labels", file->labels != NULL ? file->labels->title : NULL);

  if (file->tables != NULL)
    json_object_update_new (json, json_pack ("{so ss}", "tables",
                                             ts_json_strings ((const char *const *) file->tables),
                                             "table", file->tables[file->chosen]));
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (data->held_out[i] != NULL)
      json_object_set_new (json, parts[i],
                           json_integer ((json_int_t) ts_table_count_rows (data->held_out[i])));
  if (file->picture.width > 0)
    json_object_set_new (json, "picture",
                         json_pack ("{si si si}", "width", file->picture.width, "height",
                                    file->picture.height, "channels", file->picture.channels));
  return json;
}

static gsize
count_left_out (const TsData *data)
{
  return ts_table_count_rows (data->table) - data->kept.n;
}

static void
print_json (const TsData *data, const TsSplit *split, const GPtrArray *findings)
{
  json_t *columns = json_array ();
  g_autoptr (json_t) json =
      json_pack ("{sI ss so so so}", "rows", (json_int_t) ts_table_count_rows (data->table), "task",
                 ts_task_get_name (data->task), "classes",
                 ts_json_strings ((const char *const *) data->classes), "warnings",
                 ts_print_warnings_to_json (data->warnings), "columns", columns);

  json_object_set_new (json, "left_out", json_integer ((json_int_t) count_left_out (data)));
  json_object_set_new (json, "split", ts_held_out_to_json (data, split));
  json_object_set_new (json, "findings", ts_findings_to_json (findings));
  json_object_update_new (json, contents_to_json (data));
  json_object_set_new (json, "task_reason", json_string (data->task_reason));
  for (int i = 0; i < data->n_columns; i++)
    json_array_append_new (columns, column_to_json (&data->columns[i]));
  ts_print_json (json);
}

static char *
describe_classes (const TsData *data)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < MIN (data->n_classes, SHOWN_CLASSES); i++)
    g_string_append_printf (text, "%s%s (%zu)", i > 0 ? ", " : "", data->classes[i],
                            data->class_rows[i]);
  if (data->n_classes > SHOWN_CLASSES)
    g_string_append (text, ", …");
  return g_string_free (text, FALSE);
}

/* The file's tables, the other files and the parts, where there are any. */
static void
add_contents (GPtrArray *rows, const TsData *data)
{
  const TsDeclarations *file = ts_table_get_declarations (data->table);
  const char *parts[TS_N_HELD_OUT] = { _ ("Validation Rows"), _ ("Test Rows") };

  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (data->held_out[i] != NULL)
      ts_text_rows_take (rows, g_strdup (parts[i]),
                         g_strdup_printf ("%zu", ts_table_count_rows (data->held_out[i])), NULL);
  if (file->format != NULL)
    ts_text_rows_add (rows, _ ("Format"), file->format, NULL);
  for (int i = 0; file->tables != NULL && file->tables[i] != NULL; i++)
    ts_text_rows_take (rows, g_strdup (i == 0 ? _ ("Tables") : ""),
                       g_strdup_printf (i == file->chosen ? _ ("%d. %s (this one)") : "%d. %s",
                                        i + 1, file->tables[i]),
                       NULL);
  if (file->labels != NULL)
    ts_text_rows_add (rows, _ ("Labels"), file->labels->title, NULL);
  if (file->picture.width > 0)
    ts_text_rows_take (rows, g_strdup (_ ("Pictures")),
                       g_strdup_printf ("%d × %d × %d", file->picture.width, file->picture.height,
                                        file->picture.channels),
                       NULL);
}

static void
add_marks (GPtrArray *rows, const TsDataOptions *reading)
{
  g_autofree char *separator =
      ts_separator_dup_label (ts_data_options_get_mark (reading, TS_DATA_OPTION_SEPARATOR));

  ts_text_rows_add (rows, _ ("Separator"), separator, NULL);
  ts_text_rows_add (rows, _ ("Decimal Mark"),
                    ts_data_options_get_mark (reading, TS_DATA_OPTION_DECIMAL) == ','
                        ? _ ("Comma")
                        : C_ ("decimal mark", "Point"),
                    NULL);
}

static void
print_summary (const TsData *data, const TsSplit *split)
{
  const TsDeclarations *file = ts_table_get_declarations (data->table);
  g_auto (TsDataOptions) reading = { 0 };
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();
  g_autofree char *n_rows = g_strdup_printf ("%zu", ts_table_count_rows (data->table));
  g_autofree char *task = ts_data_describe_task (data);
  g_autofree char *classes = describe_classes (data);

  ts_table_describe_reading (data->table, &reading);
  ts_text_rows_add (rows, _ ("Rows"), n_rows, NULL);
  if (data->left_out != NULL)
    ts_text_rows_take (rows, g_strdup (_ ("Left Out")),
                       g_strdup_printf ("%zu", count_left_out (data)), NULL);
  add_contents (rows, data);
  if (ts_declarations_use_option (file, TS_DATA_OPTION_SEPARATOR))
    add_marks (rows, &reading);
  if (ts_declarations_use_option (file, TS_DATA_OPTION_HEADER))
    ts_text_rows_add (rows, _ ("Header"), ts_table_has_header (data->table) ? _ ("Yes") : _ ("No"),
                      NULL);
  if (g_strcmp0 (reading.values[TS_DATA_OPTION_SKIP], "0") > 0)
    ts_text_rows_add (rows, _ ("Lines to Skip"), reading.values[TS_DATA_OPTION_SKIP], NULL);
  ts_text_rows_add (rows, _ ("Task"), task, NULL);
  if (data->n_classes > 0)
    ts_text_rows_add (rows, _ ("Classes"), classes, NULL);
  ts_text_rows_take (rows, g_strdup (_ ("Split")), ts_held_out_describe_rule (data, split), NULL);
  ts_print_table (rows, 2);
}

static char *
format_statistic (const TsColumn *column, double value)
{
  if (column->type == TS_COLUMN_DATE && !isnan (value))
    return ts_reading_format (&column->reading, value, SHOWN_DIGITS);
  return isnan (value) ? g_strdup ("") : ts_text_format_number (value, SHOWN_DIGITS);
}

static void
add_column (GPtrArray *rows, const TsColumn *column, int index)
{
  ts_text_rows_take (
      rows, g_strdup_printf ("%d", index + 1), g_strdup (column->name),
      g_strdup (ts_column_role_get_label (column->role)), ts_facts_describe_type (column),
      g_strdup_printf ("%zu", column->missing), format_statistic (column, column->min),
      format_statistic (column, column->mean), format_statistic (column, column->max), NULL);
}

static void
print_columns (const TsData *data)
{
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();

  ts_text_rows_add (rows, "#", _ ("Column"), _ ("Role"), _ ("Type"), _ ("Missing"), _ ("Minimum"),
                    _ ("Mean"), _ ("Maximum"), NULL);
  for (int i = 0; i < data->n_columns; i++)
    add_column (rows, &data->columns[i], i);
  ts_print_table (rows, 4);
}

/* Plain inputs need no reason. */
static void
print_reasons (const TsData *data)
{
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();

  for (const TsColumn *column = data->columns; column < data->columns + data->n_columns; column++)
    {
      if (column->role != TS_ROLE_INPUT || column->ignored_by_default || column->is_counter)
        ts_text_rows_add (rows, column->name, ts_column_role_get_label (column->role),
                          column->role_reason, NULL);
      if (column->is_interpreted)
        ts_text_rows_add (rows, column->name, ts_column_type_get_label (column->type),
                          column->type_reason, NULL);
      if (column == &data->columns[data->targets[0]])
        ts_text_rows_add (rows, column->name, _ ("Task"), data->task_reason, NULL);
    }
  ts_print_table (rows, 3);
}

TsExit
ts_command_inspect (int argc, char **argv)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print the result as JSON"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const TsUsage usage = { "DATA", entries, TS_OPTIONS_READING | TS_OPTIONS_COLUMNS };
  g_auto (TsOptions) options = { 0 };
  g_autoptr (TsSource) source = NULL;
  g_autoptr (TsData) data = NULL;
  g_autoptr (TsSplit) split = NULL;
  g_autoptr (GPtrArray) findings = NULL;
  g_autoptr (GError) error = NULL;

  if (!ts_command_parse (&usage, argc, argv, &options, &error))
    return ts_command_fail (error);
  source = ts_source_new (argv[1]);
  if ((data = ts_data_load (source, &options.data, NULL, &error)) == NULL
      || (split = ts_split_new (data, NULL, &error)) == NULL)
    return ts_command_fail (error);
  findings = ts_findings_examine_data (data, split, NULL, NULL);
  if (as_json)
    print_json (data, split, findings);
  else
    {
      print_summary (data, split);
      putchar ('\n');
      print_columns (data);
      putchar ('\n');
      print_reasons (data);
      ts_outcome_print_findings (findings);
    }
  fflush (stdout);
  ts_print_warnings (data->warnings);
  return TS_EXIT_DONE;
}
