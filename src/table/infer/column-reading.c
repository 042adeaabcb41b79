/* Whether a column's words are really dates or quantities, and how they are to be read. */

#include "base/text.h"
#include "table/infer/date-survey.h"
#include "table/infer/decisions.h"
#include "table/infer/names.h"

#include <glib/gi18n.h>
#include <math.h>

#define PROBED_ROWS 16
#define MOST_SUFFIXES 12
#define MIN_COMPACT_DATES 10
#define MIN_VALUES_BESIDE_LIMIT 8

typedef struct
{
  char text[TS_UNIT_SIZE];
  gsize count;
} Suffix;

typedef struct
{
  Suffix suffixes[MOST_SUFFIXES];
  int n_suffixes;
  gsize cells, words, limits, percentages;
  gsize bare; /* numbers with nothing beside them, except 0, which is the same in any unit */
  gsize bare_above_one;
  guint forms;
  gboolean has_fractions;
  gboolean all_spaced;
} Quantities;

/* The mark that the reader settled on for this column, or 0 if its numbers have none. */
static char
find_decimal_mark (const TsDecisions *decisions, int index)
{
  const TsTable *table = decisions->data->table;
  guint forms = ts_table_get_forms (table, index);
  char mark = ts_data_options_get_mark (&decisions->data->options, TS_DATA_OPTION_DECIMAL);
  TsCursor cursor = { table };

  if (mark != 0 || (mark = ts_forms_get_mark (forms)) != 0
      || !(ts_forms_have (forms, TS_FORM_UNSURE_POINT)
           || ts_forms_have (forms, TS_FORM_UNSURE_COMMA)))
    return mark;
  for (gsize row = 0; row < ts_table_count_rows (table); row++)
    {
      TsForm form = ts_cursor_get_form (ts_cursor_seek (&cursor, row), index);

      if (form == TS_FORM_UNSURE_POINT || form == TS_FORM_UNSURE_COMMA)
        return (fabs (ts_cursor_get_number (&cursor, index)) < 1000)
                       == (form == TS_FORM_UNSURE_POINT)
                   ? '.'
                   : ',';
    }
  return decisions->decimal_mark;
}

/* 20240305 is a number to the table. */
static gboolean
may_hold_compact_dates (const TsDecisions *decisions, int index)
{
  const TsCensus *census = &decisions->censuses[index];

  return !census->has_fractions && census->numbers >= MIN_COMPACT_DATES && census->min >= 18e6
         && census->min < census->max
         && !ts_name_is (decisions->data->columns[index].name, TS_NAME_IDENTIFIER);
}

static gboolean
look_for_dates (const TsDecisions *decisions, int index, TsRowSet sample)
{
  const TsTable *table = decisions->data->table;
  TsReading *reading = &decisions->data->columns[index].reading;
  gboolean chosen = ts_decisions_is_listed (decisions, TS_DATA_OPTION_DATE, index);
  TsDateOrder given =
      ts_date_order_from_name (decisions->data->options.values[TS_DATA_OPTION_DATE_ORDER]);
  TsDateSurvey survey;
  gsize dates, found;

  ts_date_survey_take (&survey, table, index, sample, !chosen);
  dates = MAX (survey.dates[TS_DATE_ORDER_YMD],
               MAX (survey.dates[TS_DATE_ORDER_DMY], survey.dates[TS_DATE_ORDER_MDY]));
  found = MAX (dates, survey.clocks);
  /* Numbers pass for dates only if all of them do. */
  if (!chosen
      && (found == 0 || found < survey.cells * (decisions->censuses[index].words == 0)
          || (5 * found < 4 * survey.cells && 5 * survey.readable < 4 * survey.cells)))
    return FALSE;

  reading->has_dates = dates >= survey.clocks;
  reading->has_times = !reading->has_dates || survey.has_times;
  if (!reading->has_dates)
    return TRUE;
  reading->order = given != TS_DATE_ORDER_UNKNOWN ? given : ts_date_survey_find_order (&survey);
  if (reading->order == TS_DATE_ORDER_UNKNOWN && survey.needs_order)
    {
      ts_date_survey_take (&survey, table, index, ts_decisions_get_rows (decisions), FALSE);
      reading->order = ts_date_survey_find_order (&survey);
    }
  if (reading->order == TS_DATE_ORDER_UNKNOWN && survey.needs_order)
    decisions->notes[index].doubtful_row = MAX (survey.doubtful_row, 1);
  /* 01/01/2024 reads the same either way, and so says nothing of other rows or columns. */
  decisions->notes[index].shows_order =
      survey.doubtful_row > 0 || survey.dates[TS_DATE_ORDER_DMY] != survey.dates[TS_DATE_ORDER_MDY];
  return TRUE;
}

