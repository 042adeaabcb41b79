#include "engine/optimizer.h"

#include <glib/gi18n.h>
#include <math.h>

#define RATE_GROWTH 1.05F
#define RATE_CUT 0.7F
#define TOLERATED_RISE 1.04F
#define LEAST_FACTOR 1e-6F
#define GREATEST_FACTOR 1e3F

static const TsChoice optimizers[] = {
  [TS_OPTIMIZER_DESCENT] = { "descent", N_ ("Descent") },
  /* Translators: gradient descent that also subtracts a share of the previous gradient */
  [TS_OPTIMIZER_CORRECTION] = { "correction", N_ ("Correction") },
  [TS_OPTIMIZER_MOMENTUM] = { "momentum", N_ ("Momentum") },
  [TS_OPTIMIZER_ADAM] = { "adam", N_ ("Adam") },
  [TS_OPTIMIZER_RPROP] = { "rprop", N_ ("Rprop") },
  [TS_OPTIMIZER_LBFGS] = { "lbfgs", N_ ("L-BFGS") },
};

static const TsChoice schedules[] = {
  [TS_SCHEDULE_CONSTANT] = { "constant", N_ ("Constant") },
  [TS_SCHEDULE_COSINE] = { "cosine", N_ ("Cosine") },
  /* Translators: a learning rate that falls in inverse proportion to time */
  [TS_SCHEDULE_INVERSE] = { "inverse", N_ ("Inverse") },
  /* Translators: a learning rate that rises while the cost falls, and falls when it rises */
  [TS_SCHEDULE_ADAPTIVE] = { "adaptive", N_ ("Adaptive") },
};

const TsChoice *
ts_optimizer_describe (int optimizer)
{
  return TS_CHOICE_AT (optimizers, optimizer);
}

gboolean
ts_optimizer_uses_rate (TsOptimizer optimizer)
{
  return !ts_optimizer_needs_whole_set (optimizer);
}

gboolean
ts_optimizer_uses_momentum (TsOptimizer optimizer)
{
  return optimizer == TS_OPTIMIZER_CORRECTION || optimizer == TS_OPTIMIZER_MOMENTUM;
}

gboolean
ts_optimizer_needs_whole_set (TsOptimizer optimizer)
{
  return optimizer == TS_OPTIMIZER_RPROP || optimizer == TS_OPTIMIZER_LBFGS;
}

const TsChoice *
ts_schedule_describe (int schedule)
{
  return TS_CHOICE_AT (schedules, schedule);
}

double
ts_schedule_get_factor (TsSchedule schedule, double progress)
{
  if (schedule == TS_SCHEDULE_COSINE)
    return (1 + cos (G_PI * MIN (progress, 1))) / 2;
  if (schedule == TS_SCHEDULE_INVERSE)
    return 1 / (1 + 9 * progress);
  return 1;
}

/* Small rises are tolerated, because row by row a higher rate alone raises an epoch's mean cost.
 * They are measured from the lowest cost, so that they cannot add up unnoticed. */
void
ts_adaptation_observe (TsAdaptation *adaptation, float cost)
{
  if (adaptation->factor == 0)
    adaptation->factor = 1;
  else if (cost < adaptation->lowest)
    adaptation->factor = MIN (adaptation->factor * RATE_GROWTH, GREATEST_FACTOR);
  else if (cost > adaptation->lowest * TOLERATED_RISE)
    adaptation->factor = MAX (adaptation->factor * RATE_CUT, LEAST_FACTOR);
  else
    return;
  adaptation->lowest = cost;
}
