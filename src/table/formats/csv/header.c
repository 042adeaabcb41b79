#include "table/formats/csv/header.h"

#include "table/date.h"
#include "table/quantity.h"

#include <math.h>

#define COMPARED_ROWS 200
#define MIN_ORDERED_NAMES 5

/* Counts a row's cells by what they are and what lies below them: words_over_numbers counts the
 * words that stand above a column of numbers. */
typedef struct
{
  int words_over_numbers;
  int numbers_over_numbers;
  int numbers_over_words;
  int odd_numbers; /* a whole number above fractions, or a year above other numbers */
  int dashes_over_numbers;
  int brackets_over_numbers;
  int values_over_values; /* dates, or numbers with a unit */
  int words_over_words;
  int recurring_words;
} Evidence;

typedef struct
{
  int numbers, words, same;
  int twins; /* of the cells equal to the top one, those whose whole row equals the top row */
  int fractions, years;
  const char *word;
} Column;

static gboolean
is_year (double value)
{
  return value >= 1900 && value <= 2100 && value == floor (value);
}

static Column
look_below (GArray *rows, guint index, int width, int i, const TsVocabulary *vocabulary)
{
  const char *top = ts_rows_get (rows, index)->fields[i];
  Column column = { 0 };

  for (guint r = index + 1; r < MIN (rows->len, index + COMPARED_ROWS); r++)
    {
      const TsRow *row = ts_rows_get (rows, r);
      const char *text = ts_row_fits (row, width) ? row->fields[i] : "";
      double value;
      TsForm form = ts_vocabulary_read (vocabulary, text, &value);

      column.same += g_str_equal (text, top);
      column.twins += g_str_equal (text, top) && row->hash == ts_rows_get (rows, index)->hash;
      column.numbers += ts_form_is_number (form);
      column.fractions += ts_form_is_number (form) && value != floor (value);
      column.years += is_year (value);
      column.words += form == TS_FORM_WORD;
      column.word = form == TS_FORM_WORD ? text : column.word;
    }
  return column;
}

/* Whether both are times, or both numbers in one unit. */
static gboolean
are_like_values (const char *a, const char *b)
{
  TsQuantity x, y;
  TsMoment moment;

  if (ts_date_parse (a, TS_DATE_ORDER_UNKNOWN, TRUE, &moment))
    return ts_date_parse (b, TS_DATE_ORDER_UNKNOWN, TRUE, &moment);
  return ts_quantity_parse (a, 0, &x) && ts_quantity_parse (b, 0, &y)
         && !isnan (ts_unit_get_factor (x.suffix, ts_unit_skip_magnitude (y.suffix)));
}

static void
weigh_cell (Evidence *evidence, const char *text, const Column *below,
            const TsVocabulary *vocabulary)
{
  gboolean numeric = below->numbers > 0 && below->numbers >= below->words;
  double value;
  TsForm form = ts_vocabulary_read (vocabulary, text, &value);

  evidence->dashes_over_numbers += numeric && form == TS_FORM_PLACEHOLDER && below->same == 0;
  evidence->brackets_over_numbers +=
      numeric && form == TS_FORM_WORD && (*text == '(' || *text == '[');
  if (ts_form_is_number (form) && below->numbers == 0 && below->words > 0)
    evidence->numbers_over_words++;
  else if (ts_form_is_number (form))
    {
      evidence->numbers_over_numbers++;
      evidence->odd_numbers += (is_year (value) && below->years == 0)
                               || (value == floor (value) && 2 * below->fractions > below->numbers);
    }
  else if (form != TS_FORM_WORD)
    return;
  else if (below->word != NULL
           && ((ts_vocabulary_is_date (text) && ts_vocabulary_is_date (below->word))
               || (!vocabulary->has_first_layout && are_like_values (text, below->word))))
    evidence->values_over_values++;
  else if (numeric && 10 * (below->same - below->twins) <= below->numbers)
    evidence->words_over_numbers++;
  else
    {
      evidence->words_over_words++;
      evidence->recurring_words += below->same > 0;
    }
}

static Evidence
gather_evidence (GArray *rows, guint index, int width, const TsVocabulary *vocabulary)
{
  const TsRow *row = ts_rows_get (rows, index);
  Evidence evidence = { 0 };

  for (int i = 0; i < MIN (width, row->n_fields); i++)
    {
      Column below = look_below (rows, index, width, i, vocabulary);

      weigh_cell (&evidence, row->fields[i], &below, vocabulary);
    }
  return evidence;
}

typedef enum
{
  ORDER_NONE,
  ORDER_MONOTONIC,
  ORDER_YEARS,
  ORDER_COUNTING,
} Order;

