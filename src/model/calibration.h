/* What rows that a network was not trained on say about its errors. Immutable once calibrate.h has
 * filled it in, and reference-counted. */

#pragma once

#include "base/json.h"
#include "dataset/encoder.h"

/* As a step's cue: the network's own output, in place of one of its inputs. */
#define TS_CUE_OUTPUT (-1)

/* Errors are @ratio times as large where the cue is above @cut. */
typedef struct
{
  int cue;
  float cut;
  double ratio;
} TsSpreadStep;

/* The @rank-th least of the held-out errors, each divided by the ratios that apply to its row. */
typedef struct
{
  double rank;
  double error;
} TsSpreadQuantile;

/* Of one regression target's errors, on the scale of the network's output. */
typedef struct
{
  GArray *steps;
  GArray *quantiles; /* rising, up to the largest error */
  gboolean never_negative;
} TsSpread;

typedef struct
{
  gsize n_rows;        /* that were held out */
  gboolean uses_test;  /* the test rows are among them; never for two classes */
  double slope, shift; /* for two classes: the true log-odds, as a line in the network's */
  TsSpread *spreads;   /* for regression */
  int n_spreads;
} TsCalibration;

TsCalibration *ts_calibration_new (int n_spreads);
TS_DECLARE_COUNTED (TsCalibration, ts_calibration)

/* The threshold of least expected cost. With a NULL @calibration, the network's probabilities are
 * taken at their word. */
double ts_calibration_find_threshold (const TsCalibration *calibration, double miss_cost,
                                      double false_alarm_cost);

/* The largest share of rows that an interval can promise to hold. */
double ts_calibration_get_most_share (const TsCalibration *calibration);

/* Half the width of such an interval, in a row with the inputs @x and this @output. */
double ts_calibration_get_margin (const TsCalibration *calibration, int target, double share,
                                  const float *x, float output);

/* Nine digits hold its numbers exactly. Reading gives NULL if @json does not fit @encoder. */
json_t *ts_calibration_to_json (const TsCalibration *calibration);
TsCalibration *ts_calibration_from_json (json_t *json, const TsEncoder *encoder);
