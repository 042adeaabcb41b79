/* Measures of how far answers are from the truth, in double precision. What is undefined is NAN. */

#pragma once

#include <glib.h>

/* The confusion counts of one yes-or-no question. Start it zeroed. */
typedef struct
{
  gsize hits;
  gsize false_alarms;
  gsize misses;
} TsTally;

void ts_tally_add (TsTally *tally, gboolean actual, gboolean predicted);
double ts_tally_get_precision (const TsTally *tally);
double ts_tally_get_recall (const TsTally *tally);
double ts_tally_get_f1 (const TsTally *tally);

/* Running sums for one regression target. Start it zeroed. */
typedef struct
{
  gsize n;
  double squared, absolute; /* of the errors */
  double mean, spread;      /* of the actual values: their mean, and squares about it */
} TsResiduals;

void ts_residuals_add (TsResiduals *residuals, double actual, double predicted);
double ts_residuals_get_rmse (const TsResiduals *residuals);
double ts_residuals_get_mae (const TsResiduals *residuals);

/* As in scikit-learn, a constant target gives 1 if it is matched exactly and 0 if not. */
double ts_residuals_get_r2 (const TsResiduals *residuals);
