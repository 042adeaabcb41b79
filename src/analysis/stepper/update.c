#include "analysis/stepper/walk.h"

#include "base/display.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_WEIGHTS 18
#define MOST_SOURCES 10
#define FEW_SOURCES 6
#define AGREEMENT 1e-3

/* A weight or bias, with the signs of the notation. */
typedef struct
{
  TsUnit unit;
  int source;
  gsize index;
  double sign; /* −1 for Zhou's thresholds */
  const char *symbol;
  double value;
  double gradient; /* of the loss */
  double delta;
} Parameter;

static void
add_parameter (const TsWalk *walk, GArray *parameters, TsUnit unit, int source)
{
  gsize index = ts_unit_find_weight (unit, walk->network, source);
  double sign = walk->zhou && source == TS_SOURCE_BIAS ? -1 : 1;
  Parameter parameter = {
    .unit = unit,
    .source = source,
    .index = index,
    .sign = sign,
    .symbol = ts_walk_weight_symbol (walk, unit, source),
    .value = sign * walk->model->weights[index],
    .gradient = sign * walk->trace->gradient[index],
    .delta = (walk->zhou ? -1.0 : 1.0) * walk->trace->delta[unit.tier - 1][unit.index],
  };

  g_array_append_val (parameters, parameter);
}

static void
add_unit (const TsWalk *walk, GArray *parameters, TsUnit unit, int most)
{
  int n = walk->network->sizes[unit.tier - 1];
  g_autofree double *sizes = g_new (double, n);
  g_autoptr (GArray) sources = NULL;

  for (int source = 0; source < n; source++)
    sizes[source] = fabs (ts_walk_get_value (walk, (TsUnit){ unit.tier - 1, source }));
  sources = ts_walk_pick_largest (sizes, n, most);

  if (walk->model->settings.biases)
    add_parameter (walk, parameters, unit, TS_SOURCE_BIAS);
  for (guint i = 0; i < sources->len; i++)
    add_parameter (walk, parameters, unit, g_array_index (sources, int, i));
}

/* All of a small layer, or else one unit's; then @note says so. */
static GArray *
choose_parameters (const TsWalk *walk, int tier, const char **note)
{
  GArray *parameters = g_array_new (FALSE, FALSE, sizeof (Parameter));
  int n_units = walk->network->sizes[tier];
  int n_sources = walk->network->sizes[tier - 1];
  TsUnit chosen = { tier, CLAMP (walk->stepper->unit, 0, n_units - 1) };

  *note = NULL;
  if (n_units * (n_sources + !!walk->model->settings.biases) <= MOST_WEIGHTS)
    {
      for (TsUnit unit = { tier, 0 }; unit.index < n_units; unit.index++)
        add_unit (walk, parameters, unit, n_sources);
      return parameters;
    }

  add_unit (walk, parameters, chosen, n_sources <= MOST_SOURCES ? n_sources : FEW_SOURCES);
  walk->step->n_units = n_units > 1 ? n_units : 0;
  *note =
      ts_walk_print (walk,
                     n_sources <= MOST_SOURCES
                         ? _ ("Showing the weights into unit %d.")
                         : _ ("Showing the weights into unit %d that have the largest gradients."),
                     chosen.index + 1);
  return parameters;
}

static const char *
differentiate (const TsWalk *walk, const char *function, const char *symbol)
{
  return ts_walk_print (walk, "∂%s/∂%s", function, symbol);
}

/* "δ a" for any weight of @tier. */
static const char *
state_product (const TsWalk *walk, int tier)
{
  return ts_walk_print (walk, "%s %s",
                        ts_walk_symbol (walk, TS_SYMBOL_DELTA, (TsUnit){ tier, TS_INDEX_ANY }),
                        ts_walk_symbol (walk, TS_SYMBOL_VALUE, (TsUnit){ tier - 1, TS_INDEX_ANY }));
}

static const char *
show_product (const TsWalk *walk, const Parameter *parameter)
{
  TsUnit source = { parameter->unit.tier - 1, parameter->source };

  return ts_walk_print (walk, "%s × %s", ts_walk_factor (walk, parameter->delta),
                        ts_walk_factor (walk, ts_walk_get_value (walk, source)));
}

static const char *
state_gradient (const TsWalk *walk, int tier)
{
  TsUnit any = { tier, TS_INDEX_ANY };
  const char *loss = ts_walk_loss_symbol (walk);
  const char *rule =
      ts_walk_print (walk, "%s = %s%s",
                     differentiate (walk, loss, ts_walk_weight_symbol (walk, any, TS_INDEX_ANY)),
                     walk->zhou ? "−" : "", state_product (walk, tier));

  if (!walk->model->settings.biases)
    return rule;
  return ts_walk_print (walk, "%s;%s = %s", rule,
                        differentiate (walk, loss, ts_walk_symbol (walk, TS_SYMBOL_BIAS, any)),
                        ts_walk_symbol (walk, TS_SYMBOL_DELTA, any));
}

