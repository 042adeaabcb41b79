/* A stratified split: each class is shared among the parts of a dataset in the same proportions.
 * Saved runs rely on getting the same rows from it for ever. */

#pragma once

#include "dataset/preparation.h"

/* Gives each of @n rows a TsPart, or TS_N_PARTS to leave it out. @labels may be NULL. */
guint8 *ts_deal_rows (const int *labels, gsize n, int n_classes, const TsPreparation *preparation);

/* The same, but rows that have one entry in @leaders go to one part. An entry is the index of the
 * first such row. */
guint8 *ts_deal_groups (const guint32 *leaders, const int *labels, gsize n, int n_classes,
                        const TsPreparation *preparation);
