/* Start weights. */

#pragma once

#include "engine/network.h"

typedef enum
{
  TS_INIT_UNIFORM,
  TS_INIT_XAVIER,
  TS_INIT_HE,
  TS_INIT_ZEROS,
  TS_INIT_POSITIVE, /* weights and thresholds between 0 and 1, so biases below 0 */
} TsInit;

typedef struct
{
  TsInit init;
  const double *epsilons; /* for uniform: one per layer, the last repeats */
  int n_epsilons;
  gboolean biases;
  guint64 seed;
} TsStart;

const TsChoice *ts_init_describe (int init);
void ts_start_draw (const TsStart *start, const TsNetwork *network, float *weights);
