/* Checkpoints along a run, thinned evenly so that their memory is bounded at any length. */

#pragma once

#include "run/checkpoint.h"

#define TS_TIMELINE_MAX_CHECKPOINTS 256

/* With the best and the latest checkpoint; the rest of 256 MB is for earlier snapshots. Where
 * memory is scarce, a timeline takes an eighth of it. */
#define TS_TIMELINE_MAX_BYTES ((gsize) 200 * 1000 * 1000)

typedef struct
{
  GPtrArray *checkpoints; /* by rising epoch */
  gint64 stride;          /* a power of two */
} TsTimeline;

/* An empty array that owns the checkpoints put in it. */
GPtrArray *ts_checkpoints_new (void);

/* Puts @checkpoint, if not NULL, in its place by epoch, replacing one of the same epoch. */
void ts_checkpoints_insert (GPtrArray *checkpoints, TsCheckpoint *checkpoint);

void ts_timeline_init (TsTimeline *timeline);
void ts_timeline_clear (TsTimeline *timeline);

static inline gboolean
ts_timeline_wants (const TsTimeline *timeline, gint64 epoch)
{
  return (epoch & (timeline->stride - 1)) == 0;
}

void ts_timeline_add (TsTimeline *timeline, TsCheckpoint *checkpoint);

/* Forgets what came after @epoch. */
void ts_timeline_truncate (TsTimeline *timeline, gint64 epoch);