static void
write_gradients (const TsWalk *walk, int tier, GArray *parameters, const char *note)
{
  TsSection *section =
      ts_step_add_section (walk->step, _ ("Gradients"), state_gradient (walk, tier));

  section->note = note;
  for (guint i = 0; i < parameters->len; i++)
    {
      const Parameter *parameter = &g_array_index (parameters, Parameter, i);
      TsEquation equation = { differentiate (walk, ts_walk_loss_symbol (walk), parameter->symbol),
                              NULL, parameter->gradient };

      if (parameter->source != TS_SOURCE_BIAS)
        equation.working =
            ts_walk_print (walk, "%s%s", walk->zhou ? "−" : "", show_product (walk, parameter));
      ts_walk_add (section, equation);
    }
}

static gboolean
has_penalty (const TsWalk *walk)
{
  const TsSettings *settings = &walk->model->settings;

  return settings->lambda != (settings->penalty == TS_PENALTY_BLEND ? 1 : 0);
}

/* The gradient of the cost, from its parts in symbols or in numbers. */
static const char *
add_penalty (const TsWalk *walk, const char *gradient, const char *weight, gboolean in_numbers)
{
  const char *lambda = in_numbers ? ts_walk_number (walk, walk->model->settings.lambda) : "λ";
  const char *m = in_numbers ? ts_walk_print (walk, "%zu", walk->stepper->n_training_rows) : "m";
  const char *times = in_numbers ? " × " : " ";

  if (walk->model->settings.penalty == TS_PENALTY_BLEND)
    return ts_walk_print (walk, "[%s%s%s + 2%s(1 − %s)%s%s]", lambda, times, gradient, times,
                          lambda, times, weight);
  return ts_walk_print (walk, "[%s + (%s/%s)%s%s%s]", gradient, lambda, m, times,
                        walk->model->settings.penalty == TS_PENALTY_L1 ? "'sgn' " : "", weight);
}

static const char *
state_update (const TsWalk *walk, int tier)
{
  TsUnit any = { tier, TS_INDEX_ANY };
  const char *weight = ts_walk_weight_symbol (walk, any, TS_INDEX_ANY);
  const char *bias = ts_walk_symbol (walk, TS_SYMBOL_BIAS, any);
  const char *gradient = differentiate (walk, ts_walk_loss_symbol (walk), weight);
  const char *rate = walk->zhou ? "η" : "α";

  if (has_penalty (walk) || !walk->zhou)
    return ts_walk_print (walk, "%s ← %s − %s %s", weight, weight, rate,
                          has_penalty (walk) ? add_penalty (walk, gradient, weight, FALSE)
                                             : gradient);
  if (!walk->model->settings.biases)
    return ts_walk_print (walk, "%s ← %s + η %s", weight, weight, state_product (walk, tier));
  return ts_walk_print (walk, "%s ← %s + η %s;%s ← %s − η %s", weight, weight,
                        state_product (walk, tier), bias, bias,
                        ts_walk_symbol (walk, TS_SYMBOL_DELTA, any));
}

static const char *
show_update (const TsWalk *walk, const Parameter *parameter)
{
  const char *weight = ts_walk_number (walk, parameter->value);
  const char *rate = ts_walk_number (walk, walk->model->settings.rate);
  const char *gradient = ts_walk_factor (walk, parameter->gradient);
  gboolean is_bias = parameter->source == TS_SOURCE_BIAS;

  if (has_penalty (walk) && (!is_bias || walk->model->settings.penalty == TS_PENALTY_BLEND))
    gradient = add_penalty (walk, gradient, ts_walk_factor (walk, parameter->value), TRUE);
  else if (walk->zhou && !is_bias)
    return ts_walk_print (walk, "%s + %s × %s", weight, rate, show_product (walk, parameter));
  return ts_walk_print (walk, "%s − %s × %s", weight, rate, gradient);
}

