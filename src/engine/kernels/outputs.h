/* The output layer: its activation, each row's loss, and δ = ∂loss/∂z. Each function takes one
 * vector of rows through all the outputs. */

#pragma once

#include "engine/kernels/units.h"

typedef struct
{
  const float *z, *y;
  float *a;
  float *delta; /* NULL unless learning */
  gsize stride, end;
  Vector weight;
} Outputs;

INLINE void
set_delta (const Outputs *o, gsize i, Vector delta)
{
  if (o->delta != NULL)
    store (o->delta + i, delta * o->weight);
}

/* Returns Σ e^(z − peak). */
INLINE Vector
apply_softmax (const Outputs *o, Vector *peak)
{
  Vector sum = { 0 };
  Vector share;

  *peak = load (o->z);
  for (gsize i = o->stride; i < o->end; i += o->stride)
    *peak = at_least (load (o->z + i), *peak);
  for (gsize i = 0; i < o->end; i += o->stride)
    {
      Vector e = exponential (load (o->z + i) - *peak);

      store (o->a + i, e);
      sum += e;
    }
  share = 1 / sum;
  for (gsize i = 0; i < o->end; i += o->stride)
    store (o->a + i, load (o->a + i) * share);
  return sum;
}

INLINE Vector
softmax_cross_entropy (const Outputs *o)
{
  Vector peak, loss = { 0 }, total = { 0 };
  Vector log_sum = logarithm (apply_softmax (o, &peak));

  for (gsize i = 0; i < o->end; i += o->stride)
    {
      loss += load (o->y + i) * (peak - load (o->z + i) + log_sum);
      total += load (o->y + i);
    }
  for (gsize i = 0; i < o->end; i += o->stride)
    set_delta (o, i, load (o->a + i) * total - load (o->y + i));
  return loss;
}

INLINE Vector
softmax_squared (const Outputs *o)
{
  Vector peak, loss = { 0 }, shared = { 0 };

  apply_softmax (o, &peak);
  for (gsize i = 0; i < o->end; i += o->stride)
    {
      Vector error = load (o->a + i) - load (o->y + i);

      loss += error * error;
      shared += error * load (o->a + i);
    }
  for (gsize i = 0; i < o->end; i += o->stride)
    set_delta (o, i, load (o->a + i) * (load (o->a + i) - load (o->y + i) - shared));
  return loss / 2;
}

/* Taken from z, so that a saturated unit costs a lot but never ln 0. */
INLINE Vector
sigmoid_cross_entropy (const Outputs *o)
{
  Vector loss = { 0 };

  for (gsize i = 0; i < o->end; i += o->stride)
    {
      Vector z = load (o->z + i), y = load (o->y + i);

      loss += at_least (z, splat (0)) - y * z + log_one_plus (exponential (-magnitude (z)));
      set_delta (o, i, load (o->a + i) - y);
    }
  return loss;
}

/* For a step output, leaving out the slope is the perceptron rule. */
INLINE Vector
squared_error (const Outputs *o, gboolean is_sigmoid)
{
  Vector loss = { 0 };

  for (gsize i = 0; i < o->end; i += o->stride)
    {
      Vector a = load (o->a + i);
      Vector error = a - load (o->y + i);

      loss += error * error;
      set_delta (o, i, is_sigmoid ? error * (a * (1 - a)) : error);
    }
  return loss / 2;
}

/* For any activation but softmax, once it has been applied. */
INLINE Vector
measure_separately (const Outputs *o, TsActivation activation, TsLoss loss)
{
  if (activation == TS_ACTIVATION_SIGMOID && loss == TS_LOSS_CROSS_ENTROPY)
    return sigmoid_cross_entropy (o);
  return squared_error (o, activation == TS_ACTIVATION_SIGMOID);
}

INLINE Vector
measure_outputs (const Outputs *o, TsActivation activation, TsLoss loss)
{
  if (activation != TS_ACTIVATION_SOFTMAX)
    return measure_separately (o, activation, loss);
  return loss == TS_LOSS_SQUARED ? softmax_squared (o) : softmax_cross_entropy (o);
}

/* 0 in the lanes past the last row. */
INLINE Vector
get_row_weights (const TsPass *pass, const TsBatchChunk *chunk, int row)
{
  return only_if (lane_numbers () < chunk->n - row,
                  chunk->rows->weights != NULL ? load (pass->row_weights + row) : splat (1));
}

/* Returns the sum of the rows' losses, or 0 if they have no targets. */
static double
finish_outputs (const TsPass *pass, const TsBatchChunk *chunk)
{
  int layer = pass->network->n_layers - 1;
  Block block = get_block (pass, chunk, ts_units_all (pass->network, layer));
  TsActivation activation = pass->network->activations[layer];
  double sum = 0;

  if (activation != TS_ACTIVATION_SOFTMAX)
    activate_block (activation, &block, FALSE);

  for (int row = 0; row < chunk->n; row += LANES)
    {
      Vector peak;
      Outputs outputs = {
        .z = block.z + row,
        .a = block.a + row,
        .y = pass->y + row,
        .delta = chunk->learns ? pass->delta[layer] + row : NULL,
        .stride = block.stride,
        .end = block.n_units * block.stride,
        .weight = get_row_weights (pass, chunk, row),
      };

      if (chunk->rows->y != NULL)
        sum += add_lanes (measure_outputs (&outputs, activation, chunk->loss) * outputs.weight);
      else if (activation == TS_ACTIVATION_SOFTMAX)
        apply_softmax (&outputs, &peak);
    }
  return sum;
}
