#include "dataset/surprises.h"

#include "base/text.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_FAR_COLUMNS 5
#define DIGITS 6

typedef struct
{
  gsize n;
  char *first;
  gsize row;
} Count;

struct _TsSurprises
{
  const TsBinding *binding;
  Count *counts; /* for each input */
  Count *far;
  double *lows, *highs; /* for each column of the table, beyond which a value is far out */
  gsize n_rows;
};

/* A constant has no range to measure by, and any time of day is an ordinary one. */
static double
get_reach (const TsInput *input)
{
  return ts_column_type_has_values (input->type) && input->min < input->max
                 && (input->reading.has_dates || !input->reading.has_times)
             ? input->max - input->min
             : INFINITY;
}

gboolean
ts_input_is_far (const TsInput *input, double value)
{
  return value < input->min - get_reach (input) || value > input->max + get_reach (input);
}

TsSurprises *
ts_surprises_new (const TsBinding *binding)
{
  TsSurprises *surprises = g_new0 (TsSurprises, 1);

  surprises->binding = binding;
  surprises->counts = g_new0 (Count, binding->encoder->n_inputs);
  surprises->far = g_new0 (Count, binding->encoder->n_inputs);
  surprises->lows = g_new (double, binding->n_columns);
  surprises->highs = g_new (double, binding->n_columns);
  for (int i = 0; i < binding->n_columns; i++)
    surprises->lows[i] = -(surprises->highs[i] = INFINITY);
  for (int i = 0; i < binding->encoder->n_inputs; i++)
    {
      const TsInput *input = &binding->encoder->inputs[i];

      surprises->lows[binding->inputs[i]] = input->min - get_reach (input);
      surprises->highs[binding->inputs[i]] = input->max + get_reach (input);
    }
  return surprises;
}

void
ts_surprises_free (TsSurprises *surprises)
{
  for (int i = 0; i < surprises->binding->encoder->n_inputs; i++)
    {
      g_free (surprises->counts[i].first);
      g_free (surprises->far[i].first);
    }
  g_free (surprises->far);
  g_free (surprises->lows);
  g_free (surprises->highs);
  g_free (surprises->counts);
  g_free (surprises);
}

static void
add_cell (const TsSurprises *surprises, Count *count, const TsTable *table, gsize row, int column)
{
  if (count->n++ > 0)
    return;
  count->first = ts_table_dup_text (table, row, column);
  count->row = surprises->n_rows + row;
}

static void
count_input (TsSurprises *surprises, const TsTable *table, int input)
{
  const guint strays = 1 << TS_FORM_WORD | 1 << TS_FORM_PLACEHOLDER | 1 << TS_FORM_UNUSABLE;
  const TsLevels *levels = surprises->binding->levels[input];
  int column = surprises->binding->inputs[input];
  Count *count = &surprises->counts[input];
  TsLevelMemo memo = { NULL };
  TsCursor cursor = { table };

  if (levels == NULL && (ts_table_get_forms (table, column) & strays) == 0)
    return;
  for (gsize row = 0, n = ts_table_count_rows (table); row < n; row++)
    {
      ts_cursor_seek (&cursor, row);
      if (levels != NULL ? ts_levels_find_cell (levels, &cursor, column, &memo) != TS_LEVEL_UNSEEN
                         : (1 << ts_cursor_get_form (&cursor, column) & strays) == 0)
        continue;
      add_cell (surprises, count, table, row, column);
    }
}

/* Row by row, so that the usual row costs one vector loop. */
static void
count_far_values (TsSurprises *surprises, const TsTable *table)
{
  const TsBinding *binding = surprises->binding;
  const double *lows = surprises->lows, *highs = surprises->highs;
  int width = binding->n_columns;
  g_autofree double *values = g_new0 (double, width);
  TsCursor cursor = { table };

  for (gsize row = 0, n = ts_table_count_rows (table); row < n; row++)
    {
      gint64 n_far = 0;

      ts_cursor_get_numbers (ts_cursor_seek (&cursor, row), values);
      for (int i = 0; i < width; i++)
        n_far += (values[i] < lows[i]) | (values[i] > highs[i]);
      for (int i = 0; n_far > 0 && i < binding->encoder->n_inputs; i++)
        if (ts_input_is_far (&binding->encoder->inputs[i], values[binding->inputs[i]]))
          add_cell (surprises, &surprises->far[i], table, row, binding->inputs[i]);
    }
}

