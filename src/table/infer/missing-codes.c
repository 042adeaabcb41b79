/* Numbers such as −200 and 9999 that stand for a gap. A code repeats and lies far outside the
 * other values. The more it looks like one that people invent, the less far that needs to be. */

#include "table/infer/decisions.h"

#include <math.h>

#define SAMPLED_ROWS 256
#define MIN_REPEATS 3
#define KEPT_EXTREMES 12 /* as many distinct values make a spread that is worth the name */

typedef enum
{
  SHAPE_NONE,
  SHAPE_MINUS_ONE,
  SHAPE_ROUND,   /* −200, 5000: as often a real value */
  SHAPE_PATTERN, /* 999, −99.9, 9998, −7777, 65535 */
} Shape;

/* The distinct values at one end of a column, from the outside in. At the upper end they are
 * negated, so that the outermost is always the least. */
typedef struct
{
  double values[KEPT_EXTREMES];
  gsize counts[KEPT_EXTREMES];
  int n;
} End;

typedef struct
{
  double *values;
  gsize n;
  End ends[2];
} Values;

static Shape
find_shape (double value)
{
  static const double limits[] = { 32767, -32767, -32768, 65535, G_MAXINT32, G_MININT32, -999.25 };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  gsize same;

  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    if (value == limits[i])
      return SHAPE_PATTERN;
  if (value == -1 || value == -9)
    return SHAPE_MINUS_ONE;
  if (fabs (value) < 77)
    return SHAPE_NONE;
  if (fabs (value) >= 1e20)
    return SHAPE_PATTERN;

  /* 9.99800000000000e+03 becomes 9998. */
  g_ascii_formatd (digits, sizeof digits, "%.14e", fabs (value));
  digits[1] = digits[0];
  for (gsize i = 16; i > 1 && (i == 16 || digits[i] == '0'); i--)
    digits[i] = '\0';
  same = strspn (digits + 1, (char[]){ digits[0], 0 });
  if (digits[2] == '\0')
    return SHAPE_ROUND;
  if (strlen (digits + 1) <= floor (log10 (fabs (value))))
    return SHAPE_NONE;
  if (digits[1 + same] == '\0')
    return digits[0] >= '7' || same >= 4 || value < 0 ? SHAPE_PATTERN : SHAPE_NONE;
  return digits[0] == '9' && digits[2 + same] == '\0' && digits[1 + same] >= '6' ? SHAPE_PATTERN
                                                                                 : SHAPE_NONE;
}

gboolean
ts_looks_like_code (double value)
{
  return find_shape (value) != SHAPE_NONE && (value < 0 || find_shape (value) == SHAPE_PATTERN);
}

static inline void
note_extreme (End *end, double value)
{
  int i = end->n;

  if (i == KEPT_EXTREMES && value > end->values[i - 1])
    return;
  while (i > 0 && end->values[i - 1] >= value)
    i--;
  if (i == end->n || end->values[i] != value)
    {
      end->n = MIN (end->n + 1, KEPT_EXTREMES);
      memmove (end->values + i + 1, end->values + i, (end->n - 1 - i) * sizeof (double));
      memmove (end->counts + i + 1, end->counts + i, (end->n - 1 - i) * sizeof (gsize));
      end->values[i] = value;
      end->counts[i] = 0;
    }
  end->counts[i]++;
}

static void
add_value (Values *values, double value)
{
  if (isnan (value))
    return;
  values->values[values->n++] = value;
  note_extreme (&values->ends[0], value);
  note_extreme (&values->ends[1], -value);
}

static void
gather (Values *values, const TsTable *table, int column, TsRowSet rows)
{
  TsCursor cursor = { table };

  for (gsize i = 0; i < rows.n; i++)
    add_value (values,
               ts_cursor_get_number (ts_cursor_seek (&cursor, ts_row_set_get (rows, i)), column));
}

static double
get_extreme (const Values *values, int side, int depth)
{
  return side == 0 ? values->ends[0].values[depth] : -values->ends[1].values[depth];
}

typedef struct
{
  double low, high, mean, deviation;
  int distinct; /* counted only as far as the ends show */
} Rest;

static Rest
measure_rest (const Values *values, const int *depths)
{
  Rest rest = { get_extreme (values, 0, depths[0]), get_extreme (values, 1, depths[1]) };
  double n = 0, sum = 0, squares = 0;

  for (gsize i = 0; i < values->n; i++)
    if (values->values[i] >= rest.low && values->values[i] <= rest.high)
      {
        n++;
        sum += values->values[i] - rest.low;
        squares += (values->values[i] - rest.low) * (values->values[i] - rest.low);
      }
  rest.mean = rest.low + sum / n;
  rest.deviation = sqrt (MAX (squares / n - sum / n * sum / n, 0));
  rest.distinct = values->ends[0].n - depths[0] - depths[1];
  return rest;
}

