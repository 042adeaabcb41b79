/* A grid on the plane of the inputs, the points and the decision boundary, carried through a
 * network. Immutable; make it off the main thread.
 *
 * Stage 0 is the inputs. Each layer then has two: its weighted sums, which can only stretch, turn
 * and shift what comes in, and its activations, which bend it. */

#pragma once

#include "analysis/boundary/boundary.h"

#define TS_SPACE_LINES 13 /* each way */
#define TS_SPACE_NODES 49 /* along a line */
#define TS_SPACE_GRID ((gsize) 2 * TS_SPACE_LINES * TS_SPACE_NODES)

typedef struct
{
  char *title;
  char *note;          /* what the picture leaves out; may be NULL */
  int n_axes;          /* 0 where it is a view of more than two units */
  TsPlaneAxis axes[2]; /* across a square */

  /* The points; the grid, line after line; then both ends of each piece of the border. */
  TsSpot *spots;
} TsSpaceStage;

typedef struct
{
  TsBoundary *boundary;
  gsize n_points, n_spots;
  TsJudgement grid[TS_SPACE_GRID]; /* what is predicted at each node */
  int n_stages;
  TsSpaceStage stages[2 * TS_MAX_LAYERS + 1];
} TsSpace;

/* It takes two inputs or more, and a hidden layer. */
gboolean ts_space_applies (const TsModel *model);

/* NULL if @job is cancelled. */
TsSpace *ts_space_new (TsPlane *plane, const TsModel *model, int target, TsJob *job);
void ts_space_free (TsSpace *space);

/* A stage in words, for those who can't see it. */
char *ts_space_summarize (const TsSpace *space, int stage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsSpace, ts_space_free)
