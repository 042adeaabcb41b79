/* An evaluation's rows, as they stand in the file. */

#pragma once

#include "analysis/evaluate/evaluation.h"
#include "table/rows/list.h"

/* @rows count those of the dataset's table. */
TsRowList *ts_dataset_list_table (const TsDataset *dataset, TsRowSet rows);

/* Those behind one cell of the confusion matrix, with the model's confidence in its answer. */
TsRowList *ts_cell_rows_list (const TsEvaluation *evaluation, int actual, int predicted);

/* Some of a regression's rows, with the prediction for @target, its error and its interval. */
TsRowList *ts_predicted_rows_list (const TsEvaluation *evaluation, int target,
                                   const TsPredictedRow *rows, gsize n_rows);
