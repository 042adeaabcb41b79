/* A whole step on one row, with the weights laid out as in columns.h. Activations, losses
 * and optimizers are the same as for any batch. */

#pragma once

#include "engine/kernels/single-row.h"
#include "engine/kernels/update.h"

/* z = Θ · [1; a], in two sums that need not wait for each other. */
INLINE Vector
weigh_columns (const float *theta, const float *inputs, int n_inputs)
{
  Vector z = load (theta), other = { 0 };

  for (int i = 0; i < n_inputs; i++)
    {
      Vector sum = multiply_add (load (theta + (i + 1) * TS_LINE), splat (inputs[i]), z);

      z = other;
      other = sum;
    }
  return z + other;
}

/* ∂loss/∂a = Θᵀ · δ */
INLINE Vector
backpropagate_columns (const float *theta, Vector delta, int n_inputs, int n_units)
{
  Vector gradient = { 0 };

  for (int i = 0; i < n_inputs; i++)
    gradient =
        with_lane (gradient, i, spread_sum (load (theta + (i + 1) * TS_LINE) * delta, n_units));
  return gradient;
}

/* Moves a layer along δ · [1; a]ᵀ, and returns its penalty. */
INLINE Vector
update_columns (const Rule *rule, int first, Vector delta, const float *inputs, int n_inputs)
{
  Cursor cursor = { .width = G_MAXINT, .shift = 1 };
  Vector penalty = descend (rule, first, LANES, delta * rule->loss_scale, &cursor);

  for (int i = 0; i < n_inputs; i++)
    penalty += descend (rule, first + (i + 1) * TS_LINE, LANES,
                        delta * (inputs[i] * rule->loss_scale), &cursor);
  return penalty;
}

INLINE double
step_by (const TsOptimizer optimizer, const gboolean minds_biases, const TsColumns *columns,
         const TsBatchChunk *chunk, const TsUpdate *update)
{
  const TsNetwork *network = columns->network;
  const int *sizes = network->sizes, last = network->n_layers - 1;
  const Rule rule = make_rule (optimizer, minds_biases, update, columns->arrays[0],
                               columns->arrays[1], columns->arrays[2]);
  const SingleRow row = find_single_row (network, chunk);
  Vector a[TS_MAX_LAYERS], slopes[TS_MAX_LAYERS], z = { 0 }, delta, cost;

  for (int l = 0; l <= last; l++)
    {
      z = weigh_columns (rule.weights + columns->offsets[l], l > 0 ? (float *) &a[l - 1] : row.x,
                         sizes[l]);
      a[l] = activate (network->activations[l], z, &slopes[l]);
    }
  cost = measure_single_row_outputs (z, a[last], row, 0, network, chunk->loss, (float *) &delta);
  if (update->losses != NULL)
    ts_update_count_loss (update, 0, add_lanes (cost));
  cost *= (float) update->terms.loss;

  for (int l = last; l > 0; l--)
    {
      Vector gradient =
          backpropagate_columns (rule.weights + columns->offsets[l], delta, sizes[l], sizes[l + 1]);

      cost +=
          update_columns (&rule, (int) columns->offsets[l], delta, (float *) &a[l - 1], sizes[l]);
      delta = gradient * slopes[l - 1];
    }
  return add_lanes (cost + update_columns (&rule, 0, delta, row.x, sizes[0]));
}

/* Plain descent, with or without correction, is compiled apart so that it tests nothing as it
 * runs. */
static double
step_in_columns (const TsColumns *columns, const TsBatchChunk *chunk, const TsUpdate *update)
{
  if (is_plain (update) && update->optimizer == TS_OPTIMIZER_DESCENT)
    return step_by (TS_OPTIMIZER_DESCENT, FALSE, columns, chunk, update);
  if (is_plain (update) && update->optimizer == TS_OPTIMIZER_CORRECTION)
    return step_by (TS_OPTIMIZER_CORRECTION, FALSE, columns, chunk, update);
  return step_by (update->optimizer, TRUE, columns, chunk, update);
}
