/* The rows that a prediction is compared with: all of a table, or a sample of a large one. They are
 * in an order that depends only on their numbers and looks random, so the first few are a fair
 * sample too. Immutable and reference-counted. */

#pragma once

#include "dataset/binding.h"
#include "model/model.h"

typedef struct
{
  TsEncoder *encoder;
  gsize n_rows;
  gsize n_all_rows; /* that they were drawn from */
  double *records;  /* n_rows × n_inputs */
  float *x;         /* n_rows × n_features */
} TsCrowd;

/* @rows must not be empty. */
TsCrowd *ts_crowd_new (const TsBinding *binding, const TsTable *table, TsRowSet rows);

/* Of all its parts, other than those that are another table. */
TsCrowd *ts_crowd_new_for_dataset (const TsDataset *dataset);
TS_DECLARE_COUNTED (TsCrowd, ts_crowd)

/* How many of the rows fit in @budget if each has this @cost: at least @least, if there are. */
gsize ts_crowd_afford (const TsCrowd *crowd, double budget, double cost, gsize least);
