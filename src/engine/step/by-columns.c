/* Steps on a copy of the weights in columns. */

#include "engine/step/step-private.h"

/* Waiting is all that such a step does, and this width answers soonest. */
#define QUICKEST_LANES 8

void
ts_by_columns_prepare (TsSweep *sweep)
{
  const TsKernels *kernels = sweep->kernels;

  for (int i = 0; ts_kernels_list (i) != NULL && kernels->n_lanes > QUICKEST_LANES; i++)
    if (ts_kernels_list (i)->n_lanes == QUICKEST_LANES
        && ts_columns_suit (sweep->network, QUICKEST_LANES))
      kernels = ts_kernels_list (i);

  sweep->column_kernels = kernels;
  if (ts_columns_suit (sweep->network, kernels->n_lanes))
    sweep->columns = ts_columns_new (sweep->network);
}

/* L-BFGS only asks for the gradient, at weights that it moves itself. */
static double
take_gradient (TsSweep *sweep, const TsChunk *chunk, const TsUpdate *update)
{
  double cost;

  ts_columns_read (sweep->columns, 0, update->weights);
  cost = sweep->column_kernels->step_in_columns (sweep->columns, chunk, update);
  ts_columns_write (sweep->columns, 1, update->memory[0]);
  return cost;
}

double
ts_by_columns_step (TsSweep *sweep, const TsChunk *chunk, const TsUpdate *update)
{
  if (update->optimizer == TS_OPTIMIZER_LBFGS)
    return take_gradient (sweep, chunk, update);

  ts_copies_begin_step (sweep, update);
  return sweep->column_kernels->step_in_columns (sweep->columns, chunk, update);
}
