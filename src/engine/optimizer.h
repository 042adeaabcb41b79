/* How a gradient moves the weights. */

#pragma once

#include "engine/choice.h"

typedef enum
{
  TS_OPTIMIZER_DESCENT,
  TS_OPTIMIZER_CORRECTION,
  TS_OPTIMIZER_MOMENTUM,
  TS_OPTIMIZER_ADAM,
  TS_OPTIMIZER_RPROP,
  TS_OPTIMIZER_LBFGS,
} TsOptimizer;

typedef enum
{
  TS_SCHEDULE_CONSTANT,
  TS_SCHEDULE_COSINE,
  TS_SCHEDULE_INVERSE,
  TS_SCHEDULE_ADAPTIVE,
} TsSchedule;

const TsChoice *ts_optimizer_describe (int optimizer);
gboolean ts_optimizer_uses_rate (TsOptimizer optimizer);
gboolean ts_optimizer_uses_momentum (TsOptimizer optimizer);
gboolean ts_optimizer_needs_whole_set (TsOptimizer optimizer);

const TsChoice *ts_schedule_describe (int schedule);

/* The share of the rate that is left when @progress, from 0 to 1, of the run is done. */
double ts_schedule_get_factor (TsSchedule schedule, double progress);

/* What the adaptive schedule has made of the costs so far. Zeroed, it has seen none. */
typedef struct
{
  float factor; /* of the rate */
  float lowest; /* the lowest cost since the rate was last cut */
} TsAdaptation;

/* Takes in the cost of one more epoch. */
void ts_adaptation_observe (TsAdaptation *adaptation, float cost);
