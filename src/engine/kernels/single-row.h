/* The pass for a batch of one row. With no other rows to fill a vector, the products run along a
 * unit's inputs instead; activations and losses are the same as for any batch.
 *
 * by_row[l] holds [1; a]. z[l] holds the slopes and then δ, likewise from column 1. */

#pragma once

#include "engine/kernels/outputs.h"

typedef struct
{
  const float *x, *y;
  float weight;
} SingleRow;

INLINE SingleRow
find_single_row (const TsNetwork *network, const TsBatchChunk *chunk)
{
  const TsRows *rows = chunk->rows;
  const gsize row = chunk->order != NULL ? chunk->order[chunk->first] : chunk->first;

  return (SingleRow){ rows->x + row * network->sizes[0],
                      rows->y + row * ts_network_count_outputs (network),
                      rows->weights != NULL ? rows->weights[row] : 1 };
}

INLINE void
load_single_row (const TsPass *pass, const float *x)
{
  const int n_inputs = pass->network->sizes[0];

  store (pass->by_row[0], shift_in (splat (1), load_some (x, n_inputs)));
  for (int column = LANES; column <= n_inputs; column += LANES)
    store (pass->by_row[0] + column, load_some (x + column - 1, n_inputs + 1 - column));
}

/* Computes z for the four units of lanes @lane to @lane + 3, repeated across the vector. Only lanes
 * @first to @end − 1 have units; the others repeat the nearest. @theta points to the weights of the
 * unit in lane @first. */
INLINE Vector
weigh_four (const float *theta, const float *inputs, int width, int lane, int first, int end)
{
  const int whole = (width - 1) & -LANES;
  const float *rows[4];
  Vector sums[4];

#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    {
      rows[i] = theta + (CLAMP (lane + i, first, end - 1) - first) * width;
      sums[i] = load_some (rows[i] + whole, width - whole) * load (inputs + whole);
    }
  for (int column = 0; column < whole; column += LANES)
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
      sums[i] = multiply_add (load (rows[i] + column), load (inputs + column), sums[i]);
  return spread_four_sums (sums);
}

/* The z of consecutive units, in the lanes from @first to before @end. The others are 0. */
INLINE Vector
weigh_units (const float *theta, const float *inputs, int width, int first, int end)
{
  Vector z = { 0 };

  for (int lane = 0; lane < end; lane += 4)
    z = choose (lane_numbers () >= lane, weigh_four (theta, inputs, width, lane, first, end), z);
  return only_if ((lane_numbers () >= first) & (lane_numbers () < end), z);
}

INLINE void
run_hidden_layer (const TsPass *pass, const float *theta, int layer)
{
  const int width = pass->network->sizes[layer] + 1,
            n_columns = pass->network->sizes[layer + 1] + 1;

  for (int column = 0; column < n_columns; column += LANES)
    {
      Vector z = weigh_units (theta + MAX (column - 1, 0) * width, pass->by_row[layer], width,
                              column == 0, MIN (LANES, n_columns - column));
      Vector slope, a = activate (pass->network->activations[layer], z, &slope);

      store (pass->by_row[layer + 1] + column, column == 0 ? with_lane (a, 0, splat (1)) : a);
      store (pass->z[layer] + column, slope);
    }
}

/* The code for softmax expects a batch, with each unit in a vector of its own, so the row is laid
 * out that way first. */
INLINE double
run_softmax_layer (const TsPass *pass, const TsBatchChunk *chunk, const float *theta, int layer,
                   SingleRow row)
{
  const int width = pass->network->sizes[layer] + 1, n_units = pass->network->sizes[layer + 1];
  Vector z = { 0 };
  double loss;

  for (int unit = 0; unit < n_units; unit++)
    {
      if (unit % 4 == 0)
        z = weigh_four (theta, pass->by_row[layer], width, unit, 0, n_units);
      store (pass->z[layer] + unit * pass->stride, splat (z[unit % 4]));
      store (pass->y + unit * pass->stride, splat (row.y[unit]));
    }
  store (pass->row_weights, splat (row.weight));
  loss = finish_outputs (pass, chunk);
  for (int unit = n_units; unit > 0; unit--)
    pass->z[layer][unit] = pass->delta[layer][(unit - 1) * pass->stride];
  return loss;
}

