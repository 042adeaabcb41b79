/* Which columns are targets, which inputs, and which are left out. */

#include "base/error.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>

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

static gboolean
is_empty (const TsDecisions *decisions, int index)
{
  return decisions->censuses[index].missing == ts_table_count_rows (decisions->data->table);
}

static void
choose_input_or_not (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];
  gboolean wanted = ts_decisions_is_listed (decisions, TS_DATA_OPTION_USE, index)
                    || ts_decisions_is_listed (decisions, TS_DATA_OPTION_CATEGORICAL, index)
                    || ts_decisions_is_listed (decisions, TS_DATA_OPTION_NUMERIC, index);

  if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, index))
    set_role (decisions, index, TS_ROLE_IGNORED, _ ("You left it out."));
  else if (!column->ignored_by_default)
    set_role (decisions, index, TS_ROLE_INPUT, _ ("The network learns from it."));
  else if (wanted && !is_empty (decisions, index))
    set_role (decisions, index, TS_ROLE_INPUT, _ ("You chose to use it."));
  else
    column->role = TS_ROLE_IGNORED;
}

/* How good a default target the column is, from 0 (unusable) to 4. */
static int
rate_target (const TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];
  gsize rows = ts_table_count_rows (decisions->data->table);
  gboolean is_numeric = column->type == TS_COLUMN_NUMERIC;

  if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, index)
      || is_empty (decisions, index) || (!is_numeric && column->n_levels > TS_MAX_CLASSES))
    return 0;
  if (column->ignored_by_default)
    return 1;
  if (is_numeric ? column->min == column->max : column->n_levels == 1)
    return 2;
  /* A column of remarks is mostly empty, or never says the same twice. */
  if (4 * column->missing > 3 * rows
      || (!is_numeric && rows > 4 && (gsize) column->n_levels == rows))
    return 3;
  return 4;
}

/* A last column with one word throughout is probably the class, in a file cut down to one class.
 * Choosing another target would hide that from the user. */
static gboolean
ends_with_lone_class (const TsDecisions *decisions)
{
  int last = decisions->data->n_columns - 1;
  const TsColumn *column = &decisions->data->columns[last];

  return column->role == TS_ROLE_INPUT && column->type == TS_COLUMN_CATEGORICAL
         && column->n_levels == 1 && column->missing == 0;
}

static gboolean
names_target (const char *name)
{
  static const char *const names[] = { "label", "target", "class", "标签", "类别", NULL };
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_strv_contains (names, lower);
}

static gboolean
guess_target (TsDecisions *decisions, GError **error)
{
  const TsData *data = decisions->data;
  const char *reason = _ ("It is the last usable column.");
  int best = data->n_columns - 1;

  for (int i = best; i >= 0; i--)
    if (rate_target (decisions, i) > rate_target (decisions, best))
      best = i;
  if (rate_target (decisions, best) == 0)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET, TS_REMEDY ("separator"), "%s",
                    _ ("No column can be predicted: each is empty, left out, or has more "
                       "than 1,000 classes. Check the separator."));
      return FALSE;
    }
  if (data->columns[best].type == TS_COLUMN_NUMERIC && ends_with_lone_class (decisions))
    best = data->n_columns - 1;
  /* Tables of pixels put the label first, and their last column is a corner of the picture. */
  if (data->n_columns > TS_FEW_VALUES && names_target (data->columns[0].name)
      && !names_target (data->columns[best].name) && rate_target (decisions, 0) == 4)
    {
      best = 0;
      reason = _ ("Its name says that it is the one to predict.");
    }
  g_array_append_val (decisions->targets, best);
  data->columns[best].is_guess = TRUE;
  set_role (decisions, best, TS_ROLE_TARGET, reason);
  return TRUE;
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
      if (columns[i].role == TS_ROLE_IGNORED && !is_empty (decisions, i)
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
  if (decisions->targets->len == 0 && !guess_target (decisions, error))
    return FALSE;
  keep_one_input (decisions);
  return TRUE;
}
