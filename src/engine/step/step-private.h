/* What sweep.c shares with its ways of doing a batch. */

#pragma once

#include "engine/step/handover.h"
#include "engine/step/step.h"
#include "engine/step/team.h"

struct _TsSweep
{
  const TsNetwork *network;
  const TsKernels *kernels;
  TsTeam *team;
  int n_shares;
  gboolean by_units;
  gboolean one_pass; /* a pass holds the whole batch, so the gradient is summed piece by piece */
  int round_rows;
  TsPass *passes; /* one for each share */
  float *sums;    /* for each share: a piece of the gradient, or all of it */
  gsize sums_stride;

  /* For short steps on several threads: each helper's own weights and optimizer's memory. */
  float *copies;
  gsize copy_stride;

  /* By units, for when one thread does every share: the first pass, with each share's own δ. */
  TsPass *views;

  /* By units, for a narrow output layer: each share's part of its z, once for every share that
   * reads it; and each share's part of its gradient. */
  float *output_parts, *output_sums;

  /* For a small network and batches of one row. */
  TsColumns *columns;
  const TsKernels *column_kernels;

  /* What changes from step to step keeps clear of the lines that helpers read. */
  _Alignas(TS_CACHE_LINE) gboolean copies_are_filled;
  gboolean weights_are_behind, memory_is_behind; /* the real ones */
  gboolean stepped_alone;
  guint64 float_mode;
  gint64 slice_start;
};

/* Where @share of @n things begins, if they are dealt out in groups of @grain. */
static inline int
ts_sweep_get_boundary (const TsSweep *sweep, int share, int n, int grain)
{
  if (share == 0 || share == sweep->n_shares)
    return share == 0 ? 0 : n;
  return MIN (n, ((n + grain - 1) / grain * share + sweep->n_shares - 1) / sweep->n_shares * grain);
}

static inline TsUnits
ts_sweep_get_units (const TsSweep *sweep, int share, int layer)
{
  int n = sweep->network->sizes[layer + 1];
  int first = ts_sweep_get_boundary (sweep, share, n, 1);

  return (TsUnits){ layer, first, ts_sweep_get_boundary (sweep, share + 1, n, 1) - first };
}

static inline float *
ts_sweep_get_sums (const TsSweep *sweep, int share)
{
  return sweep->sums + share * sweep->sums_stride;
}

/* Returns the units' penalty. @sums begins at the first of them. */
static inline double
ts_sweep_update_units (const TsSweep *sweep, TsUnits units, const TsUpdate *update,
                       const float *sums)
{
  TsStretch stretch = ts_stretch_of_units (sweep->network, units);

  return sweep->kernels->update (update, &stretch, &(TsSums){ sums, 1 });
}

/* Updates @share's units of @layer from the rows in @pass, a piece at a time so that the gradient
 * never leaves the cache. Returns their penalty. */
double ts_sweep_update_layer (const TsSweep *sweep, int share, int layer, const TsPass *pass,
                              const TsChunk *chunk, const TsUpdate *update);

gboolean ts_copies_allocate (TsSweep *sweep);
gboolean ts_copies_are_used (const TsSweep *sweep, const TsUpdate *update);
void ts_copies_fill (TsSweep *sweep, const TsUpdate *update);

/* The arrays that @share moves. The first share's are the real ones. */
float *ts_copies_get_weights (const TsSweep *sweep, const TsUpdate *update, int share);
TsUpdate ts_copies_get_update (const TsSweep *sweep, const TsUpdate *update, int share);

static inline void
ts_copies_begin_step (TsSweep *sweep, const TsUpdate *update)
{
  if (!sweep->copies_are_filled)
    ts_copies_fill (sweep, update);
  sweep->weights_are_behind = sweep->memory_is_behind = TRUE;
}

/* The parameters of @layer that @share moves; perhaps none. */
TsStretch ts_by_rows_get_stretch (const TsSweep *sweep, int share, int layer);
TsStretch ts_by_units_get_stretch (const TsSweep *sweep, int share, int layer);

/* Returns the sum of the losses of the next @n_rows. */
double ts_by_rows_advance (const TsSweep *sweep, const TsBatch *batch, int n_rows);

/* Does the last round and the update, and returns the batch's J. */
double ts_by_rows_finish (TsSweep *sweep, const TsBatch *batch, const TsUpdate *update);

/* Leaves the columns NULL if the network does not suit them. */
void ts_by_columns_prepare (TsSweep *sweep);

/* Does a batch of one row, and returns its J. */
double ts_by_columns_step (TsSweep *sweep, const TsChunk *chunk, const TsUpdate *update);

void ts_by_units_prepare (TsSweep *sweep);

/* Does the whole batch, and returns its J. */
double ts_by_units_step (TsSweep *sweep, const TsBatch *batch, const TsUpdate *update);
