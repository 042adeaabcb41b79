/* Trains a tiny network row by row, on a copy of its weights laid out as in kernels/columns.h. */

#include "engine/step/step-private.h"

/* In such a step each operation waits for the one before, so latency decides the speed, and vectors
 * of this many lanes have less of it than wider ones. */
#define QUICKEST_LANES 8

void
ts_by_columns_prepare (TsTrainStep *step)
{
  const TsKernels *kernels = step->kernels;

  for (int i = 0; ts_kernels_list (i) != NULL && kernels->n_lanes > QUICKEST_LANES; i++)
    if (ts_kernels_list (i)->n_lanes == QUICKEST_LANES
        && ts_columns_suit (step->network, QUICKEST_LANES))
      kernels = ts_kernels_list (i);

  step->column_kernels = kernels;
  if (ts_columns_suit (step->network, kernels->n_lanes))
    step->columns = ts_columns_new (step->network);
}

/* L-BFGS only asks for the gradient, at weights that it moves itself. */
static double
take_gradient (TsTrainStep *step, const TsBatchChunk *chunk, const TsUpdate *update)
{
  double cost;

  ts_columns_read (step->columns, 0, update->weights);
  cost = step->column_kernels->step_in_columns (step->columns, chunk, update);
  ts_columns_write (step->columns, 1, update->state[0]);
  return cost;
}

double
ts_by_columns_step (TsTrainStep *step, const TsBatchChunk *chunk, const TsUpdate *update)
{
  if (update->optimizer == TS_OPTIMIZER_LBFGS)
    return take_gradient (step, chunk, update);

  ts_copies_begin_step (step, update);
  return step->column_kernels->step_in_columns (step->columns, chunk, update);
}
