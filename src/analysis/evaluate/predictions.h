/* Every row of a table beside the columns that `predict` gives it. */

#pragma once

#include "model/model.h"
#include "table/rows/list.h"

typedef struct
{
  TsRowList *list;
  int n_predicted; /* its first columns; others may give the true value, and the row's part of the
                      split */
  int ranking;     /* the column that a top N most likely means, or -1 */
  char *score;     /* a line on how well another file's targets were met, or NULL */
  char *note;      /* a line on the threshold or the intervals, or NULL */
} TsPredictions;

/* @rows is the model's own dataset, or one from ts_dataset_new_for_predicting(). @trained is its
 * own, or NULL if that is not at hand. */
TsPredictions *ts_predictions_new (TsModel *asked, const TsDataset *rows, const TsDataset *trained,
                                   TsJob *job, GError **error);
void ts_predictions_free (TsPredictions *predictions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsPredictions, ts_predictions_free)
