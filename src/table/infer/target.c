/* Which column to predict, when the user has not said. */

#include "base/error.h"
#include "base/text.h"
#include "table/infer/decisions.h"
#include "table/infer/names.h"

#include <glib/gi18n.h>

#define MIN_SORTED_COLUMNS 12
#define MOST_LABELS 64
#define NEIGHBOURS 32
#define FEWEST_TICKS 5

typedef enum
{
  FIT,       /* it may be the target, even if it is an awkward one */
  UNLIKELY,  /* passed over, with a warning */
  UNRELATED, /* nobody would have meant it */
} Fitness;

static gboolean
is_constant (const TsColumn *column)
{
  return column->type == TS_COLUMN_NUMERIC ? column->min == column->max
                                           : column->n_levels == 1 && column->missing == 0;
}

/* The length in characters of the one value that the column has beside empty cells, or else 0. A
 * number other than 1 is no tick. */
static glong
measure_tick (const TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];
  const TsCensus *census = &decisions->censuses[index];
  TsCursor cursor = { decisions->data->table };
  glong length = 0;
  gboolean has_blanks = FALSE;

  if (census->missing == 0
      || (census->numbers > 0
              ? census->min != 1 || census->max != 1 || ts_census_count_strays (census) > 0
              : column->n_levels != 1))
    return 0;
  for (gsize row = 0; row < ts_table_count_rows (cursor.table) && !(has_blanks && length > 0);
       row++)
    {
      char buffer[TS_CELL_TEXT_SIZE];
      const char *text = ts_cursor_get_text (ts_cursor_seek (&cursor, row), index, buffer);

      has_blanks |= *text == '\0';
      if (ts_cursor_get_form (&cursor, index) != TS_FORM_MISSING)
        length = census->numbers > 0 ? 1 : g_utf8_strlen (text, -1);
    }
  return has_blanks ? length : 0;
}

static Fitness
judge (const TsDecisions *decisions, int index)
{
  const TsColumn *column = &decisions->data->columns[index];
  const TsCensus *census = &decisions->censuses[index];
  gsize rows = ts_table_count_rows (decisions->data->table);
  gsize known = rows - column->missing;

  if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, index) || column->is_identifier
      || ts_decisions_get_declared (decisions, index).role == TS_DECLARED_IGNORED
      || column->type == TS_COLUMN_DATE || ts_decisions_is_empty (decisions, index))
    return UNRELATED;
  if (column->type == TS_COLUMN_TEXT)
    return decisions->notes[index].rival_units != NULL || census->numbers > census->words
               ? FIT
               : UNLIKELY;
  if (rows > 1 && is_constant (column))
    return UNLIKELY;
  if (known >= FEWEST_TICKS && measure_tick (decisions, index) == 1)
    return FIT;
  /* A column of remarks is mostly empty, or never says the same twice. */
  if (column->type == TS_COLUMN_CATEGORICAL
      && ((rows > 4 && (gsize) column->n_levels == rows)
          || (4 * known < rows && (column->n_levels == 1 || known < 2 * (gsize) column->n_levels))))
    return UNLIKELY;
  return FIT;
}

static int
find_last (const TsDecisions *decisions, Fitness worst)
{
  int index = decisions->data->n_columns - 1;

  while (index >= 0 && judge (decisions, index) > worst)
    index--;
  return index;
}

/* How strongly the name says that this is the target, from 0 to 3. */
static int
rate_name (const TsDecisions *decisions, int index, gboolean is_at_an_end)
{
  const TsColumn *columns = decisions->data->columns;
  const char *name = columns[index].name;

  /* A y that follows an x is a coordinate, and one before an m is a year. */
  if (g_ascii_strcasecmp (name, "y") == 0
      && ((index > 0 && g_ascii_strcasecmp (columns[index - 1].name, "x") == 0)
          || (index + 1 < decisions->data->n_columns && columns[index].min > 1000
              && g_ascii_strcasecmp (columns[index + 1].name, "m") == 0)))
    return 0;
  return ts_name_is (name, TS_NAME_TARGET) ? 3
         : ts_name_is (name, TS_NAME_OUTCOME)
             ? 2
             : is_at_an_end && ts_name_is (name, TS_NAME_LIKELY_TARGET);
}

