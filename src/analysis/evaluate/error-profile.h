/* How far off a regression is on one target in one part, and whether its intervals hold. */

#pragma once

#include "model/model.h"

#define TS_N_THIRDS 3
#define TS_PERCENT_BINS 21

typedef struct
{
  guint32 row; /* of the dataset */
  double actual;
  double predicted;
  TsInterval interval; /* NAN if the model has none */
} TsPredictedRow;

/* Some rows, and how their intervals did. */
typedef struct
{
  gsize rows;
  double coverage; /* the share that lie in their interval */
  double width;    /* the intervals' mean */
} TsCoverage;

typedef struct
{
  GArray *sample; /* of TsPredictedRow, spread over the part, by rising prediction */
  GArray *worst;  /* of TsPredictedRow, by falling size of error */
  double bias;    /* the mean of actual less predicted */

  /* The size of an error as a fraction of the actual value, over the rows where that is not 0. NAN
   * if the target is ever negative. */
  double median_relative, mean_relative;
  double bin_width;            /* of 1 − predicted / actual, with the middle bin around 0 */
  gsize bins[TS_PERCENT_BINS]; /* the outer two also take all that is beyond them */

  double share; /* that the intervals are to hold; 0 if there are none */
  TsCoverage whole;
  TsCoverage thirds[TS_N_THIRDS]; /* by rising prediction */
} TsErrorProfile;

/* @predicted has a value for each row of @span. NULL if @job is cancelled. */
TsErrorProfile *ts_error_profile_new (const TsModel *model, const TsDataset *dataset, TsSpan span,
                                      int target, const double *predicted, TsJob *job);
void ts_error_profile_free (TsErrorProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsErrorProfile, ts_error_profile_free)
