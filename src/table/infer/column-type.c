/* Numbers, dates, categories or text, and whether such a column is of any use. */

#include "base/text.h"
#include "table/infer/decisions.h"
#include "table/infer/names.h"
#include "table/infer/spellings.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_CATEGORIES 10000
#define MIN_FREE_TEXT_CELLS 20
#define MIN_COUNTED_ROWS 10
#define SAMPLED_ROWS 1000
#define PROBED_ROWS 64
#define LARGEST_EXACT_WHOLE 0x1p53

void
ts_column_notes_add (TsColumnNotes *notes, char *sentence)
{
  ts_text_add_sentence (&notes->details, sentence);
  g_free (sentence);
}

TsRowSet
ts_decisions_sample_known_rows (const TsDecisions *decisions, int index, guint32 **storage)
{
  TsRowSet rows = ts_decisions_get_rows (decisions);
  TsCursor cursor = { decisions->data->table };
  gsize n = 0;

  if (2 * (gsize) decisions->censuses[index].missing < rows.n)
    return ts_row_set_sample (rows, SAMPLED_ROWS, storage);
  *storage = g_new (guint32, SAMPLED_ROWS);
  for (gsize row = 0; row < rows.n && n < SAMPLED_ROWS; row++)
    if (ts_cursor_get_form (ts_cursor_seek (&cursor, row), index) != TS_FORM_MISSING)
      (*storage)[n++] = row;
  return (TsRowSet){ *storage, n };
}

void
ts_decisions_update_column (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];
  const TsCensus *census = &decisions->censuses[index];
  gboolean has_values = ts_column_type_has_values (column->type);
  gboolean has_numbers = has_values && census->numbers > 0;

  column->has_numbers = census->numbers > 0;
  column->is_whole = !census->has_fractions;
  column->missing = census->missing + (has_values ? ts_census_count_strays (census) : 0);
  column->min = has_numbers ? census->min : NAN;
  column->max = has_numbers ? census->max : NAN;
  column->mean =
      has_numbers ? CLAMP (census->sum / census->numbers, census->min, census->max) : NAN;
}

