#include "engine/metrics.h"

#include <math.h>

static double
divide (double part, gsize whole)
{
  return whole > 0 ? part / (double) whole : NAN;
}

void
ts_tally_add (TsTally *tally, gboolean actual, gboolean predicted)
{
  tally->hits += actual && predicted;
  tally->misses += actual && !predicted;
  tally->false_alarms += !actual && predicted;
}

double
ts_tally_get_precision (const TsTally *tally)
{
  return divide (tally->hits, tally->hits + tally->false_alarms);
}

double
ts_tally_get_recall (const TsTally *tally)
{
  return divide (tally->hits, tally->hits + tally->misses);
}

double
ts_tally_get_f1 (const TsTally *tally)
{
  return divide (2 * tally->hits, 2 * tally->hits + tally->false_alarms + tally->misses);
}

void
ts_residuals_add (TsResiduals *residuals, double actual, double predicted)
{
  double error = predicted - actual;
  double step = actual - residuals->mean;

  residuals->n++;
  residuals->squared += error * error;
  residuals->absolute += fabs (error);

  /* Welford's update stays accurate when the values are large and close together. */
  residuals->mean += step / residuals->n;
  residuals->spread += step * (actual - residuals->mean);
}

double
ts_residuals_get_rmse (const TsResiduals *residuals)
{
  return sqrt (divide (residuals->squared, residuals->n));
}

double
ts_residuals_get_mae (const TsResiduals *residuals)
{
  return divide (residuals->absolute, residuals->n);
}

double
ts_residuals_get_r2 (const TsResiduals *residuals)
{
  if (residuals->n < 2 || !isfinite (residuals->squared))
    return NAN;
  if (residuals->spread == 0)
    return residuals->squared == 0;
  return 1 - residuals->squared / residuals->spread;
}
