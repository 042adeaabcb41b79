/* What the user should know about the decisions. */

#include "base/text.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>

#define MAX_COLUMN_WARNINGS 12
#define LONGEST_UNIT 12

typedef gboolean (*ColumnTest) (const TsDecisions *decisions, int column);

char *
ts_describe_strays (const char *column, gsize n, const char *first, gsize row)
{
  g_autofree char *name = ts_text_quote (column);
  g_autofree char *example = ts_text_quote (first);

  return g_strdup_printf (
      ngettext (
          "In column %s, %zu value is not a usable number and counts as missing: %s, in row "
          "%zu.",
          "In column %s, %zu values are not usable numbers and count as missing. The first is "
          "%s, in row %zu.",
          n),
      name, n, example, row + 1);
}

static gboolean
has_strays (const TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];

  return column->type == TS_COLUMN_NUMERIC && column->role != TS_ROLE_IGNORED
         && ts_census_count_strays (&decisions->censuses[index]) > 0;
}

static void
warn_of_strays (TsDecisions *decisions)
{
  int found = 0;

  for (int i = 0; i < decisions->data->n_columns; i++)
    if (has_strays (decisions, i) && found++ < MAX_COLUMN_WARNINGS)
      {
        gsize row;
        g_autofree char *first = ts_survey_dup_first_stray (decisions->data->table, i, &row);

        ts_warnings_add (decisions->warnings,
                         ts_describe_strays (decisions->data->columns[i].name,
                                             ts_census_count_strays (&decisions->censuses[i]),
                                             first, row));
      }
  if ((found -= MAX_COLUMN_WARNINGS) > 0)
    ts_warnings_add (decisions->warnings,
                     g_strdup_printf (ngettext ("%d more column has such values.",
                                                "%d more columns have such values.", found),
                                      found));
}

static gboolean
is_constant (const TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];

  if (column->role == TS_ROLE_IGNORED || ts_table_count_rows (decisions->data->table) == 1)
    return FALSE;
  return column->type == TS_COLUMN_NUMERIC ? column->min == column->max
                                           : column->n_levels == 1 && column->missing == 0;
}

/* Whether a few words kept a column of numbers from being numeric. Codes or grades such as 0, 1, 2,
 * 3+ do not count. */
static gboolean
is_mixed (const TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];
  const TsCensus *census = &decisions->censuses[index];

  if (column->type == TS_COLUMN_NUMERIC || census->numbers <= census->words
      || (decisions->named[index] & ~(1 << TS_DATA_OPTION_TARGET)) != 0)
    return FALSE;
  return census->has_fractions || census->words == 1
         || (column->n_levels > TS_FEW_VALUES
             && (column->role != TS_ROLE_IGNORED || census->numbers >= 4 * (gsize) census->words));
}

/* "mm" in "39.1 mm", or NULL. */
static const char *
find_unit (const char *value)
{
  const char *unit = value + strspn (value, G_CSET_DIGITS "+-., ");
  gboolean follows_digit = value + strcspn (value, G_CSET_DIGITS) < unit;
  gboolean is_word = *unit != '\0' && strlen (unit) <= LONGEST_UNIT && !strpbrk (unit, " :");

  return follows_digit && is_word ? unit : NULL;
}

/* Whether most values are a number and the same unit. A column with only a few, such as "1 min" and
 * "15 min", works as categories and does not count. */
static gboolean
has_units (const TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];
  g_autoptr (TsLevels) levels = NULL;
  const char *shared = NULL;
  guint matches = 0;

  if (column->type == TS_COLUMN_NUMERIC || column->n_levels <= TS_FEW_VALUES
      || (decisions->named[index] & ~(1 << TS_DATA_OPTION_TARGET)) != 0)
    return FALSE;

  levels = ts_levels_collect (decisions->data->table, index, ts_decisions_get_rows (decisions),
                              TS_FEW_VALUES, FALSE);
  for (guint i = 0; i < levels->levels->len; i++)
    {
      const char *unit = find_unit (ts_levels_get (levels, i)->name);

      shared = shared != NULL ? shared : unit;
      matches += unit != NULL && g_str_equal (unit, shared);
    }
  return 5 * matches >= 4 * levels->levels->len;
}