static gboolean
count_suffix (Quantities *found, const char *text)
{
  int i = 0;

  while (i < found->n_suffixes && !g_str_equal (found->suffixes[i].text, text))
    i++;
  if (i == MOST_SUFFIXES)
    return FALSE;
  if (i == found->n_suffixes)
    g_strlcpy (found->suffixes[found->n_suffixes++].text, text, TS_UNIT_SIZE);
  found->suffixes[i].count++;
  return TRUE;
}

/* What a laboratory writes where it found nothing. It has no value, but is no sign of categories.
 */
static gboolean
is_undetected (const char *text)
{
  return g_strv_contains (
      (const char *[]){ "ND", "nd", "N.D.", "BDL", "<LOD", "<LOQ", "未检出", NULL }, text);
}

static void
count_quantity (Quantities *found, const char *text, TsForm form)
{
  TsQuantity quantity;

  found->cells++;
  if (!ts_quantity_parse (text, 0, &quantity))
    {
      found->words += !ts_form_is_number (form) && !is_undetected (text);
      return;
    }
  found->forms |= 1 << quantity.form;
  found->limits += quantity.is_limit;
  found->has_fractions |= quantity.number != floor (quantity.number);
  if (g_str_has_suffix (text, "%"))
    found->percentages++;
  else if (quantity.suffix[0] == '\0')
    {
      found->bare += quantity.number != 0 && !ts_looks_like_code (quantity.number);
      found->bare_above_one += fabs (quantity.number) > 1;
    }
  else
    {
      found->words += !count_suffix (found, quantity.suffix);
      found->all_spaced &= quantity.is_spaced;
    }
}

static Quantities
survey_quantities (const TsTable *table, int column, TsRowSet rows)
{
  Quantities found = { .all_spaced = TRUE };
  TsCursor cursor = { table };

  for (gsize i = 0; i < rows.n && found.words <= MOST_SUFFIXES + found.cells / 2; i++)
    {
      TsForm form = ts_cursor_get_form (ts_cursor_seek (&cursor, ts_row_set_get (rows, i)), column);
      char buffer[TS_CELL_TEXT_SIZE];

      if (ts_form_is_number (form) || form == TS_FORM_WORD)
        count_quantity (&found, ts_cursor_get_text (&cursor, column, buffer), form);
    }
  return found;
}

/* The cells that can be converted to @unit, of those that name one. */
static gsize
count_convertible (const Quantities *found, const char *unit)
{
  gsize n = 0;

  for (const Suffix *suffix = found->suffixes; suffix < found->suffixes + found->n_suffixes;
       suffix++)
    if (!isnan (ts_unit_get_factor (suffix->text, unit)))
      n += suffix->count;
  return n;
}

/* The commonest of the units that most cells can be converted to. */
static const char *
choose_unit (const Quantities *found)
{
  const char *best = "";
  gsize most = count_convertible (found, ""), its_count = 0;

  /* In "300 K" throughout, the K is kelvins. */
  if (found->n_suffixes == 1 && found->all_spaced && strlen (found->suffixes[0].text) == 1)
    return found->suffixes[0].text;
  for (const Suffix *suffix = found->suffixes; suffix < found->suffixes + found->n_suffixes;
       suffix++)
    {
      const char *unit = ts_unit_skip_magnitude (suffix->text);
      gsize n = count_convertible (found, unit);

      /* A few cells such as 12a are typing errors, and no unit. */
      if (*unit != '\0' && (10 * suffix->count >= found->cells || ts_unit_is_known (unit))
          && (n > most || (n == most && suffix->count > its_count)))
        {
          best = unit;
          most = n;
          its_count = suffix->count;
        }
    }
  return best;
}