static Order
find_order (const TsRow *row, const TsVocabulary *vocabulary)
{
  int n = 0, rises = 0, falls = 0, steps = 0, years = 0;
  double first = NAN, last = NAN;

  for (int i = 0; i < row->width; i++)
    {
      double value;

      if (!ts_form_is_number (ts_vocabulary_read (vocabulary, row->fields[i], &value)))
        continue;
      rises += value > last;
      falls += value < last;
      steps +=
          value == last + 1 && strspn (row->fields[i], "0123456789") == strlen (row->fields[i]);
      years += is_year (value);
      first = n++ == 0 ? value : first;
      last = value;
    }
  if (n < 2 || MAX (rises, falls) < n - 1)
    return ORDER_NONE;
  if (steps == n - 1 && (first == 0 || first == 1))
    return ORDER_COUNTING;
  return years == n ? ORDER_YEARS : ORDER_MONOTONIC;
}

/* Whether the row's numbers are in an order that those below do not share. */
static gboolean
has_own_order (GArray *rows, guint index, const Evidence *evidence, const TsVocabulary *vocabulary)
{
  Order order = find_order (ts_rows_get (rows, index), vocabulary);

  if (order == ORDER_NONE || index + 1 == rows->len || evidence->recurring_words > 0
      || (order == ORDER_MONOTONIC && evidence->numbers_over_numbers < MIN_ORDERED_NAMES
          && evidence->odd_numbers < evidence->numbers_over_numbers))
    return FALSE;
  return (order == ORDER_MONOTONIC && evidence->odd_numbers == evidence->numbers_over_numbers)
         || find_order (ts_rows_get (rows, index + 1), vocabulary) != order;
}

static gboolean
has_numbers_for_names (GArray *rows, guint index, const Evidence *evidence,
                       const TsVocabulary *vocabulary)
{
  Order order = find_order (ts_rows_get (rows, index), vocabulary);
  int numbers = evidence->numbers_over_numbers + evidence->numbers_over_words;
  int odd = evidence->odd_numbers + evidence->numbers_over_words;

  if (!has_own_order (rows, index, evidence, vocabulary))
    return FALSE;
  if (order == ORDER_COUNTING)
    return numbers >= 6 || (numbers >= 3 && odd >= 2) || evidence->numbers_over_words > 0;
  return order == ORDER_YEARS && odd == numbers;
}

TsHeaderVerdict
ts_header_judge (GArray *rows, guint index, int width, const TsVocabulary *vocabulary)
{
  Evidence evidence = gather_evidence (rows, index, width, vocabulary);
  int alike = evidence.numbers_over_numbers + evidence.values_over_values;

  /* A single word in a row of numbers is more likely a typing error than a name, unless the numbers
   * are in order, as years would be. */
  if (evidence.words_over_numbers > 0
      && (evidence.words_over_numbers + evidence.words_over_words - evidence.recurring_words
              >= alike
          || has_own_order (rows, index, &evidence, vocabulary)))
    return TS_HEADER_YES;
  if (has_numbers_for_names (rows, index, &evidence, vocabulary))
    return TS_HEADER_NUMBERS;
  if (alike > 0 || evidence.words_over_words == 0
      || 2 * evidence.recurring_words > evidence.words_over_words
      || (evidence.recurring_words > 0 && evidence.words_over_words <= 2))
    return TS_HEADER_NO;
  return TS_HEADER_GUESSED;
}

static gboolean
is_rule (const TsRow *row)
{
  for (int i = 0; i < row->width; i++)
    if (row->fields[i][strspn (row->fields[i], "-=: ")] != '\0' || strlen (row->fields[i]) == 1)
      return FALSE;
  return TRUE;
}

gboolean
ts_header_is_continued (GArray *rows, guint index, int width, gboolean again,
                        const TsVocabulary *vocabulary)
{
  Evidence evidence = gather_evidence (rows, index, width, vocabulary);
  gboolean has_name = evidence.words_over_words + evidence.values_over_values > 0;

  if (width > 1 && is_rule (ts_rows_get (rows, index)))
    return TRUE;
  if (evidence.numbers_over_numbers > 0 || evidence.recurring_words > 0)
    return FALSE;
  /* It takes two signs: one word may be a typing error in a row of data. Dashes count only in a row
   * without text, where they cannot be gaps. */
  return evidence.brackets_over_numbers > 0 || (again && ts_rows_get (rows, index)->filled < width)
         || evidence.words_over_numbers + (has_name ? 0 : evidence.dashes_over_numbers) >= 2;
}
