/* Whether the targets call for classes, labels or numbers. */

#include "base/error.h"
#include "base/text.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
refuse (const TsColumn *column, TsDataError code, TsRemedy remedy, const char *format,
        GError **error)
{
  g_autofree char *name = ts_text_quote (column->name);

  ts_error_set (error, TS_DATA_ERROR, code, remedy, format, name);
  return FALSE;
}

static gboolean
is_asked (const TsDecisions *decisions, const char *task)
{
  if (decisions->record != NULL)
    return (decisions->record->task == TS_TASK_REGRESS) == g_str_equal (task, "regress");
  return g_strcmp0 (decisions->data->options.values[TS_DATA_OPTION_TASK], task) == 0;
}

static gboolean
require_numbers (const TsDecisions *decisions, int index, TsRemedy remedy, const char *format,
                 GError **error)
{
  const TsCensus *census = &decisions->censuses[index];
  const TsColumn *column = &decisions->data->columns[index];

  if (column->type == TS_COLUMN_NUMERIC)
    return TRUE;
  if (census->numbers <= census->words)
    return refuse (column, TS_DATA_ERROR_TARGET, remedy, format, error);
  ts_decisions_set_type (decisions, index, TS_COLUMN_NUMERIC,
                         g_strdup (_ ("This task needs numbers; other values count as missing.")));
  return TRUE;
}

static gboolean
decide_for_several (TsDecisions *decisions, GError **error)
{
  gboolean all_binary = TRUE;

  for (guint i = 0; i < decisions->targets->len; i++)
    {
      int index = g_array_index (decisions->targets, int, i);

      if (!require_numbers (decisions, index, TS_REMEDY ("target"),
                            _ ("Several targets must all hold numbers, but %s does not. Choose one "
                               "target."),
                            error))
        return FALSE;
      all_binary &= ts_census_is_binary (&decisions->censuses[index]);
      if (!all_binary && is_asked (decisions, "classify"))
        return refuse (&decisions->data->columns[index], TS_DATA_ERROR_TARGET,
                       TS_REMEDY ("target", .alternative = "task"),
                       _ ("To classify with several targets each must hold only 0 and 1, but %s "
                          "does not. Choose one target or another task."),
                       error);
    }
  decisions->data->task =
      all_binary && !is_asked (decisions, "regress") ? TS_TASK_MULTILABEL : TS_TASK_REGRESS;
  decisions->data->task_reason =
      all_binary ? _ ("Every target holds only 0 and 1.") : _ ("The targets are numbers.");
  return TRUE;
}

static void
set_classes (TsData *data, TsLevels *levels)
{
  ts_levels_sort (levels, G_MAXUINT);
  data->task = TS_TASK_CLASSIFY;
  data->n_classes = levels->levels->len;
  data->classes = g_renew (char *, data->classes, data->n_classes + 1);
  data->classes[data->n_classes] = NULL;
  data->class_rows = g_new (gsize, data->n_classes);
  for (int i = 0; i < data->n_classes; i++)
    {
      const TsLevel *level = ts_levels_get (levels, i);

      data->classes[i] = g_strdup (isnan (level->number) ? level->name : level->key);
      data->class_rows[i] = level->count;
    }
}

/* A textbook's worked example may have one row. Its target, 0 or 1, still stands for one of two
 * classes. */
static void
set_binary_classes (TsData *data, const TsCensus *census)
{
  g_autoptr (TsLevels) levels = ts_levels_new_from_names ((const char *[]){ "0", "1", NULL }, TRUE);

  ts_levels_get (levels, census->max > 0)->count = 1;
  set_classes (data, levels);
}

static const char *
explain_amount (const TsDecisions *decisions, int index, TsLevels *levels)
{
  ts_levels_sort (levels, G_MAXUINT);
  return ts_explain_amount (decisions, index, levels);
}

