/* The three matrix products of a layer, for their test and their benchmark. */

#pragma once

#include "engine/kernels/kernels.h"

typedef enum
{
  FORWARD,
  BACKWARD,
  GRADIENT,
} Direction;

typedef struct
{
  int n_inputs, n_units, n_rows;
} Layer;

/* With the strides that a pass gives it. */
static inline TsProduct
describe_product (Layer l, Direction direction, const float *weights, const float *a,
                  const float *delta, float *c)
{
  gsize rows = ts_pass_choose_stride (l.n_rows), inputs = ts_pass_choose_stride (l.n_inputs);
  gsize width = l.n_inputs + 1;

  if (direction == FORWARD)
    return (TsProduct){ l.n_units, l.n_rows, l.n_inputs + 1, weights, width, 1, a, rows, c, rows };
  if (direction == BACKWARD)
    return (
        TsProduct){ l.n_inputs, l.n_rows, l.n_units, weights + 1, 1, width, delta, rows, c, rows };
  return (TsProduct){ l.n_units, l.n_inputs, l.n_rows, delta, rows, 1, a, inputs, c + 1, width };
}

/* The factor whose zeros may be skipped. */
static inline TsFactor
get_sparse_factor (Direction direction)
{
  return direction == GRADIENT ? TS_FACTOR_A : TS_FACTOR_B;
}
