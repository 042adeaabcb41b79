/* What is predicted all over a plane: a grid of judgements, and the borders between classes traced
 * far more finely than the grid. Immutable and reference-counted. */

#pragma once

#include "analysis/plane/plane.h"
#include "base/counted.h"

typedef struct
{
  int label;   /* the class; 0 for a value */
  float level; /* the class's probability, or the value as a fraction of its scale */
} TsJudgement;

typedef struct
{
  TsSpot from, to;
} TsSegment;

typedef struct
{
  int columns, rows; /* of nodes, the outer ones on the plane's sides and the bottom row first */
  TsJudgement *nodes;
  float *crossings[2]; /* where the class changes on the way to the next node rightwards, upwards */
  GArray *borders;     /* of TsSegment */
} TsRegions;

/* Returns FALSE to give up. */
typedef gboolean (*TsJudgeFunc) (const TsSpot *spots, gsize n, TsJudgement *judgements,
                                 gpointer data);

/* At least 2 × 2 nodes. NULL if @judge gave up. */
TsRegions *ts_regions_new (int columns, int rows, TsJudgeFunc judge, gpointer data);
TS_DECLARE_COUNTED (TsRegions, ts_regions)

TsJudgement ts_regions_look_up (const TsRegions *regions, TsSpot spot);

/* The same for a line of @width pixels at height @y, only quicker. */
void ts_regions_scan (const TsRegions *regions, float y, int width, TsJudgement *judgements);
