/* Holds out the latest rows, so that the past is learned from and the future is tested. Saved runs
 * rely on getting the same rows from it for ever. */

#pragma once

#include "dataset/preparation.h"
#include "table/row-set.h"
#include "table/table.h"

/* A number for each of @rows that grows with its time, or NAN. Several @columns go from the
 * coarsest to the finest, such as year, month and day. With none, it is the row's place. */
double *ts_times_read (const TsTable *table, const int *columns, int n_columns, TsRowSet rows);

/* The indexes of the @n rows from the earliest to the latest. Those with a time of NAN come
 * first. */
guint32 *ts_times_sort (const double *times, gsize n);

/* Gives each row a TsPart, or TS_N_PARTS to leave it out. Rows of one time stay together. For
 * cross-validation the rows are cut into one stretch more than there are folds, and each fold tests
 * a stretch after learning from those before it. */
guint8 *ts_deal_latest (const double *times, const guint32 *order, gsize n,
                        const TsPreparation *preparation);