static void
note_how_training_differs (const TsWalk *walk, TsSection *section)
{
  const TsSettings *settings = &walk->model->settings;

  if (settings->optimizer != TS_OPTIMIZER_DESCENT)
    ts_walk_add_note (walk, section,
                      ts_walk_print (walk, _ ("Training uses another optimizer: %s."),
                                     _ (ts_optimizer_describe (settings->optimizer)->label)));
  if (settings->batch != 1 && walk->stepper->n_training_rows > 1)
    ts_walk_add_note (walk, section, _ ("Training averages the gradients of several rows."));
  if (settings->dropout > 0 || settings->decay > 0 || settings->schedule != TS_SCHEDULE_CONSTANT
      || settings->class_weights != TS_CLASS_WEIGHTS_NONE)
    ts_walk_add_note (walk, section,
                      _ ("Dropout, weight decay, class weights and the rate’s schedule play no "
                         "part here."));
}

static void
write_new_weights (const TsWalk *walk, int tier, GArray *parameters, const float *cost_gradient)
{
  TsSection *section =
      ts_step_add_section (walk->step, _ ("New weights"), state_update (walk, tier));
  double rate = walk->model->settings.rate;
  g_autofree char *rate_text = ts_display_number (rate, TS_FORMULA_DIGITS);

  for (guint i = 0; i < parameters->len; i++)
    {
      const Parameter *parameter = &g_array_index (parameters, Parameter, i);
      double moved = parameter->value - rate * parameter->sign * cost_gradient[parameter->index];

      ts_walk_add (section,
                   (TsEquation){ parameter->symbol, show_update (walk, parameter), moved, TRUE });
    }
  section->note = ts_walk_print (
      walk, _ ("One step of gradient descent at rate %s, on this row alone, would give these."),
      rate_text);
  note_how_training_differs (walk, section);
}

static const char *
tell_verdict (const TsWalk *walk)
{
  const TsStepper *stepper = walk->stepper;
  g_autofree char *error = ts_display_number (stepper->check.relative_error, 2);

  if (!stepper->checked)
    return walk->model->settings.gradient_check ? _ ("The full check runs when training starts.")
                                                : _ ("The check before training is turned off.");
  return ts_walk_print (walk,
                        stepper->check.passed
                            ? _ ("The check before training passed, with a relative error of %s.")
                            : _ ("The check before training failed, with a relative error of %s."),
                        error);
}

static gboolean
all_agree (const TsSection *section)
{
  for (guint i = 0; i < section->equations->len; i++)
    {
      const TsEquation *pair = &g_array_index (section->equations, TsEquation, i);

      if (fabs (pair->value - pair->numeric) > AGREEMENT * fabs (pair->numeric))
        return FALSE;
    }
  return TRUE;
}

static void
write_check (const TsWalk *walk, GArray *parameters, const TsObjective *objective,
             const float *cost_gradient)
{
  const char *cost = has_penalty (walk) ? "J" : ts_walk_loss_symbol (walk);
  const char *w = walk->zhou ? "w" : "Θ";
  TsSection *section = ts_step_add_section (
      walk->step, _ ("Gradient check"),
      ts_walk_print (walk, "∂%s/∂%s ≈ [%s(%s + ε) − %s(%s − ε)] / 2ε;ε = 10^{−4}", cost, w, cost, w,
                     cost, w));

  section->comparison = TRUE;
  for (guint i = 0; i < parameters->len; i++)
    {
      const Parameter *parameter = &g_array_index (parameters, Parameter, i);
      double numeric =
          ts_gradient_numeric (walk->network, walk->model->weights, objective, &walk->row,
                               walk->stepper->n_training_rows, parameter->index);

      ts_walk_add (section, (TsEquation){
                                .left = differentiate (walk, cost, parameter->symbol),
                                .value = parameter->sign * cost_gradient[parameter->index],
                                .numeric = parameter->sign * numeric,
                            });
    }
  if (has_penalty (walk))
    section->note = _ ("J is this row’s loss with the penalty.");
  if (!all_agree (section))
    ts_walk_add_note (walk, section,
                      _ ("The two can differ where a gradient is so small that rounding "
                         "shows, or at a corner such as ReLU’s."));
  ts_walk_add_note (walk, section, tell_verdict (walk));
}

void
ts_walk_write_update (const TsWalk *walk, int tier)
{
  TsObjective objective = ts_settings_get_objective (&walk->model->settings);
  g_autofree float *cost_gradient = g_new (float, walk->network->n_parameters);
  const char *note;
  g_autoptr (GArray) parameters = choose_parameters (walk, tier, &note);

  ts_gradient (walk->network, walk->model->weights, &objective, &walk->row,
               walk->stepper->n_training_rows, cost_gradient);
  write_gradients (walk, tier, parameters, note);
  write_new_weights (walk, tier, parameters, cost_gradient);
  if (ts_gradient_check_applies (walk->network))
    write_check (walk, parameters, &objective, cost_gradient);
}
