/* A model's scores on every part of a dataset, with a closer look at one of them. Immutable and
 * reference-counted. */

#pragma once

#include "analysis/evaluate/curves.h"
#include "base/counted.h"
#include "model/score.h"

/* What the model made of one row. */
typedef struct
{
  int predicted;
  float confidence;
} TsVerdict;

typedef struct
{
  double actual;
  double predicted;
} TsPair;

typedef struct
{
  TsModel *model;
  TsDataset *dataset;
  TsScore *scores[TS_N_PARTS]; /* NULL for an empty part */
  TsScore *baselines[TS_N_PARTS];

  TsPart part;
  TsCurves *curves;    /* NULL for regression */
  TsVerdict *verdicts; /* for classes: one for each row of the part */
  TsPair *pairs;       /* for regression: n_pairs rows spread over the part, target after target */
  gsize n_pairs;
} TsEvaluation;

/* The part that training has seen least of. */
TsPart ts_evaluation_choose_part (const TsDataset *dataset);

/* @part must have rows. NULL if @job is cancelled. */
TsEvaluation *ts_evaluation_new (TsModel *model, TsDataset *dataset, TsPart part, TsJob *job);
TS_DECLARE_COUNTED (TsEvaluation, ts_evaluation)

/* A sentence on how far the part's scores can be trusted. */
const char *ts_evaluation_describe_part (const TsEvaluation *evaluation);