void
ts_decisions_set_type (const TsDecisions *decisions, int index, TsColumnType type, char *reason)
{
  TsColumn *column = &decisions->data->columns[index];

  column->type = type;
  g_free (column->type_reason);
  column->type_reason = reason;
  ts_decisions_update_column (decisions, index);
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

static TsLevels *
collect_levels (const TsDecisions *decisions, int index, guint limit)
{
  TsLevels *levels = ts_levels_collect (decisions->data->table, index,
                                        ts_decisions_get_rows (decisions), limit, FALSE);

  decisions->data->columns[index].n_levels = levels->levels->len;
  return levels;
}

/* The share of cells whose value occurs once is the chance that a new row brings a new value. */
static gboolean
seldom_repeats (const TsLevels *levels, gsize cells)
{
  gsize singles = 0;

  for (guint i = 0; i < levels->levels->len; i++)
    singles += ts_levels_get (levels, i)->count == 1;
  return levels->levels->len > MAX_CATEGORIES
         || (cells >= MIN_FREE_TEXT_CELLS && 2 * (gsize) levels->levels->len > cells
             && 5 * singles > 2 * cells);
}

/* Returns the levels, which are complete if the column is categorical. */
static TsLevels *
decide_with_words (const TsDecisions *decisions, int index)
{
  const TsCensus *census = &decisions->censuses[index];
  gsize cells = census->numbers + ts_census_count_strays (census);
  gboolean is_mostly_numbers = ts_is_mostly (census->numbers, census->words);
  TsLevels *levels =
      collect_levels (decisions, index, is_mostly_numbers ? TS_FEW_VALUES : MAX_CATEGORIES);
  gsize distinct = levels->levels->len;

  if (distinct <= TS_FEW_VALUES && cells >= 2 * distinct && has_named_level (levels, census))
    set_type (decisions, index, TS_COLUMN_CATEGORICAL, _ ("A few values repeat."));
  else if (is_mostly_numbers)
    set_type (decisions, index, TS_COLUMN_NUMERIC,
              _ ("Most values are numbers; the others count as missing."));
  else if (seldom_repeats (levels, cells))
    {
      set_type (decisions, index, TS_COLUMN_TEXT, _ ("It holds text that seldom repeats."));
      set_useless (&decisions->data->columns[index],
                   _ ("Free text has too many values to learn from."));
    }
  else
    set_type (decisions, index, TS_COLUMN_CATEGORICAL, _ ("Its values are words."));
  return levels;
}

/* Whether the values all have five digits or all six, and some begin with 0. */
static gboolean
has_leading_zeros (const TsDecisions *decisions, int index)
{
  g_autofree guint32 *storage = NULL;
  TsRowSet rows = ts_row_set_sample (ts_decisions_get_rows (decisions), PROBED_ROWS, &storage);
  TsCursor cursor = { decisions->data->table };
  gsize width = decisions->censuses[index].max < 1e5 ? 5 : 6;
  gboolean any = FALSE;

  for (gsize i = 0; i < rows.n; i++)
    if (!isnan (ts_cursor_get_number (ts_cursor_seek (&cursor, ts_row_set_get (rows, i)), index)))
      {
        char buffer[TS_CELL_TEXT_SIZE];
        const char *text = ts_cursor_get_text (&cursor, index, buffer);

        if (strlen (text) != width || strspn (text, G_CSET_DIGITS) != width)
          return FALSE;
        any |= *text == '0';
      }
  return any;
}

/* Long numbers that measure something are either round or seldom the same twice. */
static gboolean
repeats_like_codes (const TsLevels *levels, const TsCensus *census)
{
  guint n = levels->levels->len, round = 0;

  for (guint i = 0; i < n; i++)
    round += fmod (ts_levels_get (levels, i)->number, 10) == 0;
  return n >= 10 && n <= TS_MAX_CLASSES && census->numbers >= 10 * n && 2 * round < n
         && census->max - census->min > 10.0 * n;
}

static gboolean
has_levels_that_round_alike (TsLevels *levels)
{
  ts_levels_sort (levels, G_MAXUINT);
  for (guint i = 1; i < levels->levels->len; i++)
    if (ts_levels_get (levels, i)->number == ts_levels_get (levels, i - 1)->number)
      return TRUE;
  return FALSE;
}

static gboolean
may_be_target (const TsDecisions *decisions, int index)
{
  return decisions->targets->len > 0
             ? ts_decisions_is_listed (decisions, TS_DATA_OPTION_TARGET, index)
             : index == decisions->data->n_columns - 1;
}

/* Why the whole numbers of a column are really labels, or NULL if they are not. */
static const char *
explain_labels (const TsDecisions *decisions, int index)
{
  const TsCensus *census = &decisions->censuses[index];
  const char *name = decisions->data->columns[index].name;
  gboolean is_long = MAX (census->max, -census->min) >= LARGEST_EXACT_WHOLE;
  gboolean has_postal_length = census->min >= 0 && census->max >= 1e3 && census->max < 1e6;
  g_autoptr (TsLevels) levels = NULL;

  if (census->min == census->max && !is_long)
    return census->missing > 0 && (census->max == 1 || 20 * census->missing > census->numbers)
                   && !ts_decisions_is_listed (decisions, TS_DATA_OPTION_TARGET, index)
               ? _ ("It holds one value or nothing, like a box that is ticked or not.")
               : NULL;
  if (census->min >= 0 && census->max > 1 && ts_name_is (name, TS_NAME_CODE))
    return _ ("Its name says that its numbers are codes, such as postcodes.");
  if (has_postal_length && has_leading_zeros (decisions, index))
    return _ ("Its numbers are codes of one length, some with a leading zero, like postcodes.");
  if (!is_long
      && !(has_postal_length && census->min >= (census->max < 1e5 ? 1e4 : 1e5)
           && !may_be_target (decisions, index) && !ts_name_is (name, TS_NAME_AMOUNT)
           && !ts_name_is (name, TS_NAME_MEASURE)))
    return NULL;
  levels = collect_levels (decisions, index, TS_MAX_CLASSES);
  if (!is_long)
    return repeats_like_codes (levels, census)
               ? _ ("Its numbers are of one length and repeat, like postcodes.")
               : NULL;
  return levels->levels->len <= MIN (TS_MAX_CLASSES, census->numbers / 2)
                 && has_levels_that_round_alike (levels)
             ? _ ("Its numbers are codes, too long to be told apart as amounts.")
             : NULL;
}

static TsLevels *
look_for_labels (const TsDecisions *decisions, int index)
{
  const char *reason = explain_labels (decisions, index);
  TsLevels *levels = reason != NULL ? collect_levels (decisions, index, MAX_CATEGORIES) : NULL;

  if (reason == NULL)
    return NULL;
  decisions->data->columns[index].is_interpreted = TRUE;
  if (!seldom_repeats (levels, decisions->censuses[index].numbers))
    set_type (decisions, index, TS_COLUMN_CATEGORICAL, reason);
  else
    {
      set_type (decisions, index, TS_COLUMN_TEXT, reason);
      set_useless (&decisions->data->columns[index], _ ("Its codes seldom repeat."));
    }
  return levels;
}

static char *
explain_date (const TsReading *reading)
{
  if (!reading->has_dates)
    return g_strdup (_ ("It holds times of day."));
  switch (reading->order)
    {
    case TS_DATE_ORDER_DMY:
      return g_strdup (_ ("It holds dates, with the day before the month."));
    case TS_DATE_ORDER_MDY:
      return g_strdup (_ ("It holds dates, with the month before the day."));
    case TS_DATE_ORDER_YMD:
      return g_strdup (_ ("It holds dates, with the year first."));
    default:
      return g_strdup (_ ("It holds dates."));
    }
}

static char *
explain_numbers (const TsColumn *column, const TsCensus *census)
{
  const TsReading *reading = &column->reading;
  g_autofree char *unit = ts_text_quote (reading->unit);

  if (reading->unit[0] != '\0')
    return g_strdup_printf (_ ("Its values are numbers in %s."), unit);
  if (column->is_interpreted)
    return g_strdup (_ ("Its values are numbers."));
  return g_strdup (ts_census_count_strays (census) == 0
                       ? _ ("Every value is a number.")
                       : _ ("Most values are numbers; the others count as missing."));
}

/* Returns the column's levels, if it has collected them all. */
static TsLevels *
decide_by_values (const TsDecisions *decisions, int index)
{
  const TsCensus *census = &decisions->censuses[index];
  TsColumn *column = &decisions->data->columns[index];
  g_autoptr (TsLevels) levels = NULL;

  column->is_interpreted = ts_reading_is_date (&column->reading)
                           || decisions->notes[index].has_suffixes
                           || decisions->notes[index].details != NULL;
  if (ts_reading_is_date (&column->reading))
    {
      ts_decisions_set_type (decisions, index, TS_COLUMN_DATE, explain_date (&column->reading));
      return NULL;
    }
  if (decisions->notes[index].rival_units != NULL)
    {
      set_type (decisions, index, TS_COLUMN_TEXT, _ ("It mixes units that cannot be converted."));
      set_useless (column, _ ("Its numbers cannot be compared with each other."));
      column->is_interpreted = TRUE;
      return collect_levels (decisions, index, MAX_CATEGORIES);
    }
  if (ts_census_count_strays (census) == 0 || column->is_interpreted)
    ts_decisions_set_type (decisions, index, TS_COLUMN_NUMERIC, explain_numbers (column, census));
  else
    levels = decide_with_words (decisions, index);
  if (column->type != TS_COLUMN_NUMERIC)
    return g_steal_pointer (&levels);
  if (census->has_fractions || column->is_interpreted
      || ts_decisions_is_listed (decisions, TS_DATA_OPTION_LITERAL, index)
      || ts_decisions_is_listed (decisions, TS_DATA_OPTION_NUMERIC, index))
    return NULL;
  return look_for_labels (decisions, index);
}

static gboolean
counts_rows (const TsTable *table)
{
  double first =
      ts_table_count_rows (table) >= MIN_COUNTED_ROWS ? ts_table_get_number (table, 0, 0) : NAN;
  TsCursor cursor = { table };

  /* 1 mm, 2 mm and so on is a measurement. */
  if (first != ts_table_get_number (ts_table_get_written (table), 0, 0))
    return FALSE;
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
  const char *name = ts_table_get_column_name (table, column);

  if (ts_name_is (name, TS_NAME_IDENTIFIER))
    return _ ("Its name marks an identifier, which could give the answer away.");
  if (column == 0 && !ts_name_is (name, TS_NAME_MEASURE) && counts_rows (table))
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

  column->is_counter = index == 0 && counts_rows (decisions->data->table);
  if (reason == NULL || (column->type == TS_COLUMN_NUMERIC && !column->is_whole))
    return;
  column->is_identifier = TRUE;
  set_useless (column, reason);
}

static void
obey_file (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];
  TsDeclaredColumn declared = ts_decisions_get_declared (decisions, index);

  if (declared.type == TS_DECLARED_CATEGORICAL)
    set_type (decisions, index, TS_COLUMN_CATEGORICAL, _ ("The file declares categories."));
  else if (declared.type == TS_DECLARED_NUMERIC)
    set_type (decisions, index, TS_COLUMN_NUMERIC, _ ("The file declares numbers."));
  else if (declared.type == TS_DECLARED_TEXT)
    set_type (decisions, index, TS_COLUMN_TEXT, _ ("The file declares text."));

  if (declared.type != TS_DECLARED_NO_TYPE)
    column->ignored_by_default = FALSE;
  if (declared.type == TS_DECLARED_TEXT)
    set_useless (column, _ ("Free text has too many values to learn from."));
  if (declared.role == TS_DECLARED_IGNORED)
    set_useless (column, _ ("The file says that it is not an input."));
}

