/* A stratified split: each class is shared among the parts of a dataset in the same proportions. */

#pragma once

#include "dataset/preparation.h"

/* Gives each of @n rows a TsPart, or TS_N_PARTS to leave it out. @labels may be NULL. */
guint8 *ts_split_rows (const int *labels, gsize n, int n_classes, const TsPreparation *preparation);
