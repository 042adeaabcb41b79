/* What the user should know about the decisions. */

#include "base/text.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>

#define MAX_COLUMN_WARNINGS 12

typedef gboolean (*ColumnTest) (const TsDecisions *decisions, int column);

char *
ts_describe_strays (const char *column, const TsReading *reading, gsize n, const char *first,
                    gsize row)
{
  g_autofree char *name = ts_text_quote (column);
  g_autofree char *example = ts_text_quote (first);
  g_autofree char *unit = ts_text_quote (reading->unit);

  if (ts_reading_is_date (reading))
    return g_strdup_printf (ngettext ("In column %s, %zu value is not a date or time like the "
                                      "others, and counts as missing: %s, in row %zu.",
                                      "In column %s, %zu values are not dates or times like the "
                                      "others, and count as missing. The first is %s, in row %zu.",
                                      n),
                            name, n, example, row + 1);
  if (reading->unit[0] != '\0')
    return g_strdup_printf (ngettext ("In column %s, %zu value cannot be read as a number in %s, "
                                      "and counts as missing: %s, in row %zu.",
                                      "In column %s, %zu values cannot be read as numbers in %s, "
                                      "and count as missing. The first is %s, in row %zu.",
                                      n),
                            name, n, unit, example, row + 1);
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

  return ts_column_type_has_values (column->type) && column->role != TS_ROLE_IGNORED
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
        g_autofree char *first = ts_survey_dup_first_stray (decisions->data, i, &row);

        ts_warnings_add (decisions->warnings,
                         ts_describe_strays (
                             decisions->data->columns[i].name, &decisions->data->columns[i].reading,
                             ts_census_count_strays (&decisions->censuses[i]), first, row));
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

  if (column->role == TS_ROLE_IGNORED || decisions->notes[index].is_passed_over
      || decisions->data->kept.n == 1)
    return FALSE;
  return ts_column_type_has_values (column->type) ? column->min == column->max
                                                  : column->n_levels == 1 && column->missing == 0;
}

/* Whether a few words kept a column of numbers from being numeric. Codes or grades such as 0, 1, 2,
 * 3+ do not count. */
static gboolean
is_mixed (const TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];
  const TsCensus *census = &decisions->censuses[index];

  if (ts_column_type_has_values (column->type) || column->is_interpreted
      || census->numbers <= census->words
      || (decisions->named[index] & ~(1 << TS_DATA_OPTION_TARGET)) != 0)
    return FALSE;
  return census->has_fractions || census->words == 1
         || (column->n_levels > TS_FEW_VALUES
             && (column->role != TS_ROLE_IGNORED || census->numbers >= 4 * (gsize) census->words));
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
warn_of_reading (TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];
  TsColumnNotes *notes = &decisions->notes[index];
  g_autofree char *name = ts_text_quote (column->name);

  if (notes->rival_units != NULL && column->type != TS_COLUMN_NUMERIC
      && !ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, index))
    ts_warnings_add_curable (
        decisions->warnings, TS_REMEDY ("numeric"),
        g_strdup_printf (_ ("Column %s mixes units that cannot be converted, and was not read as "
                            "numbers: %s. Make it numeric to keep the commonest unit."),
                         name, notes->rival_units));
  if (column->role == TS_ROLE_IGNORED || column->type != TS_COLUMN_NUMERIC)
    return;
  if (notes->warning != NULL)
    ts_warnings_add (decisions->warnings, g_steal_pointer (&notes->warning));
  if (notes->mixes_percentages)
    ts_warnings_add (decisions->warnings,
                     g_strdup_printf (_ ("Column %s mixes percentages with plain numbers above 1. "
                                         "A percentage is read as a fraction, and a plain number "
                                         "as it is."),
                                      name));
  if (notes->guessed_mark)
    ts_warnings_add_curable (decisions->warnings, TS_REMEDY ("decimal"),
                             g_strdup_printf (column->reading.decimal_mark == '.'
                                                  ? _ ("In column %s the decimal mark was taken to "
                                                       "be a point; choose it if that is wrong.")
                                                  : _ ("In column %s the decimal mark was taken to "
                                                       "be a comma; choose it if that is wrong."),
                                              name));
}

static void
warn_of_similar_values (TsDecisions *decisions, TsColumnRole role)
{
  int found = 0;

  for (int i = 0; i < decisions->data->n_columns; i++)
    {
      const TsColumn *column = &decisions->data->columns[i];
      const char *pair = decisions->notes[i].similar;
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
  if (data->n_usable_rows < data->kept.n)
    ts_warnings_add (decisions->warnings,
                     ts_describe_unusable_rows (data->kept.n - data->n_usable_rows));
  warn_of_similar_values (decisions, TS_ROLE_TARGET);
  warn_of_similar_values (decisions, TS_ROLE_INPUT);
  warn_of_strays (decisions);
  for (int i = 0, before = decisions->warnings->n;
       i < data->n_columns && (int) decisions->warnings->n < before + MAX_COLUMN_WARNINGS; i++)
    warn_of_reading (decisions, i);
  warn_of_columns (decisions);
}