/* The column whose name outdoes that of @last, or else @last. */
static int
find_named (const TsDecisions *decisions, int first, int last)
{
  const TsColumn *columns = decisions->data->columns;
  int best = last;
  int highest = rate_name (decisions, last, TRUE);

  /* A name that is as often an input's yields to a last column that looks like an answer. */
  if (highest == 0)
    highest = ts_name_is (columns[last].name, TS_NAME_AMOUNT) || columns[last].n_levels == 2
              || ts_census_is_binary (&decisions->censuses[last])
              || ts_name_is (columns[last].name, TS_NAME_CLASS);
  for (int i = decisions->data->n_columns - 1; i >= 0; i--)
    {
      int rating = rate_name (decisions, i, i == first);

      /* An empty or a constant one is still meant, but a label of free text only names the rows. */
      if (rating > highest && !ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, i)
          && (judge (decisions, i) == FIT || ts_decisions_is_empty (decisions, i)
              || is_constant (&columns[i])))
        {
          best = i;
          highest = rating;
        }
    }
  return best;
}

static gboolean
has_few_values (const TsColumn *column)
{
  if (column->type == TS_COLUMN_CATEGORICAL)
    return column->n_levels > 1 && column->n_levels <= MOST_LABELS;
  return column->type == TS_COLUMN_NUMERIC && column->is_whole && column->min < column->max
         && column->max - column->min < MOST_LABELS;
}

static gboolean
is_in_runs (const TsDecisions *decisions, int index)
{
  TsRowSet rows = ts_decisions_get_rows (decisions);
  g_autoptr (TsLevels) levels =
      ts_levels_collect (decisions->data->table, index, rows, MOST_LABELS, FALSE);
  g_autofree int *found = ts_levels_find_rows (decisions->data->table, index, levels, rows);
  guint runs = 1;

  for (gsize row = 1; row < rows.n; row++)
    runs += found[row] != found[row - 1];
  return runs == levels->levels->len && rows.n >= 5 * (gsize) runs;
}

static gboolean
ends_in_digit (const char *name)
{
  return g_ascii_isdigit (name[strlen (name) - 1]);
}

/* Tables of pixels or spectra put the label first. It is then the one column unlike the others,
 * which have no names or only numbered ones. */
static gboolean
has_label_first (const TsDecisions *decisions, int first)
{
  const TsColumn *columns = decisions->data->columns;
  int n = decisions->data->n_columns, alike = 0;
  const TsColumn *last = &columns[n - 1];
  double highest = -G_MAXDOUBLE, nearby = 0;

  if (n - first < MIN_SORTED_COLUMNS || !has_few_values (&columns[first]))
    return FALSE;
  for (int i = first + 1; i < n; i++)
    if (columns[i].type != TS_COLUMN_NUMERIC || !ends_in_digit (columns[i].name))
      return FALSE;
  for (int i = first + 1; i < n - 1; i++)
    {
      highest = MAX (highest, columns[i].max);
      nearby = i >= n - NEIGHBOURS ? MAX (nearby, columns[i].max) : 0;
      alike += has_few_values (&columns[i]) && columns[i].max == columns[first].max;
    }
  if (columns[first].type == TS_COLUMN_NUMERIC && 10 * alike > n)
    return FALSE;
  /* A corner of a picture is nearly always blank, which a label is not. */
  if (has_few_values (last) && last->max != highest
      && (last->max == 1 || last->mean - last->min > (last->max - last->min) / 20))
    return FALSE;
  return (n > TS_FEW_VALUES && last->max <= 2 * nearby) || is_in_runs (decisions, first);
}

/* A last column with one word throughout is probably the class, in a file cut down to one class.
 * Choosing another target would hide that from the user. */
static gboolean
ends_with_lone_class (const TsDecisions *decisions)
{
  const TsColumn *column = &decisions->data->columns[decisions->data->n_columns - 1];

  return column->role == TS_ROLE_INPUT && column->type == TS_COLUMN_CATEGORICAL
         && is_constant (column);
}