void
ts_surprises_count (TsSurprises *surprises, const TsTable *table)
{
  for (int i = 0; i < surprises->binding->encoder->n_inputs; i++)
    count_input (surprises, table, i);
  count_far_values (surprises, table);
  surprises->n_rows += ts_table_count_rows (table);
}

static char *
describe_unseen (const TsInput *input, const Count *count)
{
  g_autofree char *name = ts_text_quote (input->name);
  g_autofree char *first = ts_text_quote (count->first);

  /* The model does not name its rare categories, so it cannot tell them from new ones. */
  if (input->n_unnamed_levels > 0)
    return g_strdup_printf (
        ngettext ("In column %s, %zu value is a category that was rare or unseen in training: %s, "
                  "in row %zu.",
                  "In column %s, %zu values are categories that were rare or unseen in training. "
                  "The first is %s, in row %zu.",
                  count->n),
        name, count->n, first, count->row + 1);
  return g_strdup_printf (
      ngettext ("In column %s, %zu value is a category unseen in training: %s, in row %zu.",
                "In column %s, %zu values are categories unseen in training. The first is %s, in "
                "row %zu.",
                count->n),
      name, count->n, first, count->row + 1);
}

static char *
describe_far (const TsInput *input, const Count *count)
{
  g_autofree char *name = ts_text_quote (input->name);
  g_autofree char *first = ts_text_quote (count->first);
  g_autofree char *min = ts_reading_format (&input->reading, input->min, DIGITS);
  g_autofree char *max = ts_reading_format (&input->reading, input->max, DIGITS);

  return g_strdup_printf (
      ngettext ("In column %s, %zu value is far outside the range seen in training, %s to %s, so "
                "its prediction is unreliable: %s, in row %zu.",
                "In column %s, %zu values are far outside the range seen in training, %s to %s, so "
                "their predictions are unreliable. The first is %s, in row %zu.",
                count->n),
      name, count->n, min, max, first, count->row + 1);
}

static void
warn_of_far_values (const TsSurprises *surprises, TsWarnings *warnings)
{
  const TsEncoder *encoder = surprises->binding->encoder;
  g_autoptr (GPtrArray) others = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *list = NULL;
  int found = 0;

  for (int i = 0; i < encoder->n_inputs; i++)
    if (surprises->far[i].n > 0 && found++ < MOST_FAR_COLUMNS)
      ts_warnings_add (warnings, describe_far (&encoder->inputs[i], &surprises->far[i]));
    else if (surprises->far[i].n > 0)
      g_ptr_array_add (others, encoder->inputs[i].name);
  if (others->len == 0)
    return;
  list = ts_text_quote_list ((const char *const *) others->pdata);
  ts_warnings_add (
      warnings,
      g_strdup_printf (ngettext ("%u more column has values far outside its range: %s.",
                                 "%u more columns have values far outside their ranges: %s.",
                                 others->len),
                       others->len, list));
}

void
ts_surprises_describe (const TsSurprises *surprises, TsWarnings *warnings)
{
  const TsEncoder *encoder = surprises->binding->encoder;

  for (int i = 0; i < encoder->n_inputs; i++)
    {
      const Count *count = &surprises->counts[i];
      const char *name = encoder->inputs[i].name;

      if (count->n > 0)
        ts_warnings_add (warnings, ts_column_type_has_values (encoder->inputs[i].type)
                                       ? ts_describe_strays (name, &encoder->inputs[i].reading,
                                                             count->n, count->first, count->row)
                                       : describe_unseen (&encoder->inputs[i], count));
    }
  warn_of_far_values (surprises, warnings);
}
