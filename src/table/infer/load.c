#include "table/infer/load.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "table/formats/registry.h"
#include "table/infer/decisions.h"
#include "table/infer/held-out.h"
#include "table/values.h"

#include <glib/gi18n.h>

/* Below this many cells a thread costs more than it saves. */
#define CELLS_PER_TASK 50000

static gboolean
find_named_columns (TsDecisions *decisions, GError **error)
{
  for (TsDataOption option = TS_DATA_OPTION_TARGET; option <= TS_DATA_OPTION_LITERAL; option++)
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

static gboolean
find_recorded_columns (const TsDecisions *decisions, GError **error)
{
  const TsRecord *record = decisions->record;

  for (int i = 0; record != NULL && i < record->n_columns; i++)
    {
      int position = record->columns[i].position;

      if (position >= decisions->data->n_columns || decisions->notes[position].recorded != NULL)
        {
          g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
                               _ ("The description of the columns contradicts itself."));
          return FALSE;
        }
      decisions->notes[position].recorded = &record->columns[i];
    }
  return TRUE;
}

typedef void (*ColumnStep) (const TsDecisions *decisions, int index);

typedef struct
{
  const TsDecisions *decisions;
  ColumnStep step;
  gsize n_tasks;
} Stepping;

static void
step_through_some (gsize task, gpointer data)
{
  const Stepping *stepping = data;
  gsize n = stepping->decisions->data->n_columns;

  for (gsize i = task * n / stepping->n_tasks; i < (task + 1) * n / stepping->n_tasks; i++)
    stepping->step (stepping->decisions, i);
}

static gboolean
step_through_columns (const TsDecisions *decisions, ColumnStep step, TsJob *job, GError **error)
{
  const TsData *data = decisions->data;
  Stepping stepping = {
    decisions, step,
    MIN ((gsize) data->n_columns,
         1 + ts_table_count_rows (data->table) * data->n_columns / CELLS_PER_TASK)
  };

  return ts_parallel_run (stepping.n_tasks, step_through_some, &stepping, job, 0.95, 0.95, error);
}

static void
read_column (const TsDecisions *decisions, int index)
{
  TsColumnNotes *notes = &decisions->notes[index];

  if (notes->recorded == NULL || notes->recorded->reading.rules != TS_RULES_LITERAL)
    ts_decide_reading (decisions, index);
  if (notes->recorded == NULL)
    return;
  decisions->data->columns[index].reading = notes->recorded->reading;
  notes->doubtful_row = 0;
}

static gboolean
convert_table (TsDecisions *decisions, TsTable *from, const TsReading *readings, TsJob *job,
               GError **error)
{
  TsData *data = decisions->data;
  g_autoptr (TsTable) table =
      ts_table_apply_readings (from, readings, decisions->spellings, job, error);
  g_autofree TsCensus *censuses = NULL;

  if (table == NULL || table == data->table)
    return table != NULL;
  ts_table_unref (data->table);
  data->table = g_steal_pointer (&table);
  if ((censuses = ts_survey_table (data, job, 0.95, error)) == NULL)
    return FALSE;
  memcpy (decisions->censuses, censuses, data->n_columns * sizeof (TsCensus));
  return TRUE;
}

/* Codes are left in the first time, so that they can be counted. The second time adds them, and
 * quantities in the columns where a sample had shown none. */
static gboolean
apply_readings (TsDecisions *decisions, gboolean is_first, TsJob *job, GError **error)
{
  TsData *data = decisions->data;
  g_autofree TsReading *readings = g_new (TsReading, data->n_columns);

  for (int i = 0; i < data->n_columns; i++)
    {
      readings[i] = data->columns[i].reading;
      if (is_first)
        {
          readings[i].n_codes = 0;
          decisions->notes[i].is_converted = readings[i].has_quantities;
          continue;
        }
      readings[i].has_dates = readings[i].has_times = FALSE;
      readings[i].has_quantities &= !decisions->notes[i].is_converted;
    }
  return convert_table (decisions, data->table, readings, job, error);
}

static gboolean
decide_values (TsDecisions *decisions, TsJob *job, GError **error)
{
  if (!step_through_columns (decisions, read_column, job, error))
    return FALSE;
  ts_decide_date_orders (decisions);
  return apply_readings (decisions, TRUE, job, error)
         && step_through_columns (decisions, ts_decide_type, job, error);
}