static void
obey_options (const TsDecisions *decisions, int index)
{
  if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_CATEGORICAL, index))
    set_type (decisions, index, TS_COLUMN_CATEGORICAL, _ ("You chose categories."));
  else if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_NUMERIC, index))
    set_type (decisions, index, TS_COLUMN_NUMERIC, _ ("You chose numbers."));
  if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_LITERAL, index))
    ts_column_notes_add (&decisions->notes[index],
                         g_strdup (_ ("You chose to read it as written.")));
}

/* A model does not record its target's type, but numbers are categories only if the user or their
 * length made them so, and then they have no words among them. */
static TsColumnType
find_recorded_type (const TsDecisions *decisions, int index)
{
  const TsRecordedColumn *recorded = decisions->notes[index].recorded;
  const TsRecord *record = decisions->record;
  double value;

  if (recorded->role == TS_ROLE_INPUT)
    return recorded->type;
  if (record->task != TS_TASK_CLASSIFY || recorded->reading.has_quantities)
    return TS_COLUMN_NUMERIC;
  for (const char *const *name = record->classes; *name != NULL; name++)
    if (!ts_form_is_number (ts_number_parse (*name, strlen (*name), 0, &value)))
      return TS_COLUMN_CATEGORICAL;
  return ts_census_count_strays (&decisions->censuses[index]) == 0
                 && decisions->data->columns[index].type == TS_COLUMN_CATEGORICAL
             ? TS_COLUMN_CATEGORICAL
             : TS_COLUMN_NUMERIC;
}