/* Grades such as 0, 1, 2, 3+ and labels such as 1班 and 2班 do better as categories. */
static gboolean
suits_categories (const TsDecisions *decisions, int index, TsRowSet sample, const Quantities *found,
                  const char *unit)
{
  g_autoptr (TsLevels) levels =
      ts_levels_collect (decisions->data->table, index, sample, TS_FEW_VALUES, FALSE);
  guint distinct = levels->levels->len;

  if (!found->has_fractions && g_regex_match_simple ("^[号號班路区组队栋店]", unit, 0, 0))
    return TRUE;
  if (decisions->censuses[index].words == 0 || distinct > TS_FEW_VALUES
      || found->cells < 2 * (gsize) distinct)
    return FALSE;
  if (distinct < 3 || 2 * found->limits >= found->cells)
    return TRUE;
  if (found->n_suffixes == 0 || decisions->censuses[index].placeholders > found->cells / 4)
    return !found->has_fractions && distinct < MIN_VALUES_BESIDE_LIMIT;
  return !found->has_fractions && *unit != '\0' && !ts_unit_is_known (unit);
}

static char *
list_suffixes (const Quantities *found)
{
  const char *texts[MOST_SUFFIXES + 1] = { NULL };

  for (int i = 0; i < found->n_suffixes; i++)
    texts[i] = found->suffixes[i].text;
  return ts_text_quote_list (texts);
}

/* Seat numbers such as 12C are not quantities at all, so there must be few units, or a real one. */
static gboolean
has_rival_units (const Quantities *found, const char *unit)
{
  return found->n_suffixes > 1
         && (found->has_fractions || (found->n_suffixes <= 3 && ts_unit_is_known (unit)));
}

static void
explain_quantities (TsColumnNotes *notes, const char *column, const Quantities *found,
                    const char *unit)
{
  g_autofree char *name = ts_text_quote (column);
  g_autofree char *list = list_suffixes (found);
  g_autofree char *quoted = ts_text_quote (unit);
  gboolean converts = FALSE;

  for (int i = 0; i < found->n_suffixes; i++)
    converts |= fabs (ts_unit_get_factor (found->suffixes[i].text, unit) - 1) > 0;
  if (converts && *unit != '\0')
    ts_column_notes_add (notes,
                         g_strdup_printf (_ ("Values in %s are converted to %s."), list, quoted));
  else if (converts)
    ts_column_notes_add (notes, g_strdup_printf (_ ("Magnitudes are multiplied out: %s."), list));
  if (found->limits > 0)
    ts_column_notes_add (notes, g_strdup (_ ("A limit such as <5 counts as its number.")));
  if (*unit != '\0' && found->bare > 0)
    notes->warning = g_strdup_printf (
        _ ("In column %s, some numbers have no unit. They were taken to be in %s."), name, quoted);
}

static void
settle_decimal_mark (const TsDecisions *decisions, int index, guint forms)
{
  TsColumn *column = &decisions->data->columns[index];
  char *mark = &column->reading.decimal_mark;

  if (*mark != 0 || (*mark = ts_forms_get_mark (forms)) != 0
      || !(ts_forms_have (forms, TS_FORM_UNSURE_POINT)
           || ts_forms_have (forms, TS_FORM_UNSURE_COMMA))
      || (*mark = decisions->decimal_mark) != 0)
    return;
  *mark = decisions->separator == ';' && !ts_forms_have (forms, TS_FORM_UNSURE_POINT) ? ',' : '.';
  if (ts_forms_have (forms, TS_FORM_UNSURE_COMMA) || decisions->separator == ';')
    decisions->notes[index].guessed_mark = TRUE;
}

static void
look_for_quantities (const TsDecisions *decisions, int index, TsRowSet sample)
{
  TsColumn *column = &decisions->data->columns[index];
  TsColumnNotes *notes = &decisions->notes[index];
  Quantities found = survey_quantities (decisions->data->table, index, sample);
  const char *unit = choose_unit (&found);
  gboolean chosen = ts_decisions_is_listed (decisions, TS_DATA_OPTION_NUMERIC, index);
  gsize misfits = found.words - count_convertible (&found, unit);

  for (int i = 0; i < found.n_suffixes; i++)
    misfits += found.suffixes[i].count;
  notes->mixes_percentages = found.percentages > 0 && found.bare_above_one > 0;
  if (found.n_suffixes + found.limits == 0
      || (!chosen
          && (!ts_is_mostly (found.cells - found.words, found.words)
              || suits_categories (decisions, index, sample, &found, unit))))
    return;
  if (!chosen && !ts_is_mostly (found.cells - misfits, misfits))
    {
      notes->rival_units = has_rival_units (&found, unit) || decisions->censuses[index].words == 0
                               ? list_suffixes (&found)
                               : NULL;
      return;
    }
  column->reading.has_quantities = TRUE;
  g_strlcpy (column->reading.unit, unit, TS_UNIT_SIZE);
  settle_decimal_mark (decisions, index, found.forms);
  notes->has_suffixes = found.n_suffixes > 0;
  explain_quantities (notes, column->name, &found, unit);
}

