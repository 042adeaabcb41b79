#include "analysis/stepper/walk.h"

#include "base/text.h"

#include <glib/gi18n.h>

#define MOST_TERMS 6
#define FEW_TERMS 3

const char *
ts_walk_print (const TsWalk *walk, const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return ts_step_keep (walk->step, text);
}

const char *
ts_walk_number (const TsWalk *walk, double value)
{
  GString *formula = g_string_new (NULL);

  ts_formula_append_number (formula, value);
  return ts_step_keep (walk->step, g_string_free (formula, FALSE));
}

const char *
ts_walk_factor (const TsWalk *walk, double value)
{
  const char *number = ts_walk_number (walk, value);

  return value < 0 ? ts_walk_print (walk, "(%s)", number) : number;
}

const char *
ts_walk_symbol (const TsWalk *walk, TsSymbol symbol, TsUnit unit)
{
  return ts_step_keep (
      walk->step, ts_notation_dup_symbol (walk->stepper->notation, walk->network, symbol, unit));
}

const char *
ts_walk_weight_symbol (const TsWalk *walk, TsUnit unit, int source)
{
  if (source == TS_SOURCE_BIAS)
    return ts_walk_symbol (walk, TS_SYMBOL_BIAS, unit);
  return ts_step_keep (
      walk->step, ts_notation_dup_weight (walk->stepper->notation, walk->network, unit, source));
}

const char *
ts_walk_loss_symbol (const TsWalk *walk)
{
  return walk->zhou ? "E" : "L";
}

const char *
ts_walk_tier_name (const TsWalk *walk, int tier)
{
  if (tier == walk->network->n_layers)
    return _ ("output layer");
  if (walk->network->n_layers == 2)
    return _ ("hidden layer");
  return ts_walk_print (walk, _ ("hidden layer %d"), tier);
}

double
ts_walk_get_value (const TsWalk *walk, TsUnit unit)
{
  return (unit.tier == 0 ? walk->row.x : walk->trace->a[unit.tier - 1])[unit.index];
}

double
ts_walk_get_weight (const TsWalk *walk, TsUnit unit, int source)
{
  return walk->model->weights[ts_unit_find_weight (unit, walk->network, source)];
}

TsUnitRange
ts_walk_choose_units (const TsWalk *walk, int tier, int most)
{
  int n = walk->network->sizes[tier];
  int few = most / 2;
  int first;

  if (n <= most)
    return (TsUnitRange){ 0, n };

  first = CLAMP (walk->stepper->unit, 0, n - few);
  walk->step->n_units = MAX (walk->step->n_units, n);
  return (TsUnitRange){ first, first + few };
}

GArray *
ts_walk_pick_largest (const double *sizes, int n, int most)
{
  GArray *picked = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = 0; i < n; i++)
    {
      guint smallest = 0;

      g_array_append_val (picked, i);
      for (guint k = 1; k < picked->len; k++)
        if (sizes[g_array_index (picked, int, k)] <= sizes[g_array_index (picked, int, smallest)])
          smallest = k;
      if ((int) picked->len > most)
        g_array_remove_index (picked, smallest);
    }
  return picked;
}

const char *
ts_walk_sum (const TsWalk *walk, TsUnit unit, int n, TsTermFunc term)
{
  g_autofree double *sizes = g_new (double, n);
  g_autoptr (GArray) picked = NULL;
  GString *sum = g_string_new (NULL);

  for (int i = 0; i < n; i++)
    term (walk, unit, i, FALSE, &sizes[i]);
  picked = ts_walk_pick_largest (sizes, n, n <= MOST_TERMS ? n : FEW_TERMS);

  for (guint k = 0; k < picked->len; k++)
    g_string_append_printf (sum, k > 0 ? " + %s" : "%s",
                            term (walk, unit, g_array_index (picked, int, k), TRUE, sizes));
  if (n > MOST_TERMS)
    g_string_append (sum, " + ⋯");
  return ts_step_keep (walk->step, g_string_free (sum, FALSE));
}

void
ts_walk_add_note (const TsWalk *walk, TsSection *section, const char *sentence)
{
  section->note = ts_step_keep (walk->step, ts_text_join_sentences (section->note, sentence));
}

void
ts_walk_note_omissions (const TsWalk *walk, TsSection *section, int tier, int n_terms)
{
  int n_shown = (int) section->equations->len;
  int n_units = walk->network->sizes[tier];

  if (n_shown < n_units)
    {
      /* Translators: two numbers of units, such as 5 of 64. */
      const char *sentence = ts_walk_print (walk, _ ("Showing %d of %d."), n_shown, n_units);

      ts_walk_add_note (walk, section, sentence);
    }
  if (n_terms > MOST_TERMS)
    ts_walk_add_note (walk, section, _ ("Long sums list only their largest terms."));
}

void
ts_walk_add (TsSection *section, TsEquation equation)
{
  g_array_append_val (section->equations, equation);
}
