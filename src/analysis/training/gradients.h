/* How large each layer's gradient is along a run, and how many of its units have stopped learning.
 * This is worked out afterwards from the run's path, on a sample of the training rows, so training
 * does nothing for it. */

#pragma once

#include "run/path.h"

typedef struct
{
  float size; /* the root mean square of ∂loss/∂w over the layer's parameters */
  float idle; /* the share of dead or saturated units; NAN where there can be none */
} TsLayerHealth;

typedef struct
{
  TsWaypoint waypoint;
  TsLayerHealth layers[TS_MAX_LAYERS];
} TsGradientMoment;

/* Immutable and reference-counted. */
typedef struct
{
  TsModel *start;
  TsDataset *dataset;
  GArray *moments; /* of TsGradientMoment, by rising epoch; at least one */
} TsGradients;

/* Measures only the moments that @previous, which may be NULL, lacks. NULL if @job is cancelled. */
TsGradients *ts_gradients_new (const TsSnapshot *snapshot, TsPathFinder *finder,
                               const TsGradients *previous, TsJob *job);
TS_DECLARE_COUNTED (TsGradients, ts_gradients)

/* The first moment at or after @epoch, or the last. */
const TsGradientMoment *ts_gradients_find (const TsGradients *gradients, gint64 epoch);

/* What backpropagation multiplies the error by on its way from the outputs to the first layer. NAN
 * if there is no error. */
double ts_gradients_measure_gain (const TsModel *model, const TsDataset *dataset);

/* Of one layer's @activations: the share of ReLU units that never fire, or of sigmoid or tanh
 * values at the flat ends. NAN for any other activation. */
double ts_units_measure_idle (TsActivation activation, const float *activations, gsize n_rows,
                              int n_units);
