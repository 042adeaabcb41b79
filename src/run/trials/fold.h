/* One training on one fold of the rows that are not for the test. Only its snapshot holds the
 * fold's rows, so no more folds are in memory than there are threads. */

#pragma once

#include "run/snapshot.h"

typedef struct
{
  int index;
  int n_folds;
  const TsSplit *pool; /* the rows that the folds are cut from; NULL for all but the test part */
  gint64 deadline;     /* in monotonic time; 0 for none */
} TsFold;

/* Trains with resolved @settings on one thread, so the result is the same on any number of cores.
 * The fold is the snapshot's test part, which a class of one row can leave empty. Fails with
 * G_IO_ERROR_TIMED_OUT at the deadline. @job is watched only for cancelling. */
TsSnapshot *ts_fold_train (TsData *data, const TsSettings *settings, TsFold fold, TsJob *job,
                           GError **error);

/* How many folds to train side by side. */
int ts_fold_count_threads (const TsSettings *settings);