/* A code that one column has shown needs less proof in the others. */
static gboolean
decide_codes (TsDecisions *decisions, TsJob *job, GError **error)
{
  const TsData *data = decisions->data;
  TsReading *known = &decisions->known_codes;

  if (!step_through_columns (decisions, ts_decide_codes, job, error))
    return FALSE;
  for (const TsColumn *column = data->columns; column < data->columns + data->n_columns; column++)
    for (int i = 0; i < column->reading.n_codes && known->n_codes < TS_MAX_CODES; i++)
      if (!ts_reading_is_code (known, column->reading.codes[i]))
        known->codes[known->n_codes++] = column->reading.codes[i];
  return known->n_codes == 0
         || (step_through_columns (decisions, ts_decide_codes, job, error)
             && step_through_columns (decisions, ts_decisions_count_codes, job, error));
}

static gboolean
apply_codes_and_spellings (TsDecisions *decisions, TsJob *job, GError **error)
{
  const TsData *data = decisions->data;

  if (!apply_readings (decisions, FALSE, job, error))
    return FALSE;
  for (int i = 0; i < data->n_columns; i++)
    ts_decisions_update_column (decisions, i);
  return TRUE;
}

/* Only now is it known which columns are targets, so a table with ticks is converted afresh. */
static gboolean
apply_ticks (TsDecisions *decisions, TsJob *job, GError **error)
{
  const TsData *data = decisions->data;
  g_autofree TsReading *readings = NULL;

  if (!ts_decide_ticks (decisions))
    return TRUE;
  readings = g_new (TsReading, data->n_columns);
  for (int i = 0; i < data->n_columns; i++)
    readings[i] = data->columns[i].reading;
  if (!convert_table (decisions, ts_table_get_written (data->table), readings, job, error))
    return FALSE;
  for (int i = 0; i < data->n_columns; i++)
    ts_decisions_update_column (decisions, i);
  return TRUE;
}

static void
complete_reason (TsColumn *column, TsColumnNotes *notes)
{
  g_autofree char *details = g_steal_pointer (&notes->details);

  ts_column_notes_add (notes, g_steal_pointer (&column->type_reason));
  if (details != NULL)
    ts_column_notes_add (notes, g_steal_pointer (&details));
  for (int i = 0; i < column->reading.n_codes; i++)
    {
      g_autofree char *code = ts_text_format_number (column->reading.codes[i], 12);

      column->is_interpreted = TRUE;
      ts_column_notes_add (
          notes, g_strdup_printf (
                     ngettext ("%s lies far outside the rest, so it counts as missing in %zu row.",
                               "%s lies far outside the rest, so it counts as missing in %zu rows.",
                               column->code_rows[i]),
                     code, column->code_rows[i]));
    }
  column->type_reason = g_steal_pointer (&notes->details);
}

static void
find_marks (TsDecisions *decisions)
{
  const TsTable *table = decisions->data->table;
  g_auto (TsDataOptions) reading = { 0 };
  guint forms = 0;

  ts_table_describe_reading (table, &reading);
  decisions->separator = ts_data_options_get_mark (&reading, TS_DATA_OPTION_SEPARATOR);
  for (int i = 0; i < decisions->data->n_columns; i++)
    if (decisions->censuses[i].words == 0)
      forms |= ts_table_get_forms (table, i);
  decisions->decimal_mark = ts_forms_get_mark (forms);
}

