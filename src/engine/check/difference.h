/* Central differences of J in double precision. Private to the engine. This shares no arithmetic
 * with the kernels, since it is what they are checked against. */

#pragma once

#include "engine/objective.h"

#define TS_DIFFERENCE_STEP 1e-4

typedef struct
{
  int layer, unit, column;
} TsParameter;

/* Borrowed. */
typedef struct
{
  const TsNetwork *network;
  const float *weights;
  const TsObjective *objective;
  const TsRows *batch;
  gsize n_training_rows;
} TsProblem;

typedef struct
{
  TsParameter parameter;
  double slope;
  gboolean crosses_kink; /* of ReLU or L1, so the slope is not to be trusted */
} TsDifference;

/* Fills in the result for each parameter. */
void ts_differences_measure (const TsProblem *problem, TsDifference *differences, gsize n);

/* Roughly the multiplications that one row costs for a parameter of @layer. */
double ts_difference_estimate_work (const TsNetwork *network, int layer);