static gboolean
is_target_and_ignored (const TsDecisions *decisions, int index)
{
  return ts_decisions_is_listed (decisions, TS_DATA_OPTION_TARGET, index)
         && ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, index);
}

static char *
list_columns (const TsDecisions *decisions, ColumnTest test, guint *n)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (int i = 0; i < decisions->data->n_columns; i++)
    if (test (decisions, i))
      g_ptr_array_add (names, (char *) decisions->data->columns[i].name);
  *n = names->len;
  return names->len > 0 ? ts_text_quote_list ((const char *const *) names->pdata) : NULL;
}

static void
warn_of_columns (TsDecisions *decisions)
{
  guint n_constant, n_mixed, n_both;
  g_autofree char *constant = list_columns (decisions, is_constant, &n_constant);
  g_autofree char *mixed = list_columns (decisions, is_mixed, &n_mixed);
  g_autofree char *both = list_columns (decisions, is_target_and_ignored, &n_both);

  if (constant != NULL)
    ts_warnings_add (
        decisions->warnings,
        g_strdup_printf (
            ngettext ("%u column is constant, so nothing can be learned from it: %s.",
                      "%u columns are constant, so nothing can be learned from them: %s.",
                      n_constant),
            n_constant, constant));
  if (mixed != NULL)
    ts_warnings_add_curable (
        decisions->warnings, TS_REMEDY ("numeric"),
        g_strdup_printf (
            ngettext ("Column %s mixes numbers with words, and was not read as numbers. "
                      "If the words are gaps, make it numeric.",
                      "Columns %s mix numbers with words, and were not read as numbers. "
                      "If the words are gaps, make them numeric.",
                      n_mixed),
            mixed));
  if (both != NULL)
    ts_warnings_add (decisions->warnings,
                     g_strdup_printf (_ ("A target cannot be left out, so %s stays."), both));
}

static void
warn_of_units (TsDecisions *decisions)
{
  guint n;
  g_autofree char *names = list_columns (decisions, has_units, &n);

  if (names != NULL)
    ts_warnings_add (
        decisions->warnings,
        g_strdup_printf (ngettext ("Column %s has a unit after each number, and was not read as "
                                   "numbers. Remove the unit from its values.",
                                   "Columns %s have a unit after each number, and were not read as "
                                   "numbers. Remove the units from their values.",
                                   n),
                         names));
}

static void
warn_of_similar_values (TsDecisions *decisions, TsColumnRole role)
{
  int found = 0;

  for (int i = 0; i < decisions->data->n_columns; i++)
    {
      const TsColumn *column = &decisions->data->columns[i];
      const char *pair = g_ptr_array_index (decisions->similar, i);
      g_autofree char *name = NULL;

      if (pair == NULL || column->role != role || column->type != TS_COLUMN_CATEGORICAL
          || found++ >= MAX_COLUMN_WARNINGS)
        continue;
      name = ts_text_quote (column->name);
      ts_warnings_add (
          decisions->warnings,
          g_strdup_printf (_ ("Column %s has values that differ only in letter case or a "
                              "full stop, and count as different: %s."),
                           name, pair));
    }
}

char *
ts_describe_unusable_rows (gsize n)
{
  return g_strdup_printf (ngettext ("%zu row has no value to predict, and is left out.",
                                    "%zu rows have no value to predict, and are left out.", n),
                          n);
}

void
ts_decide_warnings (TsDecisions *decisions)
{
  const TsData *data = decisions->data;

  ts_warnings_extend (decisions->warnings, ts_table_get_warnings (data->table));
  if (data->n_usable_rows < ts_table_count_rows (data->table))
    ts_warnings_add (
        decisions->warnings,
        ts_describe_unusable_rows (ts_table_count_rows (data->table) - data->n_usable_rows));
  warn_of_similar_values (decisions, TS_ROLE_TARGET);
  warn_of_similar_values (decisions, TS_ROLE_INPUT);
  warn_of_strays (decisions);
  warn_of_units (decisions);
  warn_of_columns (decisions);
}
