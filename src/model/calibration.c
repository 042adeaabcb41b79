#include "model/calibration.h"

#include <math.h>

#define THRESHOLD_DIGITS 3
#define LEAST_THRESHOLD 1e-6

TsCalibration *
ts_calibration_new (int n_spreads)
{
  TsCalibration *calibration = g_atomic_rc_box_new0 (TsCalibration);

  calibration->slope = 1;
  calibration->n_spreads = n_spreads;
  calibration->spreads = g_new0 (TsSpread, n_spreads);
  for (int i = 0; i < n_spreads; i++)
    {
      calibration->spreads[i].steps = g_array_new (FALSE, FALSE, sizeof (TsSpreadStep));
      calibration->spreads[i].quantiles = g_array_new (FALSE, FALSE, sizeof (TsSpreadQuantile));
    }
  return calibration;
}

static void
clear_calibration (TsCalibration *calibration)
{
  for (int i = 0; i < calibration->n_spreads; i++)
    {
      g_array_unref (calibration->spreads[i].steps);
      g_array_unref (calibration->spreads[i].quantiles);
    }
  g_free (calibration->spreads);
}

TS_DEFINE_COUNTED (TsCalibration, ts_calibration, clear_calibration)

double
ts_calibration_find_threshold (const TsCalibration *calibration, double miss_cost,
                               double false_alarm_cost)
{
  /* At these odds, either answer is expected to cost the same. */
  double log_odds = log (false_alarm_cost / miss_cost);
  double threshold, unit;

  if (calibration != NULL)
    log_odds = (log_odds - calibration->shift) / calibration->slope;
  threshold = fmin (fmax (1 / (1 + exp (-log_odds)), LEAST_THRESHOLD), 1 - LEAST_THRESHOLD);

  /* Rounded, so that the number that people read is the very one that is used. */
  unit = pow (10, THRESHOLD_DIGITS - 1 - floor (log10 (fmin (threshold, 1 - threshold))));
  return round (threshold * unit) / unit;
}

/* A new row's error is as likely to have any rank among the n held-out ones and itself. */
double
ts_calibration_get_most_share (const TsCalibration *calibration)
{
  return calibration->n_rows / (calibration->n_rows + 1.0);
}

static double
find_error (const GArray *quantiles, double rank)
{
  const TsSpreadQuantile *all = (const TsSpreadQuantile *) quantiles->data;
  guint above = quantiles->len - 1;
  TsSpreadQuantile below = { 0, 0 };

  for (guint stride = 1U << g_bit_storage (above); stride > 0; stride /= 2)
    if (above >= stride && all[above - stride].rank >= rank)
      above -= stride;
  if (above > 0)
    below = all[above - 1];
  return below.error
         + (all[above].error - below.error)
               * fmin ((rank - below.rank) / (all[above].rank - below.rank), 1);
}

double
ts_calibration_get_margin (const TsCalibration *calibration, int target, double share,
                           const float *x, float output)
{
  const TsSpread *spread = &calibration->spreads[target];
  double margin = find_error (spread->quantiles, share * (calibration->n_rows + 1.0));

  for (guint i = 0; i < spread->steps->len; i++)
    {
      const TsSpreadStep *step = &g_array_index (spread->steps, TsSpreadStep, i);

      margin *= (step->cue == TS_CUE_OUTPUT ? output : x[step->cue]) > step->cut ? step->ratio : 1;
    }
  return margin;
}

static json_t *
spread_to_json (const TsSpread *spread)
{
  json_t *steps = json_array ();
  json_t *quantiles = json_array ();

  for (guint i = 0; i < spread->steps->len; i++)
    {
      TsSpreadStep step = g_array_index (spread->steps, TsSpreadStep, i);

      json_array_append_new (steps, json_pack ("[iff]", step.cue, (double) step.cut, step.ratio));
    }
  for (guint i = 0; i < spread->quantiles->len; i++)
    {
      TsSpreadQuantile quantile = g_array_index (spread->quantiles, TsSpreadQuantile, i);

      json_array_append_new (quantiles, json_pack ("[if]", (int) quantile.rank, quantile.error));
    }
  return json_pack ("{so so sb}", "steps", steps, "quantiles", quantiles, "never_negative",
                    spread->never_negative);
}

json_t *
ts_calibration_to_json (const TsCalibration *calibration)
{
  json_t *spreads;

  if (calibration->n_spreads == 0)
    return json_pack ("{si sf sf}", "rows", (int) calibration->n_rows, "slope", calibration->slope,
                      "shift", calibration->shift);

  spreads = json_array ();
  for (int i = 0; i < calibration->n_spreads; i++)
    json_array_append_new (spreads, spread_to_json (&calibration->spreads[i]));
  return json_pack ("{si sb so}", "rows", (int) calibration->n_rows, "uses_test",
                    calibration->uses_test, "spreads", spreads);
}

static gboolean
read_spread (TsSpread *spread, const json_t *json, int n_features)
{
  const json_t *steps = json_object_get (json, "steps");
  const json_t *quantiles = json_object_get (json, "quantiles");
  TsSpreadQuantile last = { 0, 0 };

  for (gsize i = 0; i < json_array_size (steps); i++)
    {
      TsSpreadStep step;
      double cut;

      if (json_unpack (json_array_get (steps, i), "[iFF]", &step.cue, &cut, &step.ratio) != 0
          || step.cue < TS_CUE_OUTPUT || step.cue >= n_features || step.ratio <= 0
          || fabs (cut) > G_MAXFLOAT)
        return FALSE;
      step.cut = (float) cut;
      g_array_append_val (spread->steps, step);
    }
  for (gsize i = 0; i < json_array_size (quantiles); i++)
    {
      TsSpreadQuantile next;

      if (json_unpack (json_array_get (quantiles, i), "[FF]", &next.rank, &next.error) != 0
          || next.rank < last.rank + 1 || next.rank > G_MAXINT || next.error < last.error)
        return FALSE;
      g_array_append_val (spread->quantiles, next);
      last = next;
    }
  spread->never_negative = json_is_true (json_object_get (json, "never_negative"));
  return spread->quantiles->len > 0;
}

TsCalibration *
ts_calibration_from_json (json_t *json, const TsEncoder *encoder)
{
  g_autoptr (TsCalibration) calibration =
      ts_calibration_new (encoder->task == TS_TASK_REGRESS ? encoder->n_targets : 0);
  json_t *spreads = NULL;
  int n_rows;

  if (json_unpack (json, "{si s?b s?F s?F s?o}", "rows", &n_rows, "uses_test",
                   &calibration->uses_test, "slope", &calibration->slope, "shift",
                   &calibration->shift, "spreads", &spreads)
          != 0
      || n_rows < 0 || calibration->slope <= 0)
    return NULL;

  calibration->n_rows = n_rows;
  for (int i = 0; i < calibration->n_spreads; i++)
    if (!read_spread (&calibration->spreads[i], json_array_get (spreads, i), encoder->n_features))
      return NULL;
  return g_steal_pointer (&calibration);
}
