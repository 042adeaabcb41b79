#include "analysis/stepper/walk.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_LISTED 20

/* A lone output is named after the second class, which would mislead beside a 0. */
static char *
name_entry (const TsWalk *walk, TsUnit unit)
{
  const TsEncoder *encoder = walk->model->encoder;

  if (unit.tier == 0 || encoder->task != TS_TASK_CLASSIFY || encoder->n_outputs > 1)
    return ts_unit_dup_name (unit, walk->model);
  return g_strdup_printf ("%s = %s", ts_column_get_title (&encoder->targets[0]),
                          encoder->classes[walk->stepper->dataset->labels[walk->stepper->row]]);
}

static void
list_row (const TsWalk *walk, TsSection *section, int tier, TsSymbol symbol, const float *values)
{
  TsUnitRange range = ts_walk_choose_units (walk, tier, MOST_LISTED);

  for (TsUnit unit = { tier, range.first }; unit.index < range.end; unit.index++)
    ts_walk_add (section, (TsEquation){
                              .left = ts_walk_symbol (walk, symbol, unit),
                              .value = values[unit.index],
                              .comment = ts_step_keep (walk->step, name_entry (walk, unit)),
                          });
  ts_walk_note_omissions (walk, section, tier, 0);
}

void
ts_walk_write_inputs (const TsWalk *walk)
{
  const TsEncoder *encoder = walk->model->encoder;
  guint number = walk->stepper->dataset->table_rows[walk->stepper->row] + 1;
  TsSection *inputs =
      ts_step_add_section (walk->step, _ ("Inputs"), walk->zhou ? NULL : "a^{(1)} = x");
  TsSection *targets = ts_step_add_section (walk->step, _ ("Right answer"), NULL);

  walk->step->title = ts_walk_print (walk, _ ("Row %u"), number);
  list_row (walk, inputs, 0, TS_SYMBOL_VALUE, walk->row.x);
  list_row (walk, targets, walk->network->n_layers, TS_SYMBOL_TARGET, walk->row.y);
  if (walk->model->settings.scale)
    ts_walk_add_note (walk, inputs, _ ("Numbers are scaled, as the network sees them."));
  if (encoder->targets[0].logarithmic)
    ts_walk_add_note (walk, targets, _ ("The network learns the logarithm of the target."));
  if (encoder->targets[0].scaling.center != 0 && encoder->task == TS_TASK_REGRESS)
    ts_walk_add_note (walk, targets, _ ("Numbers are scaled, as the network sees them."));
}

static const char *
weigh_source (const TsWalk *walk, TsUnit unit, int source, gboolean write, double *size)
{
  double weight = ts_walk_get_weight (walk, unit, source);
  double value = ts_walk_get_value (walk, (TsUnit){ unit.tier - 1, source });

  *size = fabs (weight * value);
  if (!write)
    return NULL;
  return ts_walk_print (walk, "%s × %s", ts_walk_factor (walk, weight),
                        ts_walk_factor (walk, value));
}

static const char *
state_sum (const TsWalk *walk, int tier)
{
  TsUnit any = { tier, TS_INDEX_ANY };
  TsUnit source = { tier - 1, TS_INDEX_ANY };
  gboolean with_bias = walk->model->settings.biases && !walk->zhou;

  return ts_walk_print (walk, "%s = %s%sΣ_{%s} %s %s", ts_walk_symbol (walk, TS_SYMBOL_SUM, any),
                        with_bias ? ts_walk_symbol (walk, TS_SYMBOL_BIAS, any) : "",
                        with_bias ? " + " : "", ts_walk_symbol (walk, TS_SYMBOL_INDEX, source),
                        ts_walk_weight_symbol (walk, any, TS_INDEX_ANY),
                        ts_walk_symbol (walk, TS_SYMBOL_VALUE, source));
}

/* Zhou's α and β come before the threshold is taken off. */
static double
get_sum (const TsWalk *walk, TsUnit unit)
{
  double z = walk->trace->z[unit.tier - 1][unit.index];

  return walk->zhou ? z - ts_walk_get_weight (walk, unit, TS_SOURCE_BIAS) : z;
}

static void
write_sums (const TsWalk *walk, int tier)
{
  TsSection *section =
      ts_step_add_section (walk->step, _ ("Weighted sums"), state_sum (walk, tier));
  TsUnitRange range = ts_walk_choose_units (walk, tier, TS_WALK_MOST_UNITS);
  int n_sources = walk->network->sizes[tier - 1];

  for (TsUnit unit = { tier, range.first }; unit.index < range.end; unit.index++)
    {
      const char *working = ts_walk_sum (walk, unit, n_sources, weigh_source);

      if (walk->model->settings.biases && !walk->zhou)
        working = ts_walk_print (
            walk, "%s + %s", ts_walk_number (walk, ts_walk_get_weight (walk, unit, TS_SOURCE_BIAS)),
            working);
      ts_walk_add (section, (TsEquation){ ts_walk_symbol (walk, TS_SYMBOL_SUM, unit), working,
                                          get_sum (walk, unit) });
    }
  ts_walk_note_omissions (walk, section, tier, n_sources);
}

static const char *
state_activation (const TsWalk *walk, int tier, const char *function)
{
  TsUnit any = { tier, TS_INDEX_ANY };
  const char *argument = ts_walk_symbol (walk, TS_SYMBOL_SUM, any);

  if (walk->zhou && walk->model->settings.biases)
    argument =
        ts_walk_print (walk, "%s − %s", argument, ts_walk_symbol (walk, TS_SYMBOL_BIAS, any));
  return ts_walk_print (walk, "%s = %s(%s);%s(u) = %s", ts_walk_symbol (walk, TS_SYMBOL_VALUE, any),
                        function, argument, function,
                        ts_activation_get_info (walk->network->activations[tier - 1])->formula);
}

