#include "engine/check/difference.h"

#include <math.h>
#include <string.h>

#define ACTIVATION_WORK 40

/* One row's values. a[l] is what layer l reads. */
typedef struct
{
  double *z[TS_MAX_LAYERS];
  double *a[TS_MAX_LAYERS + 1];
} Values;

static void
values_init (Values *values, const TsNetwork *network)
{
  *values = (Values){ .a = { g_new (double, network->sizes[0]) } };
  for (int l = 0; l < network->n_layers; l++)
    {
      values->z[l] = g_new0 (double, network->sizes[l + 1]);
      values->a[l + 1] = g_new0 (double, network->sizes[l + 1]);
    }
}

static void
values_clear (Values *values)
{
  g_free (values->a[0]);
  for (int l = 0; l < TS_MAX_LAYERS; l++)
    {
      g_free (values->z[l]);
      g_free (values->a[l + 1]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Values, values_clear)

/* Softmax is left to the loss. */
static double
activate (TsActivation activation, double z)
{
  switch (activation)
    {
#define ACTIVATION(id, value, slope, exact, ...)                                                   \
  case TS_ACTIVATION_##id:                                                                         \
    return (exact);
#include "engine/activation-table.h"
    default:
      return z;
    }
}

static double
weigh (const float *theta, const double *inputs, int n)
{
  double sums[4] = { theta[0] };
  int i = 0;

  for (; i + 4 <= n; i += 4)
    for (int j = 0; j < 4; j++)
      sums[j] += theta[1 + i + j] * inputs[i + j];
  for (; i < n; i++)
    sums[0] += theta[1 + i] * inputs[i];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

static void
set_unit (const TsNetwork *network, Values *values, int layer, int unit, double z)
{
  values->z[layer][unit] = z;
  values->a[layer + 1][unit] = activate (network->activations[layer], z);
}

static void
run_layers (const TsProblem *problem, Values *values, int first)
{
  const TsNetwork *network = problem->network;

  for (int l = first; l < network->n_layers; l++)
    for (int unit = 0; unit < network->sizes[l + 1]; unit++)
      set_unit (network, values, l, unit,
                weigh (problem->weights + ts_network_index (network, l, unit, 0), values->a[l],
                       network->sizes[l]));
}

static double
log_sum_exp (const double *z, int n)
{
  double peak = z[0], sum = 0;

  for (int i = 1; i < n; i++)
    peak = MAX (peak, z[i]);
  for (int i = 0; i < n; i++)
    sum += exp (z[i] - peak);
  return peak + log (sum);
}

static double
measure_loss (const TsProblem *problem, const Values *values, const float *y)
{
  const TsNetwork *network = problem->network;
  int last = network->n_layers - 1, n = ts_network_count_outputs (network);
  const double *z = values->z[last];
  gboolean softmax = network->activations[last] == TS_ACTIVATION_SOFTMAX;
  gboolean entropy = problem->objective->loss == TS_LOSS_CROSS_ENTROPY;
  double log_sum = softmax ? log_sum_exp (z, n) : 0, loss = 0;

  for (int i = 0; i < n; i++)
    if (entropy && softmax)
      loss += y[i] * (log_sum - z[i]);
    else if (entropy && network->activations[last] == TS_ACTIVATION_SIGMOID)
      loss += MAX (z[i], 0) - y[i] * z[i] + log1p (exp (-fabs (z[i])));
    else
      loss += pow ((softmax ? exp (z[i] - log_sum) : values->a[last + 1][i]) - y[i], 2) / 2;
  return loss;
}

/* Redoes only what the parameter affects: one unit, its share in the next layer, and the rest. */
static void
nudge (const TsProblem *problem, const Values *base, Values *moved, TsParameter p, double step)
{
  const TsNetwork *network = problem->network;
  gsize size = network->sizes[p.layer + 1] * sizeof (double);
  double input = p.column == 0 ? 1 : base->a[p.layer][p.column - 1];
  int next = p.layer + 1;
  double change;

  memcpy (moved->z[p.layer], base->z[p.layer], size);
  memcpy (moved->a[next], base->a[next], size);
  set_unit (network, moved, p.layer, p.unit, base->z[p.layer][p.unit] + step * input);
  if (next == network->n_layers)
    return;

  change = moved->a[next][p.unit] - base->a[next][p.unit];
  for (int unit = 0; unit < network->sizes[next + 1]; unit++)
    set_unit (network, moved, next, unit,
              base->z[next][unit]
                  + change * problem->weights[ts_network_index (network, next, unit, p.unit + 1)]);
  run_layers (problem, moved, next + 1);
}

static gboolean
crosses_kink (const TsNetwork *network, const Values *base, const Values *moved, int first)
{
  for (int l = first; l < network->n_layers; l++)
    if (ts_activation_get_info (network->activations[l])->has_kink)
      for (int unit = 0; unit < network->sizes[l + 1]; unit++)
        if ((base->z[l][unit] > 0) != (moved->z[l][unit] > 0))
          return TRUE;
  return FALSE;
}

static void
start_with_penalty (const TsProblem *problem, const TsCostTerms *terms, TsDifference *difference)
{
  TsParameter p = difference->parameter;
  double weight = problem->weights[ts_network_index (problem->network, p.layer, p.unit, p.column)];
  double above = ts_cost_terms_penalize (terms, p.column, weight + TS_DIFFERENCE_STEP);
  double below = ts_cost_terms_penalize (terms, p.column, weight - TS_DIFFERENCE_STEP);

  difference->slope = (above - below) / (2 * TS_DIFFERENCE_STEP);
  difference->crosses_kink = terms->magnitudes != 0 && fabs (weight) < TS_DIFFERENCE_STEP;
}

static void
add_row (const TsProblem *problem, const Values *base, Values *moved, const float *y, double share,
         TsDifference *difference)
{
  double losses[2];

  for (int side = 0; side < 2; side++)
    {
      nudge (problem, base, moved, difference->parameter,
             side == 0 ? TS_DIFFERENCE_STEP : -TS_DIFFERENCE_STEP);
      losses[side] = measure_loss (problem, moved, y);
      difference->crosses_kink |=
          crosses_kink (problem->network, base, moved, difference->parameter.layer);
    }
  difference->slope += share * (losses[0] - losses[1]) / (2 * TS_DIFFERENCE_STEP);
}

void
ts_differences_measure (const TsProblem *problem, TsDifference *differences, gsize n)
{
  const TsNetwork *network = problem->network;
  const TsRows *batch = problem->batch;
  TsCostTerms terms = ts_objective_get_terms (problem->objective, problem->n_training_rows);
  g_auto (Values) base = { 0 };
  g_auto (Values) moved = { 0 };

  values_init (&base, network);
  values_init (&moved, network);
  for (gsize i = 0; i < n; i++)
    start_with_penalty (problem, &terms, &differences[i]);

  for (gsize row = 0; row < batch->n; row++)
    {
      const float *y = batch->y + row * ts_network_count_outputs (network);
      double share = terms.loss * (batch->weights != NULL ? batch->weights[row] : 1) / batch->n;

      for (int i = 0; i < network->sizes[0]; i++)
        base.a[0][i] = batch->x[row * network->sizes[0] + i];
      run_layers (problem, &base, 0);
      for (gsize i = 0; i < n; i++)
        add_row (problem, &base, &moved, y, share, &differences[i]);
    }
}

double
ts_difference_estimate_work (const TsNetwork *network, int layer)
{
  double work =
      network->sizes[layer + 1] + ACTIVATION_WORK * (2 + ts_network_count_outputs (network));

  for (int l = layer + 1; l < network->n_layers; l++)
    work += (double) network->sizes[l + 1]
            * (ACTIVATION_WORK + (l > layer + 1 ? network->sizes[l] : 0));
  return 2 * work;
}
