/* The rows of one part, in order of the probability that a model gives the second of two classes.
 * Sorted once, it tells what any threshold would do without looking at the rows again. */

#pragma once

#include "engine/metrics.h"
#include "model/model.h"

#define TS_RELIABILITY_BINS 10

/* What happens when the second class is predicted from @threshold up. */
typedef struct
{
  double threshold;
  TsTally tally; /* of the second class */
} TsCut;

/* The rows whose probability is in one tenth of the range. */
typedef struct
{
  gsize rows;
  double predicted; /* their mean probability */
  double observed;  /* the share of them in the second class */
} TsReliabilityBin;

typedef struct
{
  gsize n_rows;
  gsize counts[2]; /* of each class */
  GArray *cuts;    /* of TsCut, at falling probabilities: each one, or enough to draw curves by */
  double average_precision; /* NAN without rows of the second class */
  TsReliabilityBin bins[TS_RELIABILITY_BINS];

  /* Private. */
  float *sorted[2];
} TsRanking;

/* @labels are 0 and 1. A chance of NAN is below every threshold. */
TsRanking *ts_ranking_new (const float *chances, const int *labels, gsize n_rows);
void ts_ranking_free (TsRanking *ranking);

TsTally ts_ranking_tally (const TsRanking *ranking, double threshold);

/* The mean cost of a row. Without costs, each mistake counts 1. */
double ts_ranking_get_cost (const TsRanking *ranking, const TsTally *tally,
                            const TsDecision *decision);

/* The mean distance between a row's bin's probability and the share observed there. */
double ts_ranking_get_miscalibration (const TsRanking *ranking);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsRanking, ts_ranking_free)
