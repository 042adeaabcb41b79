/* A model's scores on every part of a dataset, with a closer look at one of them. Immutable and
 * reference-counted. */

#pragma once

#include "analysis/evaluate/chronicle.h"
#include "analysis/evaluate/curves.h"
#include "analysis/evaluate/error-profile.h"
#include "analysis/evaluate/ranking.h"
#include "base/counted.h"
#include "model/score.h"

/* What the model made of one row. */
typedef struct
{
  int predicted;
  float confidence;
} TsVerdict;

typedef struct _TsEvaluation
{
  TsModel *model;
  TsDataset *dataset;
  TsScore *scores[TS_N_PARTS]; /* NULL for an empty part */
  TsScore *baselines[TS_N_PARTS];
  TsRanking *rankings[TS_N_PARTS]; /* for two classes */

  TsPart part;
  TsCurves *curves;          /* NULL for regression */
  TsErrorProfile **profiles; /* for regression: one for each target */
  TsChronicle **chronicles;  /* the same, each NULL if the rows have no times */

  /* Private. */
  float *chances;             /* for two classes: the second's, in each row of the part */
  TsVerdict *verdicts;        /* for more */
  struct _TsEvaluation *base; /* if not NULL, it owns all but the model and the scores */
} TsEvaluation;

/* The part that training has seen least of. */
TsPart ts_evaluation_choose_part (const TsDataset *dataset);

/* The best part to choose a threshold on: the test rows only if there are no others. */
TsPart ts_evaluation_choose_tuning_part (const TsDataset *dataset);

/* @part must have rows. NULL if @job is cancelled. */
TsEvaluation *ts_evaluation_new (TsModel *model, TsDataset *dataset, TsPart part, TsJob *job);

/* The same under another threshold or other costs, at once however many rows there are. Its scores
 * have no intervals and no rows' errors. With other than two classes, it is @evaluation itself. */
TsEvaluation *ts_evaluation_decide (TsEvaluation *evaluation, const TsDecision *decision);
TS_DECLARE_COUNTED (TsEvaluation, ts_evaluation)

/* For classes. @index counts the rows of the part. */
TsVerdict ts_evaluation_get_verdict (const TsEvaluation *evaluation, gsize index);

/* A sentence on how far the part's scores can be trusted. */
const char *ts_evaluation_describe_part (const TsEvaluation *evaluation);
