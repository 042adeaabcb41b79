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
};

/* Where @share of @n things begins, if they are dealt out in groups of @grain. */
static inline int
ts_shares_get_boundary (const TsSweep *sweep, int share, int n, int grain)
{
  if (share == 0 || share == sweep->n_shares)
    return share == 0 ? 0 : n;
  return MIN (n, ((n + grain - 1) / grain * share + sweep->n_shares - 1) / sweep->n_shares * grain);
}

static inline TsUnits
ts_shares_get_units (const TsSweep *sweep, int share, int layer)
{
  int n = sweep->network->sizes[layer + 1];
  int first = ts_shares_get_boundary (sweep, share, n, 1);

  return (TsUnits){ layer, first, ts_shares_get_boundary (sweep, share + 1, n, 1) - first };
}

static inline float *
ts_shares_get_sums (const TsSweep *sweep, int share)
{
  return sweep->sums + share * sweep->sums_stride;
}

/* Returns the units' penalty. @sums begins at the first of them. */
static inline double
ts_shares_update_units (const TsSweep *sweep, TsUnits units, const TsUpdate *update,
                       const float *sums)
{
  TsStretch stretch = ts_stretch_of_units (sweep->network, units);

  return sweep->kernels->update (update, &stretch, &(TsSums){ sums, 1 });
}

/* The consecutive parameters that a share updates when the batch is shared by rows. */
typedef struct
{
  gsize first, n;
} TsPart;

static inline TsPart
ts_shares_get_part (const TsSweep *sweep, int share)
{
  int n = (int) sweep->network->n_parameters;
  int first = ts_shares_get_boundary (sweep, share, n, TS_LINE);

  return (TsPart){ first, ts_shares_get_boundary (sweep, share + 1, n, TS_LINE) - first };
}

static inline gboolean
ts_shares_is_narrow_output (const TsSweep *sweep, int layer)
{
  return sweep->output_parts != NULL && layer == sweep->network->n_layers - 1;
}

static inline gboolean
ts_shares_is_lone_row (const TsSweep *sweep, const TsChunk *chunk)
{
  return chunk->n == 1 && chunk->dropout == 0 && !sweep->by_units;
}

static inline void
ts_shares_sum_gradient (const TsSweep *sweep, const TsPass *pass, const TsChunk *chunk, TsUnits units,
              float *sums)
{
  if (ts_shares_is_lone_row (sweep, chunk))
    sweep->kernels->write_lone_gradient (pass, units, sums);
  else
    sweep->kernels->sum_gradient (pass, units, chunk->n, FALSE, sums);
}

/* shares.c */

/* The parameters of @layer that @share updates; perhaps none. */
TsStretch ts_shares_get_stretch (const TsSweep *sweep, int share, int layer);

/* How many of @layer's units have their gradient computed and applied at a time. */
int ts_shares_count_piece_units (const TsNetwork *network, int layer);

/* Updates @share's units of @layer from the rows in @pass, a piece at a time so that the gradient
 * never leaves the cache. Returns their penalty. */
double ts_shares_update_layer (const TsSweep *sweep, int share, int layer, const TsPass *pass,
                              const TsChunk *chunk, const TsUpdate *update);

/* copies.c */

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

/* by-rows.c */

/* Returns the sum of the losses of the next @n_rows. */
double ts_by_rows_advance (const TsSweep *sweep, const TsBatch *batch, int n_rows);

/* Does the last round and the update, and returns the batch's J. */
double ts_by_rows_finish (TsSweep *sweep, const TsBatch *batch, const TsUpdate *update);

/* by-columns.c */

/* Leaves the columns NULL if the network does not suit them. */
void ts_by_columns_prepare (TsSweep *sweep);

/* Does a batch of one row, and returns its J. */
double ts_by_columns_step (TsSweep *sweep, const TsChunk *chunk, const TsUpdate *update);

/* by-units.c */

void ts_by_units_prepare (TsSweep *sweep);

/* Does the whole batch, and returns its J. */
double ts_by_units_step (TsSweep *sweep, const TsBatch *batch, const TsUpdate *update);