static TsEquation
activate (const TsWalk *walk, TsUnit unit, const char *function)
{
  const char *argument = ts_walk_number (walk, get_sum (walk, unit));
  gboolean named = unit.tier == walk->network->n_layers;

  if (walk->zhou && walk->model->settings.biases)
    argument =
        ts_walk_print (walk, "%s − %s", argument,
                       ts_walk_factor (walk, -ts_walk_get_weight (walk, unit, TS_SOURCE_BIAS)));
  return (TsEquation){
    .left = ts_walk_symbol (walk, TS_SYMBOL_VALUE, unit),
    .working = ts_walk_print (walk, "%s(%s)", function, argument),
    .value = ts_walk_get_value (walk, unit),
    .comment = named ? ts_step_keep (walk->step, ts_unit_dup_name (unit, walk->model)) : NULL,
  };
}

void
ts_walk_write_forward (const TsWalk *walk, int tier)
{
  const char *function = walk->zhou ? "f" : "g";
  TsUnitRange range = ts_walk_choose_units (walk, tier, TS_WALK_MOST_UNITS);
  TsSection *section;

  /* Translators: a step of backpropagation; %s is "hidden layer" or the like. */
  walk->step->title = ts_walk_print (walk, _ ("Forward: %s"), ts_walk_tier_name (walk, tier));
  write_sums (walk, tier);

  section = ts_step_add_section (walk->step,
                                 ts_walk_print (walk, _ ("Activation: %s"),
                                                ts_tier_get_activation_label (tier, walk->network)),
                                 state_activation (walk, tier, function));
  for (TsUnit unit = { tier, range.first }; unit.index < range.end; unit.index++)
    ts_walk_add (section, activate (walk, unit, function));
}

static const char *
square_error (const TsWalk *walk, TsUnit unit, int index, gboolean write, double *size)
{
  double output = ts_walk_get_value (walk, (TsUnit){ unit.tier, index });

  *size = fabs (output - walk->row.y[index]);
  if (!write)
    return NULL;
  return ts_walk_print (walk, "(%s − %s)^{2}", ts_walk_number (walk, output),
                        ts_walk_factor (walk, walk->row.y[index]));
}

static const char *
log_class (const TsWalk *walk, TsUnit unit, int index, gboolean write, double *size)
{
  *size = walk->row.y[index];
  if (!write)
    return NULL;
  return ts_walk_print (
      walk, "%s × 'ln' %s", ts_walk_number (walk, walk->row.y[index]),
      ts_walk_number (walk, ts_walk_get_value (walk, (TsUnit){ unit.tier, index })));
}

/* Where the target is 0 or 1, the half that vanishes is left out. */
static const char *
log_yes_or_no (const TsWalk *walk, TsUnit unit, int index, gboolean write, double *size)
{
  double output = ts_walk_get_value (walk, (TsUnit){ unit.tier, index });
  double target = walk->row.y[index];
  const char *a;

  *size = fabs (output - target);
  if (!write)
    return NULL;

  a = ts_walk_number (walk, output);
  if (target == 0 || target == 1)
    return ts_walk_print (walk, target == 1 ? "'ln' %s" : "'ln'(1 − %s)", a);
  return ts_walk_print (walk, "%s × 'ln' %s + %s × 'ln'(1 − %s)", ts_walk_factor (walk, target), a,
                        ts_walk_factor (walk, 1 - target), a);
}

void
ts_walk_write_loss (const TsWalk *walk)
{
  TsUnit any = { walk->network->n_layers, TS_INDEX_ANY };
  const char *a = ts_walk_symbol (walk, TS_SYMBOL_VALUE, any);
  const char *y = ts_walk_symbol (walk, TS_SYMBOL_TARGET, any);
  gboolean squared = walk->model->settings.loss == TS_LOSS_SQUARED;
  gboolean softmax = walk->network->activations[any.tier - 1] == TS_ACTIVATION_SOFTMAX;
  const char *factor = squared ? "½ " : "−";
  const char *term = squared ? ts_walk_print (walk, "(%s − %s)^{2}", a, y)
                     : softmax
                         ? ts_walk_print (walk, "%s 'ln' %s", y, a)
                         : ts_walk_print (walk, "[%s 'ln' %s + (1 − %s) 'ln'(1 − %s)]", y, a, y, a);
  const char *sum = ts_walk_sum (walk, any, walk->network->sizes[any.tier],
                                 squared ? square_error : (softmax ? log_class : log_yes_or_no));
  TsSection *section = ts_step_add_section (
      walk->step, _ (ts_loss_describe (walk->model->settings.loss)->label),
      ts_walk_print (walk, "%s = %sΣ_{%s} %s", ts_walk_loss_symbol (walk), factor,
                     ts_walk_symbol (walk, TS_SYMBOL_INDEX, any), term));

  walk->step->title = walk->zhou ? C_ ("Zhou’s E", "Error") : _ ("Loss");
  ts_walk_add (section,
               (TsEquation){ ts_walk_loss_symbol (walk),
                             ts_walk_print (walk, "%s[%s]", factor, sum), walk->trace->loss });
  section->note =
      walk->zhou
          ? _ ("This is one row’s error. Its mean over the training rows is the accumulated error.")
          : _ ("This is one row’s loss. The cost is its mean over the training rows, plus any "
               "penalty.");
  if (!walk->goes_back)
    ts_walk_add_note (walk, section,
                      _ ("The walk ends here: a step unit has no slope, so no error can be "
                         "passed back through it."));
}
