/* Every intermediate value of one row's pass, read from the code that trains. */

#pragma once

#include "engine/objective.h"

typedef struct
{
  double loss;
  float *z[TS_MAX_LAYERS];
  float *a[TS_MAX_LAYERS];
  float *delta[TS_MAX_LAYERS]; /* ∂loss/∂z */
  float *gradient;             /* laid out like the weights, without the penalty */
} TsTrace;

TsTrace *ts_trace_new (const TsNetwork *network, const float *weights, const TsObjective *objective,
                       const float *x, const float *y);
void ts_trace_free (TsTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTrace, ts_trace_free)