static gboolean
decide_for_one (TsDecisions *decisions, int index, GError **error)
{
  TsData *data = decisions->data;
  const TsCensus *census = &decisions->censuses[index];
  gboolean is_numeric = data->columns[index].type == TS_COLUMN_NUMERIC;
  gboolean must_classify =
      !is_numeric || is_asked (decisions, "classify") || ts_census_is_binary (census);
  g_autoptr (TsLevels) levels = NULL;

  data->task = TS_TASK_REGRESS;
  if (is_asked (decisions, "regress"))
    return require_numbers (
        decisions, index, TS_REMEDY ("target", .alternative = "task"),
        _ ("Regression needs numbers, but %s holds words. Choose another target or task."), error);
  data->task_reason = _ ("The file declares numbers.");
  if (!must_classify && ts_decisions_get_declared (decisions, index).type == TS_DECLARED_NUMERIC)
    return TRUE;
  data->task_reason = _ ("Its numbers have fractions, or too many values to be classes.");
  if (!must_classify && census->has_fractions)
    return TRUE;
  levels = ts_levels_collect (data->table, index, ts_decisions_get_rows (decisions),
                              must_classify ? TS_MAX_CLASSES : TS_FEW_VALUES, is_numeric);
  if (levels->levels->len > TS_MAX_CLASSES)
    return refuse (
        &data->columns[index], TS_DATA_ERROR_TARGET, TS_REMEDY ("target", .alternative = "task"),
        _ ("%s has more than 1,000 classes, which is the limit. Choose another target or task."),
        error);
  if (!must_classify
      && (levels->levels->len > TS_FEW_VALUES || census->numbers < 2 * levels->levels->len))
    return TRUE;
  if (!must_classify && (data->task_reason = explain_amount (decisions, index, levels)) != NULL)
    return TRUE;
  data->task_reason = is_numeric ? _ ("A few whole numbers repeat, like the codes of classes.")
                                 : _ ("Its values are categories.");
  if (data->kept.n == 1 && ts_census_is_binary (census)
      && strlen (ts_levels_get (levels, 0)->key) == 1)
    set_binary_classes (data, census);
  else
    set_classes (data, levels);
  return TRUE;
}

gboolean
ts_decide_task (TsDecisions *decisions, GError **error)
{
  TsData *data = decisions->data;
  int first = g_array_index (decisions->targets, int, 0);

  data->n_targets = decisions->targets->len;
  data->targets = g_memdup2 (decisions->targets->data, data->n_targets * sizeof (int));
  if (!(data->n_targets > 1 ? decide_for_several (decisions, error)
                            : decide_for_one (decisions, first, error)))
    return FALSE;
  if (data->options.values[TS_DATA_OPTION_TASK] != NULL)
    data->task_reason = _ ("You chose the task.");
  else if (decisions->record != NULL)
    data->task_reason = _ ("The model was trained for this task.");
  data->n_usable_rows = data->kept.n - data->columns[first].missing;
  if (data->n_targets > 1)
    g_free (ts_data_find_usable_rows (data, &data->n_usable_rows));
  return TRUE;
}

static gsize
keep_known (const TsData *data, int column, guint32 *rows, gsize n_rows)
{
  gboolean is_numeric = data->columns[column].type == TS_COLUMN_NUMERIC;
  TsCursor cursor = { data->table };
  gsize kept = 0;

  for (gsize i = 0; i < n_rows; i++)
    {
      TsForm form = ts_cursor_get_form (ts_cursor_seek (&cursor, rows[i]), column);

      if (is_numeric ? ts_form_is_number (form) : form != TS_FORM_MISSING)
        rows[kept++] = rows[i];
    }
  return kept;
}

guint32 *
ts_data_find_usable_rows (const TsData *data, gsize *n_rows)
{
  guint32 *rows = g_new (guint32, data->kept.n);

  *n_rows = data->kept.n;
  for (gsize i = 0; i < *n_rows; i++)
    rows[i] = ts_row_set_get (data->kept, i);
  for (int i = 0; i < data->n_columns; i++)
    if (data->columns[i].role == TS_ROLE_TARGET && data->columns[i].missing > 0)
      *n_rows = keep_known (data, i, rows, *n_rows);
  return rows;
}
