/* Numbers, categories or text, and whether such a column is of any use. */

#include "table/infer/decisions.h"
#include "table/vocabulary.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_CATEGORIES 10000
#define MIN_FREE_TEXT_CELLS 20
#define MIN_COUNTED_ROWS 10
#define DATES_SAMPLED 20

void
ts_decisions_set_type (const TsDecisions *decisions, int index, TsColumnType type, char *reason)
{
  TsColumn *column = &decisions->data->columns[index];
  const TsCensus *census = &decisions->censuses[index];
  gboolean has_numbers = type == TS_COLUMN_NUMERIC && census->numbers > 0;

  column->type = type;
  column->has_numbers = census->numbers > 0;
  column->is_whole = !census->has_fractions;
  g_free (column->type_reason);
  column->type_reason = reason;
  column->missing =
      census->missing + (type == TS_COLUMN_NUMERIC ? ts_census_count_strays (census) : 0);
  column->min = has_numbers ? census->min : NAN;
  column->max = has_numbers ? census->max : NAN;
  column->mean =
      has_numbers ? CLAMP (census->sum / census->numbers, census->min, census->max) : NAN;
}

static void
set_type (const TsDecisions *decisions, int index, TsColumnType type, const char *reason)
{
  ts_decisions_set_type (decisions, index, type, g_strdup (reason));
}

static void
set_useless (TsColumn *column, const char *reason)
{
  column->ignored_by_default = TRUE;
  g_free (column->role_reason);
  column->role_reason = g_strdup (reason);
}

static gboolean
holds_dates (const TsLevels *levels)
{
  guint n = MIN (levels->levels->len, DATES_SAMPLED);
  guint dates = 0;

  for (guint i = 0; i < n && i - dates <= n / 5; i++)
    dates += ts_vocabulary_is_date (ts_levels_get (levels, i)->name);
  return dates > 0 && n - dates <= n / 5;
}

/* Whether some value is a real word. "none" may be a category beside 1, 2 and 3, but a dash or
 * "inf" is only a gap. */
static gboolean
has_named_level (const TsLevels *levels, const TsCensus *census)
{
  for (guint i = 0; i < levels->levels->len && census->words == 0 && census->unusable == 0; i++)
    {
      const char *name = ts_levels_get (levels, i)->name;

      if (g_unichar_isalpha (g_utf8_get_char (name)) && g_ascii_strcasecmp (name, "na") != 0)
        return TRUE;
    }
  return census->words > 0;
}

static gboolean
is_mostly_numbers (const TsCensus *census)
{
  return census->numbers > 0
         && (census->words <= (census->numbers > 1)
             || census->numbers >= 9 * (gsize) census->words);
}

static void
decide_with_words (const TsDecisions *decisions, int index)
{
  const TsCensus *census = &decisions->censuses[index];
  TsColumn *column = &decisions->data->columns[index];
  gsize cells = census->numbers + ts_census_count_strays (census);
  g_autoptr (TsLevels) levels =
      ts_levels_collect (decisions->data->table, index, ts_decisions_get_rows (decisions),
                         is_mostly_numbers (census) ? TS_FEW_VALUES : MAX_CATEGORIES, FALSE);
  gsize distinct = column->n_levels = levels->levels->len;

  if (holds_dates (levels))
    {
      set_type (decisions, index, TS_COLUMN_TEXT, _ ("It holds dates or times."));
      set_useless (column, _ ("A network cannot read dates or times."));
    }
  else if (distinct <= TS_FEW_VALUES && cells >= 2 * distinct && has_named_level (levels, census))
    set_type (decisions, index, TS_COLUMN_CATEGORICAL, _ ("A few values repeat."));
  else if (is_mostly_numbers (census))
    set_type (decisions, index, TS_COLUMN_NUMERIC,
              _ ("Most values are numbers; the others count as missing."));
  else if (distinct > MAX_CATEGORIES || (cells >= MIN_FREE_TEXT_CELLS && 2 * distinct > cells))
    {
      set_type (decisions, index, TS_COLUMN_TEXT, _ ("It holds text that seldom repeats."));
      set_useless (column, _ ("Free text has too many values to learn from."));
    }
  else
    set_type (decisions, index, TS_COLUMN_CATEGORICAL, _ ("Its values are words."));
  if (distinct <= TS_MAX_CLASSES)
    decisions->similar->pdata[index] = ts_levels_quote_similar (levels);
}

static gboolean
counts_rows (const TsTable *table)
{
  double first =
      ts_table_count_rows (table) >= MIN_COUNTED_ROWS ? ts_table_get_number (table, 0, 0) : NAN;
  TsCursor cursor = { table };

  /* Consecutive years are data, not row numbers. */
  if (first != floor (first) || (first >= 1800 && first + ts_table_count_rows (table) <= 2100))
    return FALSE;
  for (gsize row = 0; row < ts_table_count_rows (table); row++)
    if (ts_cursor_get_number (ts_cursor_seek (&cursor, row), 0) != first + row)
      return FALSE;
  return TRUE;
}

/* R and pandas write row names as a first column of distinct values with an empty name. */
static gboolean
holds_row_names (const TsTable *table)
{
  TsRowSet rows = { NULL, MIN (ts_table_count_rows (table), MAX_CATEGORIES) };
  g_autoptr (TsLevels) levels = NULL;

  if (!ts_table_first_is_unnamed (table))
    return FALSE;
  levels = ts_levels_collect (table, 0, rows, G_MAXUINT, FALSE);
  return levels->levels->len == rows.n;
}

/* Why the column is an identifier, or NULL if it is not. */
static const char *
explain_identifier (const TsTable *table, int column)
{
  if (ts_vocabulary_names_identifier (ts_table_get_column_name (table, column)))
    return _ ("Its name marks an identifier, which could give the answer away.");
  if (column == 0 && counts_rows (table))
    return _ ("It only counts the rows, which could give the answer away.");
  if (column == 0 && holds_row_names (table))
    return _ ("It only names the rows, which could give the answer away.");
  return NULL;
}

gboolean
ts_table_is_identifier (const TsTable *table, int column)
{
  return explain_identifier (table, column) != NULL;
}

static void
look_for_identifier (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];
  const char *reason = explain_identifier (decisions->data->table, index);

  if (reason != NULL && (column->type != TS_COLUMN_NUMERIC || column->is_whole))
    {
      column->is_identifier = TRUE;
      set_useless (column, reason);
    }
}

static void
obey_options (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];

  if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_CATEGORICAL, index))
    {
      g_autoptr (TsLevels) levels = ts_levels_collect (
          decisions->data->table, index, ts_decisions_get_rows (decisions), MAX_CATEGORIES, FALSE);

      column->n_levels = levels->levels->len;
      set_type (decisions, index, TS_COLUMN_CATEGORICAL, _ ("You chose categories."));
    }
  else if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_NUMERIC, index))
    set_type (decisions, index, TS_COLUMN_NUMERIC, _ ("You chose numbers."));
}

void
ts_decide_type (const TsDecisions *decisions, int index)
{
  const TsCensus *census = &decisions->censuses[index];

  if (census->missing == ts_table_count_rows (decisions->data->table))
    {
      set_type (decisions, index, TS_COLUMN_TEXT, _ ("Every value is missing."));
      set_useless (&decisions->data->columns[index], _ ("It is empty."));
      return;
    }
  if (ts_census_count_strays (census) == 0)
    set_type (decisions, index, TS_COLUMN_NUMERIC, _ ("Every value is a number."));
  else
    decide_with_words (decisions, index);
  look_for_identifier (decisions, index);
  obey_options (decisions, index);
}
