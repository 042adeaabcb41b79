#include "analysis/stepper/walk.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
is_general (TsUnit unit)
{
  return unit.index == TS_INDEX_ANY;
}

/* These write the rule for a unit that stands for any, and the working for a real one. */
static const char *
show_value (const TsWalk *walk, TsUnit unit)
{
  return is_general (unit) ? ts_walk_symbol (walk, TS_SYMBOL_VALUE, unit)
                           : ts_walk_factor (walk, ts_walk_get_value (walk, unit));
}

static const char *
show_times (TsUnit unit)
{
  return is_general (unit) ? " " : " × ";
}

static const char *
show_miss (const TsWalk *walk, TsUnit unit)
{
  const char *output = show_value (walk, unit);
  const char *target = is_general (unit) ? ts_walk_symbol (walk, TS_SYMBOL_TARGET, unit)
                                         : ts_walk_factor (walk, walk->row.y[unit.index]);

  return ts_walk_print (walk, "%s − %s", walk->zhou ? target : output,
                        walk->zhou ? output : target);
}

static const char *
show_derivative (const TsWalk *walk, TsUnit unit)
{
  const char *argument;

  if (!is_general (unit))
    argument = ts_walk_number (walk, walk->trace->z[unit.tier - 1][unit.index]);
  else if (walk->zhou && walk->model->settings.biases)
    argument = ts_walk_print (walk, "%s − %s", ts_walk_symbol (walk, TS_SYMBOL_SUM, unit),
                              ts_walk_symbol (walk, TS_SYMBOL_BIAS, unit));
  else
    argument = ts_walk_symbol (walk, TS_SYMBOL_SUM, unit);
  return ts_walk_print (walk, "%s′(%s)", walk->zhou ? "f" : "g", argument);
}

/* NULL where the slope is 1, or is taken to be. */
static const char *
show_slope (const TsWalk *walk, TsUnit unit)
{
  const char *a = show_value (walk, unit);

  switch (walk->network->activations[unit.tier - 1])
    {
    case TS_ACTIVATION_SIGMOID:
      return ts_walk_print (walk, "%s%s(1 − %s)", a, show_times (unit), a);
    case TS_ACTIVATION_TANH:
      return ts_walk_print (walk, is_general (unit) ? "(1 − (%s)^{2})" : "(1 − %s^{2})", a);
    case TS_ACTIVATION_SOFTMAX:
      return a;
    case TS_ACTIVATION_LINEAR:
    case TS_ACTIVATION_STEP:
      return NULL;
    default:
      return show_derivative (walk, unit);
    }
}

static double
get_delta (const TsWalk *walk, TsUnit unit)
{
  return (walk->zhou ? -1.0 : 1.0) * walk->trace->delta[unit.tier - 1][unit.index];
}

static const char *
weigh_later_delta (const TsWalk *walk, TsUnit unit, int index, gboolean write, double *size)
{
  TsUnit later = { unit.tier + 1, index };
  double weight = ts_walk_get_weight (walk, later, unit.index);

  *size = fabs (weight * get_delta (walk, later));
  if (!write)
    return NULL;
  return ts_walk_print (walk, "%s × %s", ts_walk_factor (walk, weight),
                        ts_walk_factor (walk, get_delta (walk, later)));
}

static const char *
weigh_miss (const TsWalk *walk, TsUnit unit, int index, gboolean write, double *size)
{
  TsUnit other = { unit.tier, index };
  double output = ts_walk_get_value (walk, other);

  *size = fabs (output * (output - walk->row.y[index]));
  if (!write)
    return NULL;
  return ts_walk_print (walk, "%s × (%s)", show_value (walk, other), show_miss (walk, other));
}

/* Each softmax output depends on every sum, which only cross-entropy cancels out. */
static const char *
show_softmax_miss (const TsWalk *walk, TsUnit unit)
{
  const char *others =
      is_general (unit)
          ? ts_walk_print (walk, "Σ_{%s} %s (%s)", ts_walk_symbol (walk, TS_SYMBOL_INDEX, unit),
                           show_value (walk, unit), show_miss (walk, unit))
          : ts_walk_sum (walk, unit, walk->network->sizes[unit.tier], weigh_miss);

  return ts_walk_print (walk, "%s − [%s]", show_miss (walk, unit), others);
}

/* The error that arrives at a unit, before its slope is applied. */
static const char *
show_arriving (const TsWalk *walk, TsUnit unit)
{
  TsUnit later = { unit.tier + 1, TS_INDEX_ANY };

  if (unit.tier == walk->network->n_layers)
    return walk->network->activations[unit.tier - 1] == TS_ACTIVATION_SOFTMAX
               ? show_softmax_miss (walk, unit)
               : show_miss (walk, unit);
  if (!is_general (unit))
    return ts_walk_sum (walk, unit, walk->network->sizes[later.tier], weigh_later_delta);
  return ts_walk_print (walk, "Σ_{%s} %s %s", ts_walk_symbol (walk, TS_SYMBOL_INDEX, later),
                        ts_walk_weight_symbol (walk, later, TS_INDEX_ANY),
                        ts_walk_symbol (walk, TS_SYMBOL_DELTA, later));
}

static const char *
show_delta (const TsWalk *walk, TsUnit unit)
{
  const char *slope = show_slope (walk, unit);
  const char *arriving;

  if (unit.tier == walk->network->n_layers && walk->model->settings.loss == TS_LOSS_CROSS_ENTROPY)
    return show_miss (walk, unit);

  arriving = show_arriving (walk, unit);
  if (slope == NULL)
    return arriving;
  if (walk->zhou)
    return ts_walk_print (walk, "%s%s(%s)", slope, show_times (unit), arriving);
  return ts_walk_print (walk, "(%s)%s%s", arriving, show_times (unit), slope);
}

static const char *
state_delta (const TsWalk *walk, int tier)
{
  TsUnit any = { tier, TS_INDEX_ANY };
  const char *derivative =
      ts_activation_get_info (walk->network->activations[tier - 1])->derivative;
  const char *rule = ts_walk_print (walk, "%s = %s", ts_walk_symbol (walk, TS_SYMBOL_DELTA, any),
                                    show_delta (walk, any));

  if (derivative == NULL)
    return rule;
  return ts_walk_print (walk, "%s;%s′(u) = %s", rule, walk->zhou ? "f" : "g", derivative);
}

void
ts_walk_write_deltas (const TsWalk *walk, int tier)
{
  TsSection *section =
      ts_step_add_section (walk->step, _ ("Error terms"), state_delta (walk, tier));
  TsUnitRange range = ts_walk_choose_units (walk, tier, TS_WALK_MOST_UNITS);
  gboolean hidden = tier < walk->network->n_layers;

  /* Translators: a step of backpropagation; %s is "hidden layer" or the like. */
  walk->step->title = ts_walk_print (walk, _ ("Backward: %s"), ts_walk_tier_name (walk, tier));
  for (TsUnit unit = { tier, range.first }; unit.index < range.end; unit.index++)
    ts_walk_add (section, (TsEquation){ ts_walk_symbol (walk, TS_SYMBOL_DELTA, unit),
                                        show_delta (walk, unit), get_delta (walk, unit) });

  if (hidden)
    section->note =
        _ ("The weights here are the old ones: none moves until every gradient is known.");
  else if (walk->network->activations[tier - 1] == TS_ACTIVATION_STEP)
    section->note =
        _ ("A step unit has no slope. The perceptron rule uses the plain error instead.");
  ts_walk_note_omissions (walk, section, tier, hidden ? walk->network->sizes[tier + 1] : 0);
}
