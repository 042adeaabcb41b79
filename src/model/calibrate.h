/* Measures a model's calibration on the rows of the dataset that it was trained with. It looks at
 * a bounded sample, so it is quick however many there are. docs/methods.md gives the method. */

#pragma once

#include "model/model.h"

/* NULL where there is none: for other tasks than two classes and regression, for a regression
 * without held-out rows, and for a network that has diverged. */
TsCalibration *ts_calibration_measure (const TsModel *model, const TsDataset *dataset);
