/* The networks that the automatic recipe chooses among. A candidate is one rung on each of a few
 * ladders, and is known by a number. Model files store that number, so the ladders are fixed. */

#pragma once

#include "settings/settings.h"

typedef enum
{
  TS_LADDER_DEPTH,
  TS_LADDER_WIDTH,
  TS_LADDER_ACTIVATION,
  TS_LADDER_BINS,
  TS_LADDER_L1,
  TS_LADDER_DECAY,
  TS_LADDER_DROPOUT,
  TS_LADDER_STEPS,
  TS_LADDER_RATE,
  TS_LADDER_CLIP,
  TS_N_LADDERS,
} TsLadder;

/* These suit a table of some thousand rows. The recipe adapts them to the one at hand. */
typedef struct
{
  double values[TS_N_LADDERS];
} TsRungs;

/* @candidate is TS_CANDIDATE_FIRST or more. */
TsRungs ts_candidate_get_rungs (int candidate);

/* Each value must be on its ladder. */
int ts_candidate_find (const TsRungs *rungs);

/* The candidate that is @n_rungs higher on @ladder, or at its end. */
int ts_candidate_move (int candidate, TsLadder ladder, int n_rungs);