/* Outputs other than softmax are independent, so a vector of them, from @unit on, can go through
 * the code for a vector of rows. Returns their losses, and writes their δ. */
INLINE Vector
measure_single_row_outputs (Vector z, Vector a, SingleRow row, int unit, const TsNetwork *network,
                            TsLoss loss, float *delta)
{
  const int n = ts_network_count_outputs (network) - unit;
  Vector y = load_some (row.y + unit, n);
  Outputs outputs = {
    .z = (float *) &z,
    .a = (float *) &a,
    .y = (float *) &y,
    .delta = delta,
    .stride = LANES,
    .end = LANES,
    .weight = only_if (lane_numbers () < n, splat (row.weight)),
  };

  return measure_separately (&outputs, network->activations[network->n_layers - 1], loss)
         * outputs.weight;
}

INLINE double
run_output_layer (const TsPass *pass, const TsBatchChunk *chunk, const float *theta, int layer,
                  SingleRow row)
{
  const int width = pass->network->sizes[layer] + 1, n_units = pass->network->sizes[layer + 1];
  const TsActivation activation = pass->network->activations[layer];
  Vector loss = { 0 };

  if (activation == TS_ACTIVATION_SOFTMAX)
    return run_softmax_layer (pass, chunk, theta, layer, row);
  for (int unit = 0; unit < n_units; unit += LANES, theta += LANES * width)
    {
      Vector z = weigh_units (theta, pass->by_row[layer], width, 0, MIN (LANES, n_units - unit));
      Vector slope, a = activate (activation, z, &slope);

      loss += measure_single_row_outputs (z, a, row, unit, pass->network, chunk->loss,
                                          pass->z[layer] + 1 + unit);
    }
  return add_lanes (loss);
}

INLINE void
pass_back (const TsPass *pass, const float *theta, int layer)
{
  const int width = pass->network->sizes[layer] + 1, n_units = pass->network->sizes[layer + 1];
  const float *delta = pass->z[layer] + 1;
  float *slopes = pass->z[layer - 1];

  for (int column = 0; column < width; column += LANES)
    {
      Vector sum = { 0 };

      for (int unit = 0; unit < n_units; unit++)
        sum = multiply_add (splat (delta[unit]),
                            load_some (theta + unit * width + column, width - column), sum);
      store (slopes + column, sum * load (slopes + column));
    }
}

static double
run_single_row (const TsPass *pass, const TsBatchChunk *chunk)
{
  const TsNetwork *network = pass->network;
  const int last = network->n_layers - 1;
  SingleRow row = find_single_row (network, chunk);
  double loss;

  load_single_row (pass, row.x);
  for (int layer = 0; layer < last; layer++)
    run_hidden_layer (pass, chunk->weights + network->offsets[layer], layer);
  loss = run_output_layer (pass, chunk, chunk->weights + network->offsets[last], last, row);
  for (int layer = last; layer > 0; layer--)
    pass_back (pass, chunk->weights + network->offsets[layer], layer);
  return loss;
}

/* Writes up to a vector past the last sum. */
static void
write_single_row_gradient (const TsPass *pass, TsUnits units, float *sums)
{
  const int width = pass->network->sizes[units.layer] + 1;
  const float *inputs = pass->by_row[units.layer];
  const float *delta = pass->z[units.layer] + 1 + units.first;

  for (int unit = 0; unit < units.n; unit++, sums += width)
    {
      Vector factor = splat (delta[unit]);

      for (int column = 0; column < width; column += LANES)
        store (sums + column, factor * load (inputs + column));
    }
}
