/* Which row of which network the stepper works out, and in whose notation. */

#pragma once

#include "analysis/stepper/notation.h"
#include "engine/check/gradient-check.h"
#include "model/model.h"

/* Borrows the model and the dataset. */
typedef struct
{
  TsModel *model;
  TsDataset *dataset;
  gsize row;             /* of the dataset */
  gsize n_training_rows; /* the m of the penalty */
  TsNotation notation;
  int unit;         /* the one to show of a layer too wide to show whole */
  gboolean checked; /* whether the gradient check ran before training */
  TsGradientCheck check;
} TsStepper;