static int
find_last_resort (const TsDecisions *decisions)
{
  int index = decisions->data->n_columns - 1;

  while (index >= 0
         && (ts_decisions_is_listed (decisions, TS_DATA_OPTION_IGNORE, index)
             || ts_decisions_is_empty (decisions, index)
             || decisions->data->columns[index].type == TS_COLUMN_DATE))
    index--;
  return index;
}

static void
warn_of_passing_over (TsDecisions *decisions, int passed, int target)
{
  const TsColumn *column = &decisions->data->columns[passed];
  g_autofree char *name = ts_text_quote (column->name);
  g_autofree char *chosen = ts_text_quote (decisions->data->columns[target].name);

  decisions->notes[passed].is_passed_over = TRUE;
  ts_warnings_add_curable (
      decisions->warnings, TS_REMEDY ("target"),
      g_strdup_printf (is_constant (column)
                           ? _ ("Column %s is constant, so it cannot be the target. The guess is "
                                "%s; choose the target if that is wrong.")
                           : _ ("Column %s looks like remarks, so it was not taken for the target. "
                                "The guess is %s; choose the target if that is wrong."),
                       name, chosen));
}

static gboolean
check_usable (const TsDecisions *decisions, int index, GError **error)
{
  const TsColumn *column = &decisions->data->columns[index];
  const char *units = decisions->notes[index].rival_units;
  g_autofree char *name = ts_text_quote (column->name);

  if (ts_decisions_is_empty (decisions, index))
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET, TS_REMEDY ("target"),
                  _ ("No row has a value to predict in %s. Choose another target."), name);
  else if (units != NULL)
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET, TS_REMEDY ("target"),
                  _ ("%s looks like the target, but mixes units that cannot be converted: %s. "
                     "Give its values one unit, or choose another target."),
                  name, units);
  else if (column->type == TS_COLUMN_TEXT && judge (decisions, index) == FIT)
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET,
                  TS_REMEDY ("numeric", .alternative = "target"),
                  _ ("%s looks like the target, but mixes numbers with words. If the words are "
                     "gaps, make it numeric; otherwise choose the target."),
                  name);
  else
    return TRUE;
  return FALSE;
}

int
ts_guess_target (TsDecisions *decisions, const char **reason, GError **error)
{
  const TsData *data = decisions->data;
  int last = find_last (decisions, FIT), unlikely = find_last (decisions, UNLIKELY);
  int first = 0, target;

  if (last < 0 && (last = unlikely) < 0 && (last = find_last_resort (decisions)) < 0)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET, TS_REMEDY ("separator"), "%s",
                    _ ("No column can be predicted: each is empty, left out, or holds dates. "
                       "Check the separator."));
      return -1;
    }
  if (data->columns[last].type == TS_COLUMN_NUMERIC && ends_with_lone_class (decisions))
    last = data->n_columns - 1;
  while (first < last && judge (decisions, first) != FIT)
    first++;

  target = find_named (decisions, first, last);
  if (rate_name (decisions, target, TRUE) > 0)
    *reason = _ ("Its name suggests that it is the one to predict.");
  else if (has_label_first (decisions, first))
    {
      target = first;
      *reason = _ ("It comes first and is unlike the other columns, as a label is.");
    }
  else
    {
      *reason = _ ("It is the last usable column.");
      if (unlikely > target)
        warn_of_passing_over (decisions, unlikely, target);
    }
  return check_usable (decisions, target, error) ? target : -1;
}

gboolean
ts_decide_ticks (const TsDecisions *decisions)
{
  gboolean any = FALSE;

  for (guint i = 0; i < decisions->targets->len && decisions->record == NULL; i++)
    {
      int index = g_array_index (decisions->targets, int, i);
      TsColumn *column = &decisions->data->columns[index];
      g_autofree char *name = ts_text_quote (column->name);

      if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_LITERAL, index)
          || decisions->censuses[index].missing < FEWEST_TICKS
          || measure_tick (decisions, index) == 0)
        continue;
      any = column->reading.blank_is_zero = column->is_interpreted = TRUE;
      column->n_levels = 2;
      ts_warnings_add_curable (
          decisions->warnings, TS_REMEDY ("literal"),
          g_strdup_printf (_ ("Column %s holds one value or nothing, like a box that is ticked or "
                              "not, so an empty cell counts as the class 0."),
                           name));
    }
  return any;
}