static void
obey_record (const TsDecisions *decisions, int index)
{
  TsColumnType type = find_recorded_type (decisions, index);

  if (type != decisions->data->columns[index].type)
    set_type (decisions, index, type, _ ("The model was trained with it read this way."));
}

static void
look_for_spellings (const TsDecisions *decisions, int index, const TsLevels *levels)
{
  TsColumn *column = &decisions->data->columns[index];
  g_autoptr (GHashTable) rare = NULL;
  g_autoptr (GStrvBuilder) builder = NULL;
  g_autoptr (TsLevels) joined = NULL;
  g_auto (GStrv) names = NULL;

  if (column->reading.joins_spellings && levels->levels->len <= MAX_CATEGORIES)
    rare = ts_spellings_find (decisions->data->table, index, levels);
  if (rare != NULL)
    {
      builder = g_strv_builder_new ();
      for (guint i = 0; i < levels->levels->len; i++)
        {
          const char *name = ts_levels_get (levels, i)->name;
          const char *common = g_hash_table_lookup (rare, name);

          if (common == NULL || ts_levels_find_text (levels, common) == (int) i)
            g_strv_builder_add (builder, name);
        }
      names = g_strv_builder_end (builder);
      joined = ts_levels_new_from_names ((const char *const *) names, FALSE);
      levels = joined;
      column->n_levels = levels->levels->len;
      column->is_interpreted = TRUE;
      ts_column_notes_add (&decisions->notes[index], ts_spellings_describe (rare));
      decisions->spellings[index] = g_steal_pointer (&rare);
    }
  if (levels->levels->len <= TS_MAX_CLASSES)
    decisions->notes[index].similar = ts_levels_quote_similar (levels);
}

void
ts_decide_type (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];
  gboolean interprets = !ts_decisions_is_listed (decisions, TS_DATA_OPTION_LITERAL, index);
  g_autoptr (TsLevels) levels = NULL;

  if (ts_decisions_is_empty (decisions, index))
    {
      set_type (decisions, index, TS_COLUMN_TEXT, _ ("Every value is missing."));
      set_useless (column, _ ("It is empty."));
      return;
    }
  levels = decide_by_values (decisions, index);
  obey_file (decisions, index);
  look_for_identifier (decisions, index);
  obey_options (decisions, index);
  if (decisions->notes[index].recorded != NULL)
    obey_record (decisions, index);
  else if (column->reading.rules != TS_RULES_LITERAL)
    {
      column->reading.has_quantities = interprets && column->type == TS_COLUMN_NUMERIC;
      column->reading.joins_spellings = interprets && column->type == TS_COLUMN_CATEGORICAL;
    }
  if (column->type != TS_COLUMN_CATEGORICAL)
    return;
  if (levels == NULL)
    levels = collect_levels (decisions, index, MAX_CATEGORIES);
  look_for_spellings (decisions, index, levels);
}
