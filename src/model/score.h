/* How well a model does on one part of a dataset. */

#pragma once

#include "engine/metrics.h"
#include "engine/uncertainty.h"
#include "model/model.h"

#include <jansson.h>

/* What does not apply, or is undefined, is NAN. */
typedef struct
{
  TsTask task;
  gsize rows;
  double loss;     /* the mean that training lowers, without penalty or class weights */
  double accuracy; /* with several labels, a row must have all of them right */
  int n_classes;
  gsize *confusion;     /* the true class by row */
  double auc;           /* for two classes */
  double rmse, mae, r2; /* with several targets, the mean of theirs */
  TsInterval interval;  /* of the accuracy or R² */

  /* For each row of the part in turn, 1 if it is wrong and 0 if not, or each regression target's
   * squared error. NULL for answers that come from elsewhere. */
  double *errors;

  int n_answers;
  TsTally *tallies;       /* of each class or label; NULL for regression */
  TsResiduals *residuals; /* of each regression target, or NULL */
} TsScore;

/* NULL if the part is empty or @job is cancelled. */
TsScore *ts_score_new (const TsModel *model, const TsDataset *dataset, TsPart part, TsJob *job);
void ts_score_free (TsScore *score);

/* The score, on the rows of @part, of ignoring the inputs and always answering the commonest class
 * or labels, or the mean, of the training rows. NULL if either part is empty. */
TsScore *ts_score_new_baseline (const TsModel *model, const TsDataset *dataset, TsPart part);

/* For answers that come from elsewhere: start, add rows in any order, finish. This leaves the loss,
 * the interval and the AUC undefined. */
TsScore *ts_score_start (const TsModel *model);
void ts_score_add (TsScore *score, const TsModel *model, const TsDataset *dataset, gsize row,
                   const double *answers);
void ts_score_finish (TsScore *score);

/* The accuracy, or R². */
double ts_score_get_headline (const TsScore *score);

/* The error rate, or the RMSE. */
double ts_score_get_error (const TsScore *score);

/* JSON null for NULL. */
json_t *ts_score_to_json (const TsScore *score);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsScore, ts_score_free)