/* $12 and 40% are numbers to the table, and a column that has any has them in most rows. */
static gboolean
has_signs (const TsDecisions *decisions, int index)
{
  g_autofree guint32 *storage = NULL;
  TsRowSet rows = ts_row_set_sample (ts_decisions_get_rows (decisions), PROBED_ROWS, &storage);
  TsCursor cursor = { decisions->data->table };

  for (gsize i = 0; i < rows.n; i++)
    if (ts_cursor_seek (&cursor, ts_row_set_get (rows, i))->cells[index] & TS_CELL_WORD)
      {
        char buffer[TS_CELL_TEXT_SIZE];
        const char *text = ts_cursor_get_text (&cursor, index, buffer);

        if (!isnan (ts_cursor_get_number (&cursor, index))
            && text[strspn (text, G_CSET_DIGITS "+-.,eE")] != '\0')
          return TRUE;
      }
  return FALSE;
}

void
ts_decide_reading (const TsDecisions *decisions, int index)
{
  TsReading *reading = &decisions->data->columns[index].reading;
  gboolean has_words = decisions->censuses[index].words > 0;
  /* A date can be predicted only as a class. */
  gboolean is_target = ts_decisions_is_listed (decisions, TS_DATA_OPTION_TARGET, index);
  gboolean as_date = !is_target && ts_decisions_is_listed (decisions, TS_DATA_OPTION_DATE, index);
  gboolean may_be_date = has_words || may_hold_compact_dates (decisions, index);
  g_autofree guint32 *storage = NULL;
  TsRowSet sample;

  *reading = (TsReading){ TS_RULES_2, find_decimal_mark (decisions, index) };
  if (ts_decisions_is_listed (decisions, TS_DATA_OPTION_CATEGORICAL, index)
      || (!as_date && !ts_decisions_is_listed (decisions, TS_DATA_OPTION_NUMERIC, index)
          && ts_decisions_get_declared (decisions, index).type != TS_DECLARED_NO_TYPE)
      || (!as_date && ts_decisions_is_listed (decisions, TS_DATA_OPTION_LITERAL, index))
      || !(as_date || may_be_date || has_signs (decisions, index)))
    return;

  sample = ts_decisions_sample_known_rows (decisions, index, &storage);
  may_be_date &= !is_target && !ts_decisions_is_listed (decisions, TS_DATA_OPTION_NUMERIC, index);
  if (!((as_date || may_be_date) && look_for_dates (decisions, index, sample)))
    look_for_quantities (decisions, index, sample);
}

void
ts_decide_date_orders (const TsDecisions *decisions)
{
  TsColumn *columns = decisions->data->columns;
  guint shown = 0;

  for (int i = 0; i < decisions->data->n_columns; i++)
    if (decisions->notes[i].shows_order && columns[i].reading.order != TS_DATE_ORDER_UNKNOWN)
      shown |= 1 << columns[i].reading.order;
  for (int i = 0; i < decisions->data->n_columns; i++)
    if (decisions->notes[i].doubtful_row > 0 && shown != 0 && (shown & (shown - 1)) == 0)
      {
        columns[i].reading.order = g_bit_nth_lsf (shown, -1);
        decisions->notes[i].doubtful_row = 0;
      }
}

gboolean
ts_decisions_check_date_orders (const TsDecisions *decisions, GError **error)
{
  const TsData *data = decisions->data;

  for (int i = 0; i < data->n_columns; i++)
    if (decisions->notes[i].doubtful_row > 0 && data->columns[i].role != TS_ROLE_IGNORED)
      {
        gsize row = decisions->notes[i].doubtful_row;
        g_autofree char *example = ts_table_dup_text (data->table, row - 1, i);

        ts_date_survey_ask (data->columns[i].name, example, row, error);
        return FALSE;
      }
  return TRUE;
}