static void
clear_decisions (TsDecisions *decisions)
{
  for (int i = 0; i < decisions->data->n_columns; i++)
    {
      g_free (decisions->notes[i].rival_units);
      g_free (decisions->notes[i].similar);
      g_free (decisions->notes[i].details);
      g_free (decisions->notes[i].warning);
      g_clear_pointer (&decisions->spellings[i], g_hash_table_unref);
    }
  g_free (decisions->censuses);
  g_free (decisions->named);
  g_free (decisions->notes);
  g_free (decisions->spellings);
  g_array_unref (decisions->targets);
  ts_warnings_free (decisions->warnings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsDecisions, clear_decisions)

static gboolean
decide (TsData *data, const TsRecord *record, TsJob *job, GError **error)
{
  g_auto (TsDecisions) decisions = {
    data,
    record,
    ts_survey_table (data, job, TS_READING_SHARE, error),
    g_new0 (guint, data->n_columns),
    g_new0 (TsColumnNotes, data->n_columns),
    g_new0 (GHashTable *, data->n_columns),
    .targets = g_array_new (FALSE, FALSE, sizeof (int)),
    .warnings = ts_warnings_new (),
  };

  if (decisions.censuses == NULL || !find_named_columns (&decisions, error)
      || !find_recorded_columns (&decisions, error))
    return FALSE;
  find_marks (&decisions);
  if (!decide_values (&decisions, job, error) || !decide_codes (&decisions, job, error)
      || !apply_codes_and_spellings (&decisions, job, error) || !ts_decide_roles (&decisions, error)
      || !apply_ticks (&decisions, job, error)
      || !ts_decisions_check_date_orders (&decisions, error)
      || !ts_decide_left_out (&decisions, job, error) || !ts_decide_task (&decisions, error))
    return FALSE;
  ts_decide_counter (&decisions);
  for (int i = 0; i < data->n_columns; i++)
    complete_reason (&data->columns[i], &decisions.notes[i]);
  ts_decide_warnings (&decisions);
  data->warnings = g_steal_pointer (&decisions.warnings);
  return ts_job_report (job, 1, error);
}

static TsData *
create_data (TsSource *source, const TsDataOptions *options, TsTable *table, const TsRecord *record,
             TsJob *job, GError **error)
{
  g_autoptr (TsData) data = g_atomic_rc_box_new0 (TsData);

  data->source = ts_source_ref (source);
  data->table = ts_table_ref (ts_table_get_written (table));
  ts_data_options_copy (&data->options, options);
  data->kept.n = ts_table_count_rows (table);
  data->n_columns = ts_table_count_columns (table);
  data->columns = g_new0 (TsColumn, data->n_columns);
  data->classes = g_new0 (char *, 1);
  for (int i = 0; i < data->n_columns; i++)
    {
      data->columns[i].name = ts_table_get_column_name (table, i);
      data->columns[i].translation = ts_sample_translate_column (source, data->columns[i].name);
    }
  if (ts_table_count_rows (table) == 0)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_HEADER, TS_REMEDY ("header", "no"), "%s",
                    _ ("There is a header but no rows below it. If that line is data, say "
                       "that there is no header."));
      return NULL;
    }
  return decide (data, record, job, error) ? g_steal_pointer (&data) : NULL;
}

TsData *
ts_data_new (TsSource *source, const TsDataOptions *options, TsTable *table, TsJob *job,
             GError **error)
{
  return create_data (source, options, table, NULL, job, error);
}

static gboolean
can_serve (const TsData *open, const TsDataOptions *options)
{
  g_auto (TsDataOptions) reading = { 0 };

  ts_table_describe_reading (open->table, &reading);
  return reading.has_first_layout == options->has_first_layout
         && ts_data_options_read_alike (&open->options, options);
}

TsData *
ts_data_load_recorded (TsSource *source, const TsDataOptions *options, const TsRecord *record,
                       TsData *open, TsJob *job, GError **error)
{
  TsDataOptions reading = *options;
  g_autoptr (TsData) data = NULL;
  g_autoptr (TsTable) table = NULL;

  reading.has_first_layout = record != NULL && record->rules == TS_RULES_LITERAL;
  if (open != NULL)
    source = open->source;
  table = open != NULL && can_serve (open, &reading) ? ts_table_ref (open->table)
                                                     : ts_table_read (source, &reading, job, error);
  data = table != NULL ? create_data (source, options, table, record, job, error) : NULL;
  return data != NULL && ts_held_out_read (data, open, job, error) ? g_steal_pointer (&data) : NULL;
}

TsData *
ts_data_load (TsSource *source, const TsDataOptions *options, TsJob *job, GError **error)
{
  return ts_data_load_recorded (source, options, NULL, NULL, job, error);
}

TsData *
ts_data_reload (TsData *data, const TsDataOptions *options, TsJob *job, GError **error)
{
  return ts_data_load_recorded (data->source, options, NULL, data, job, error);
}
