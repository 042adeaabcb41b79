/* Measures a model's calibration on the rows of the dataset that it was trained with. It looks at
 * a bounded sample, so it is quick however many there are. docs/scores.md gives the method. */

#pragma once

#include "model/model.h"

/* NULL where there is none: for other tasks than two classes and regression, for a regression
 * without held-out rows, and for a network that has diverged. */
TsCalibration *ts_calibration_measure (const TsModel *model, const TsDataset *dataset);

/* A new reference to @model if it has a calibration or @dataset is NULL; else to one that has been
 * measured. */
TsModel *ts_model_ensure_calibration (TsModel *model, const TsDataset *dataset);
