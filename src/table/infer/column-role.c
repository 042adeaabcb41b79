/* Which columns are targets, which inputs, and which are left out. */

#include "table/infer/decisions.h"
#include "table/infer/names.h"

#include <glib/gi18n.h>
#include <math.h>

static void
set_role (const TsDecisions *decisions, int index, TsColumnRole role, const char *reason)
{
  TsColumn *column = &decisions->data->columns[index];

  column->role = role;
  g_free (column->role_reason);
  column->role_reason = g_strdup (reason);
  if (role != TS_ROLE_IGNORED && column->type == TS_COLUMN_TEXT)
    ts_decisions_set_type (decisions, index, TS_COLUMN_CATEGORICAL,
                           g_strdup (_ ("Text that is used counts as categories.")));
}

static void
choose_input_or_not (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];
  gboolean wanted = ts_decisions_is_listed (decisions, TS_DATA_OPTION_USE, index)
                    || ts_decisions_is_listed (decisions, TS_DATA_OPTION_CATEGORICAL, index)
                    || ts_decisions_is_listed (decisions, TS_DATA_OPTION_NUMERIC, index)
                    || ts_decisions_is_listed (decisions, TS_DATA_OPTION_DATE, index);

  if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, index))
    set_role (decisions, index, TS_ROLE_IGNORED, _ ("You left it out."));
  else if (!column->ignored_by_default)
    set_role (decisions, index, TS_ROLE_INPUT,
              column->is_counter
                  ? _ ("It counts the rows, but its name says that it is a measurement.")
                  : _ ("The network learns from it."));
  else if (wanted && !ts_decisions_is_empty (decisions, index))
    set_role (decisions, index, TS_ROLE_INPUT, _ ("You chose to use it."));
  else
    column->role = TS_ROLE_IGNORED;
}

static void
take_declared_targets (TsDecisions *decisions)
{
  for (int i = 0; i < decisions->data->n_columns; i++)
    if (ts_decisions_get_declared (decisions, i).role == TS_DECLARED_TARGET
        && !ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, i)
        && !ts_decisions_is_empty (decisions, i))
      {
        g_array_append_val (decisions->targets, i);
        set_role (decisions, i, TS_ROLE_TARGET, _ ("The file says that it is the one to predict."));
      }
}

static gboolean
guess_target (TsDecisions *decisions, GError **error)
{
  const char *reason;
  int target = ts_guess_target (decisions, &reason, error);

  if (target < 0)
    return FALSE;
  g_array_append_val (decisions->targets, target);
  decisions->data->columns[target].is_guess = decisions->data->source->kind != TS_SOURCE_SAMPLE;
  set_role (decisions, target, TS_ROLE_TARGET, reason);
  return TRUE;
}

static void
obey_record (TsDecisions *decisions)
{
  const TsRecord *record = decisions->record;

  g_array_set_size (decisions->targets, 0);
  for (int i = 0; i < record->n_columns; i++)
    if (record->columns[i].role == TS_ROLE_TARGET)
      g_array_append_val (decisions->targets, record->columns[i].position);
  for (int i = 0; i < decisions->data->n_columns; i++)
    {
      const TsRecordedColumn *recorded = decisions->notes[i].recorded;
      TsColumnRole role = recorded != NULL ? recorded->role : TS_ROLE_IGNORED;

      if (role != decisions->data->columns[i].role)
        set_role (decisions, i, role,
                  role == TS_ROLE_TARGET  ? _ ("The model was trained to predict it.")
                  : role == TS_ROLE_INPUT ? _ ("The model was trained with it.")
                                          : _ ("The model was trained without it."));
    }
}

/* If every input was left out by default, brings one back, preferring numbers to text. */
static void
keep_one_input (const TsDecisions *decisions)
{
  const TsColumn *columns = decisions->data->columns;
  int best = -1;

  for (int i = 0; i < decisions->data->n_columns; i++)
    {
      if (columns[i].role == TS_ROLE_INPUT)
        return;
      if (columns[i].role == TS_ROLE_IGNORED && !ts_decisions_is_empty (decisions, i)
          && !ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, i)
          && (best < 0 || columns[i].type <= columns[best].type))
        best = i;
    }
  if (best >= 0)
    set_role (decisions, best, TS_ROLE_INPUT, _ ("It is the only column to learn from."));
}

gboolean
ts_decide_roles (TsDecisions *decisions, GError **error)
{
  for (int i = 0; i < decisions->data->n_columns; i++)
    if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_TARGET, i))
      set_role (decisions, i, TS_ROLE_TARGET, _ ("You chose to predict it."));
    else
      choose_input_or_not (decisions, i);
  if (decisions->targets->len == 0)
    take_declared_targets (decisions);
  if (decisions->record != NULL)
    {
      obey_record (decisions);
      return TRUE;
    }
  if (decisions->targets->len == 0 && !guess_target (decisions, error))
    return FALSE;
  keep_one_input (decisions);
  return TRUE;
}

/* Whether each row's value is close to the one before it, without the rows being sorted by it. */
static gboolean
changes_smoothly (const TsData *data, int column)
{
  double previous = NAN, squares = 0, steps = 0;
  gsize rises = 0, falls = 0;
  TsCursor cursor = { data->table };

  for (gsize row = 0; row < ts_table_count_rows (data->table); row++)
    {
      double value =
          ts_cursor_get_number (ts_cursor_seek (&cursor, row), column) - data->columns[column].mean;

      if (!isnan (value - previous))
        {
          squares += value * value;
          steps += (value - previous) * (value - previous);
          rises += value > previous;
          falls += value < previous;
        }
      previous = value;
    }
  /* Between unrelated rows, the steps sum to twice the squares. */
  return rises > 0 && falls > 0 && steps < squares;
}

void
ts_decide_counter (const TsDecisions *decisions)
{
  const TsData *data = decisions->data;
  TsColumn *column = &data->columns[0];

  if (!column->is_counter || !column->is_identifier || decisions->record != NULL
      || data->task != TS_TASK_REGRESS || column->role == TS_ROLE_TARGET
      || ts_name_is (column->name, TS_NAME_IDENTIFIER) || ts_name_is (column->name, TS_NAME_COUNTER)
      || !changes_smoothly (data, data->targets[0]))
    return;
  column->is_identifier = column->ignored_by_default = FALSE;
  if (!ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, 0))
    set_role (decisions, 0, TS_ROLE_INPUT,
              _ ("It counts the rows, but the target changes smoothly along it, so it is taken for "
                 "a measurement."));
}
