/* The rows that the user leaves out. They have had their say in how cells are read and in the
 * columns' types and roles, which therefore stay put; they have none in anything later. */

#include "base/error.h"
#include "table/infer/decisions.h"
#include "table/rows/left-out.h"

#include <glib/gi18n.h>

static void
recount_levels (const TsData *data, int index)
{
  g_autoptr (TsLevels) levels =
      ts_levels_collect (data->table, index, data->kept, data->columns[index].n_levels, FALSE);

  data->columns[index].n_levels = MIN (data->columns[index].n_levels, (int) levels->levels->len);
}

static gboolean
recount (TsDecisions *decisions, TsJob *job, GError **error)
{
  const TsData *data = decisions->data;
  TsCensus *censuses = ts_survey_table (data, job, 0.95, error);

  if (censuses == NULL)
    return FALSE;
  g_free (decisions->censuses);
  decisions->censuses = censuses;
  for (int i = 0; i < data->n_columns; i++)
    {
      ts_decisions_update_column (decisions, i);
      if (data->columns[i].type == TS_COLUMN_CATEGORICAL)
        recount_levels (data, i);
    }
  return TRUE;
}

gboolean
ts_decide_left_out (TsDecisions *decisions, TsJob *job, GError **error)
{
  TsData *data = decisions->data;
  const char *option = data->options.values[TS_DATA_OPTION_LEAVE_OUT];
  g_autoptr (TsRowList) list = option != NULL ? ts_row_list_new_for_data (data) : NULL;
  guint32 *kept;

  if (list == NULL)
    return TRUE;
  if ((data->left_out = ts_left_out_find (option, list, job, error)) == NULL)
    return FALSE;
  kept = g_new (guint32, list->rows.n);
  data->kept = (TsRowSet){ kept };
  for (gsize row = 0; row < list->rows.n; row++)
    if (!data->left_out[row])
      kept[data->kept.n++] = row;
  if (data->kept.n == 0)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS, TS_REMEDY ("leave-out"), "%s",
                    _ ("Every row would be left out. Keep some to learn from."));
      return FALSE;
    }
  return recount (decisions, job, error);
}
