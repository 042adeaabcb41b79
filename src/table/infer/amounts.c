/* Whether a target's few whole numbers are an amount, such as marks, or the codes of classes. */

#include "table/infer/decisions.h"
#include "table/infer/names.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_NAMED_VALUES 4
#define MIN_VALUES 6
#define SAMPLED_ROWS 2000
#define MOST_INPUTS 100

/* Amounts are commonest at one value and thin out from there. The sizes of classes have no reason
 * to follow the order of their codes. */
static gboolean
has_one_peak (const TsLevels *levels)
{
  guint n = levels->levels->len, peak = 0;

  for (guint i = 0; i < n; i++)
    if (ts_levels_get (levels, i)->count > ts_levels_get (levels, peak)->count)
      peak = i;
  for (int step = -1; step <= 1; step += 2)
    {
      double least = ts_levels_get (levels, peak)->count;

      for (int i = (int) peak + step; i >= 0 && i < (int) n; i += step)
        {
          double count = ts_levels_get (levels, i)->count;

          if (count - least > 2 * sqrt (count + least))
            return FALSE;
          least = MIN (least, count);
        }
    }
  return ts_levels_get (levels, peak)->count >= 20
         && 6 * MIN (ts_levels_get (levels, 0)->count, ts_levels_get (levels, n - 1)->count)
                <= ts_levels_get (levels, peak)->count;
}

/* Whether the input's mean differs from value to value, and nearly all of that along one line. */
static gboolean
rises_with (const TsTable *table, int input, const TsLevels *levels, TsRowSet rows,
            const int *found)
{
  double sums[TS_FEW_VALUES] = { 0 }, counts[TS_FEW_VALUES] = { 0 };
  double n = 0, sum = 0, squares = 0, mean_y = 0, between = 0, cross = 0, spread = 0, origin = NAN;
  TsCursor cursor = { table };

  for (gsize i = 0; i < rows.n; i++)
    {
      double x = ts_cursor_get_number (ts_cursor_seek (&cursor, ts_row_set_get (rows, i)), input);

      if (isnan (x) || found[i] < 0)
        continue;
      origin = isnan (origin) ? x : origin;
      n++;
      counts[found[i]]++;
      sums[found[i]] += x - origin;
      sum += x - origin;
      squares += (x - origin) * (x - origin);
      mean_y += ts_levels_get (levels, found[i])->number;
    }
  for (guint k = 0; k < levels->levels->len; k++)
    if (counts[k] > 0)
      {
        double dx = sums[k] / counts[k] - sum / n;
        double dy = ts_levels_get (levels, k)->number - mean_y / n;

        between += counts[k] * dx * dx;
        cross += counts[k] * dx * dy;
        spread += counts[k] * dy * dy;
      }
  return n >= 5 * levels->levels->len && between > 0.25 * (squares - sum * sum / n)
         && cross * cross > 0.92 * between * spread;
}

static gboolean
follows_an_input (const TsDecisions *decisions, int index, const TsLevels *levels)
{
  const TsData *data = decisions->data;
  g_autofree guint32 *storage = NULL;
  TsRowSet rows = ts_row_set_sample (ts_decisions_get_rows (decisions), SAMPLED_ROWS, &storage);
  g_autofree int *found = ts_levels_find_rows (data->table, index, levels, rows);

  for (int i = 0; i < data->n_columns && data->n_columns <= MOST_INPUTS; i++)
    if (data->columns[i].role == TS_ROLE_INPUT && data->columns[i].type == TS_COLUMN_NUMERIC
        && rises_with (data->table, i, levels, rows, found))
      return TRUE;
  return FALSE;
}

const char *
ts_explain_amount (const TsDecisions *decisions, int index, const TsLevels *levels)
{
  const TsColumn *column = &decisions->data->columns[index];
  guint n = levels->levels->len;

  if (decisions->notes[index].has_suffixes)
    return _ ("Its numbers have a unit, so they are an amount.");
  if (n >= MIN_NAMED_VALUES && ts_name_is (column->name, TS_NAME_AMOUNT))
    return _ ("Its name says that its numbers are an amount.");
  if (n < MIN_VALUES || ts_name_is (column->name, TS_NAME_CLASS))
    return NULL;
  if (has_one_peak (levels))
    return _ ("Its numbers thin out on the way from the commonest, as an amount does.");
  if (follows_an_input (decisions, index, levels))
    return _ ("Its numbers rise or fall steadily with an input, as an amount does.");
  return NULL;
}
