#include "settings/candidate.h"

typedef struct
{
  int n;
  double values[8];
} Ladder;

/* A candidate's number has a digit for each ladder, whose base is that ladder's length. */
static const Ladder ladders[TS_N_LADDERS] = {
  [TS_LADDER_DEPTH] = { 5, { 0, 1, 2, 3, 4 } },
  [TS_LADDER_WIDTH] = { 5, { 16, 32, 64, 128, 256 } },
  [TS_LADDER_ACTIVATION] = { 3, { TS_ACTIVATION_RELU, TS_ACTIVATION_SILU, TS_ACTIVATION_TANH } },
  [TS_LADDER_BINS] = { 6, { 0, 4, 12, 24, 48, 96 } },
  [TS_LADDER_L1] = { 7, { 0, 0.03, 0.1, 0.3, 1, 3, 10 } },
  [TS_LADDER_DECAY] = { 6, { 0, 0.02, 0.06, 0.2, 0.5, 1.5 } },
  [TS_LADDER_DROPOUT] = { 4, { 0, 0.05, 0.2, 0.4 } },
  [TS_LADDER_STEPS] = { 6, { 750, 1500, 3000, 6000, 12000, 24000 } },
  [TS_LADDER_RATE] = { 4, { 0.005, 0.01, 0.02, 0.04 } },
  [TS_LADDER_CLIP] = { 2, { 0, 3 } },
};

static int
get_place_value (TsLadder ladder)
{
  int value = 1;

  for (TsLadder lower = 0; lower < ladder; lower++)
    value *= ladders[lower].n;
  return value;
}

static int
get_rung (int candidate, TsLadder ladder)
{
  return (candidate - TS_CANDIDATE_FIRST) / get_place_value (ladder) % ladders[ladder].n;
}

TsRungs
ts_candidate_get_rungs (int candidate)
{
  TsRungs rungs;

  for (TsLadder ladder = 0; ladder < TS_N_LADDERS; ladder++)
    rungs.values[ladder] = ladders[ladder].values[get_rung (candidate, ladder)];
  return rungs;
}

int
ts_candidate_find (const TsRungs *rungs)
{
  int candidate = TS_CANDIDATE_FIRST;

  for (TsLadder ladder = 0; ladder < TS_N_LADDERS; ladder++)
    {
      int rung = 0;

      while (rung < ladders[ladder].n && ladders[ladder].values[rung] != rungs->values[ladder])
        rung++;
      g_assert (rung < ladders[ladder].n);
      candidate += rung * get_place_value (ladder);
    }
  return candidate;
}

int
ts_candidate_move (int candidate, TsLadder ladder, int n_rungs)
{
  int from = get_rung (candidate, ladder);
  int to = CLAMP (from + n_rungs, 0, ladders[ladder].n - 1);

  return candidate + (to - from) * get_place_value (ladder);
}