/* Whether the innermost of the @depth values at one end is clearly apart from the rest. */
static gboolean
is_apart (const Values *values, int side, int depth, const Rest *rest, gboolean is_known)
{
  const End *end = &values->ends[side];
  double code = get_extreme (values, side, depth - 1);
  double gap = end->values[depth] - end->values[depth - 1];
  double range = rest->high - rest->low;
  gboolean is_spread = rest->distinct >= KEPT_EXTREMES - TS_MAX_CODES;
  Shape shape = is_known ? SHAPE_PATTERN : find_shape (code);
  /* A long tail throws real values far out. */
  gboolean has_tail = fabs (get_extreme (values, side, depth) - rest->mean) > 4 * rest->deviation;

  /* Below amounts that are never negative, any clear step is enough. */
  if (shape != SHAPE_NONE && code < 0 && rest->low >= 0 && is_spread
      && gap > 3 * (end->values[depth + 1] - end->values[depth])
      && (shape != SHAPE_MINUS_ONE || 2 * gap > rest->deviation))
    return TRUE;
  if (shape == SHAPE_PATTERN)
    return gap > (has_tail || !is_spread ? 2 : 1) * range
           || (is_known && gap > 3 * rest->deviation);
  return is_spread && gap > (shape == SHAPE_ROUND && code < 0 ? 2 : 10) * range;
}

/* How many values at one end could be codes, by their shape and their repeats alone. */
static int
count_candidates (const Values *values, int side, const TsReading *known, gboolean is_sample)
{
  const End *end = &values->ends[side];
  int depth = 0;

  for (; depth < MIN (TS_MAX_CODES, end->n - 2); depth++)
    {
      double value = get_extreme (values, side, depth);
      Shape shape = find_shape (value);
      gsize repeats = shape == SHAPE_PATTERN ? MIN_REPEATS - 1 : MIN_REPEATS;
      /* What nearly every row holds is the ordinary case, such as 999 days for "never". */
      gboolean is_usual = 10 * end->counts[depth] > 9 * values->n;

      if (!ts_reading_is_code (known, value)
          && ((shape == SHAPE_NONE && (depth > 0 || value == 0))
              || (!is_sample && (end->counts[depth] < repeats || is_usual))))
        break;
    }
  return depth;
}

/* Sets how many values at each end are codes: as many as leave a rest that they are apart from. */
static gboolean
find_depths (const Values *values, const TsReading *known, gboolean is_sample, int *depths)
{
  int most[2] = { count_candidates (values, 0, known, is_sample),
                  count_candidates (values, 1, known, is_sample) };

  for (int total = MIN (most[0] + most[1], MIN (TS_MAX_CODES, values->ends[0].n - 2)); total > 0;
       total--)
    for (int low = MAX (0, total - most[1]); low <= MIN (total, most[0]); low++)
      {
        gboolean apart = TRUE;
        Rest rest;

        depths[0] = low;
        depths[1] = total - low;
        rest = measure_rest (values, depths);
        for (int side = 0; side < 2; side++)
          apart &= depths[side] == 0
                   || is_apart (
                       values, side, depths[side], &rest,
                       ts_reading_is_code (known, get_extreme (values, side, depths[side] - 1)));
        if (apart)
          return TRUE;
      }
  return FALSE;
}

/* A sample has a narrower rest than the whole column, so what is not apart there is apart nowhere.
 * A sample with few distinct values cannot tell. */
static gboolean
may_have_codes (const TsDecisions *decisions, int index, const TsReading *known)
{
  const TsCensus *census = &decisions->censuses[index];
  double buffer[SAMPLED_ROWS + 2];
  g_autofree guint32 *storage = NULL;
  Values sample = { buffer };
  int depths[2];

  if (census->numbers < MIN_REPEATS)
    return FALSE;
  add_value (&sample, census->min);
  add_value (&sample, census->max);
  gather (&sample, decisions->data->table, index,
          ts_row_set_sample (ts_decisions_get_rows (decisions), SAMPLED_ROWS, &storage));
  return (sample.ends[0].n < KEPT_EXTREMES
          && (find_shape (census->min) != SHAPE_NONE || find_shape (census->max) != SHAPE_NONE))
         || find_depths (&sample, known, TRUE, depths);
}

void
ts_decide_codes (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];
  g_autofree double *buffer = NULL;
  const TsReading *known = &decisions->known_codes;
  Values values = { NULL };
  int depths[2];

  if (!column->reading.has_quantities || decisions->notes[index].recorded != NULL
      || column->is_identifier
      || (known->n_codes > 0 && !ts_reading_is_code (known, column->min)
          && !ts_reading_is_code (known, column->max))
      || ts_reading_is_code (&column->reading, column->min)
      || !may_have_codes (decisions, index, known))
    return;
  buffer = g_new (double, decisions->censuses[index].numbers);
  values.values = buffer;
  gather (&values, decisions->data->table, index, ts_decisions_get_rows (decisions));
  if (!find_depths (&values, known, FALSE, depths))
    return;
  column->reading.n_codes = 0;
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < depths[side]; i++)
      column->reading.codes[column->reading.n_codes++] = get_extreme (&values, side, i);
}

void
ts_decisions_count_codes (const TsDecisions *decisions, int index)
{
  TsColumn *column = &decisions->data->columns[index];
  TsCursor cursor = { decisions->data->table };

  for (gsize row = 0; column->reading.n_codes > 0 && row < ts_table_count_rows (cursor.table);
       row++)
    {
      double value = ts_cursor_get_number (ts_cursor_seek (&cursor, row), index);

      for (int i = 0; i < column->reading.n_codes; i++)
        column->code_rows[i] += value == column->reading.codes[i];
    }
}
