/* The weights that a run passed through. A model file keeps only a few of them, but training is
 * repeatable, so the others are found by training again. */

#pragma once

#include "run/snapshot.h"

/* About a second of training again, in rows × parameters × epochs. */
#define TS_PATH_QUICK 4e9

/* Remembers the last few runs that it trained again. Any thread may use it. */
typedef struct _TsPathFinder TsPathFinder;

/* It spends at most @budget on a run, and leaves a gap where that does not reach. */
TsPathFinder *ts_path_finder_new (double budget);
TS_DECLARE_COUNTED (TsPathFinder, ts_path_finder)

/* Of TsWaypoint, from the start to the latest weights. @dataset is the one that the run was trained
 * on. NULL if @job is cancelled. */
GArray *ts_path_finder_find (TsPathFinder *finder, const TsSnapshot *snapshot,
                             const TsDataset *dataset, TsJob *job);
