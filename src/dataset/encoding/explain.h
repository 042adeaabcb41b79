/* Says in words how a dataset's columns became the network's inputs, and why. */

#pragma once

#include "dataset/dataset.h"

#define TS_ALL_COLUMNS (-1)

/* A sentence for each rule that applied to @column of the dataset's table, or to any column, with
 * the setting that overrules it. Plain scaling and one input to a category go without saying. */
TsWarnings *ts_dataset_explain_encoding (const TsDataset *dataset, int column);
