/* What the files of this folder have in common. Calls run one way: step.c calls by-rows.c,
 * by-units.c and by-columns.c, and all of them call copies.c and shares.c. */

#pragma once

#include "engine/step/handover.h"
#include "engine/step/step.h"
#include "engine/step/team.h"

struct _TsTrainStep
{
  const TsNetwork *network;
  const TsKernels *kernels;
  TsTeam *team;
  int n_shares;
  gboolean by_units;
  gboolean one_pass; /* the whole batch fits one pass */
  int round_rows;    /* the most rows in a round */
  TsPass *passes;    /* one for each share */
  float *sums;       /* each share's gradient; with one pass, just a piece of it */
  gsize sums_stride;

  /* For short steps on several threads: each helper's own weights and optimizer state. */
  float *copies;
  gsize copy_stride;

  /* By units, for when one thread does every share: passes that all use the first one's values, but
   * each its own share's δ. */
  TsPass *views;

  /* By units: each share's part of a narrow output layer's z, or else of softmax's sums, once for
   * every share that reads it; and each share's part of a narrow layer's gradient. */
  float *output_parts, *output_sums;

  /* For a small network and batches of one row. */
  TsColumns *columns;
  const TsKernels *column_kernels;

  /* These change at every step, so they are kept off the cache lines that helpers read. */
  _Alignas(TS_CACHE_LINE) gboolean copies_are_filled;
  gboolean weights_are_stale, state_is_stale; /* the copies are newer than the originals */
  gboolean stepped_alone;
  guint64 float_mode;
};

/* Where @share of @n things begins, if they are dealt out in groups of @grain. */
static inline int
ts_shares_get_boundary (const TsTrainStep *step, int share, int n, int grain)
{
  if (share == 0 || share == step->n_shares)
    return share == 0 ? 0 : n;
  return MIN (n, ((n + grain - 1) / grain * share + step->n_shares - 1) / step->n_shares * grain);
}

static inline TsUnits
ts_shares_get_units (const TsTrainStep *step, int share, int layer)
{
  int n = step->network->sizes[layer + 1];
  int first = ts_shares_get_boundary (step, share, n, 1);

  return (TsUnits){ layer, first, ts_shares_get_boundary (step, share + 1, n, 1) - first };
}

static inline float *
ts_shares_get_sums (const TsTrainStep *step, int share)
{
  return step->sums + share * step->sums_stride;
}

/* Returns the units' penalty. @sums begins at the first of them. */
static inline double
ts_shares_update_units (const TsTrainStep *step, TsUnits units, const TsUpdate *update,
                        const float *sums)
{
  TsParameterRange range = ts_range_of_units (step->network, units);

  return step->kernels->update (update, &range, &(TsGradientSums){ sums, 1 });
}

/* The consecutive parameters that a share updates when the batch is shared by rows. */
typedef struct
{
  gsize first, n;
} TsPart;

static inline TsPart
ts_shares_get_part (const TsTrainStep *step, int share)
{
  int n = (int) step->network->n_parameters;
  int first = ts_shares_get_boundary (step, share, n, TS_LINE);

  return (TsPart){ first, ts_shares_get_boundary (step, share + 1, n, TS_LINE) - first };
}

static inline gboolean
ts_shares_is_narrow_output (const TsTrainStep *step, int layer)
{
  return step->output_sums != NULL && layer == step->network->n_layers - 1;
}

static inline gboolean
ts_shares_is_single_row (const TsTrainStep *step, const TsBatchChunk *chunk)
{
  return chunk->n == 1 && chunk->dropout == 0 && !step->by_units;
}

static inline void
ts_shares_sum_gradient (const TsTrainStep *step, const TsPass *pass, const TsBatchChunk *chunk,
                        TsUnits units, float *sums)
{
  if (ts_shares_is_single_row (step, chunk))
    step->kernels->write_single_row_gradient (pass, units, sums);
  else
    step->kernels->sum_gradient (pass, units, chunk->n, FALSE, sums);
}

/* shares.c */

/* The parameters of @layer that @share updates; perhaps none. */
TsParameterRange ts_shares_get_range (const TsTrainStep *step, int share, int layer);

/* How many of @layer's units have their gradient computed and applied at a time. */
int ts_shares_count_piece_units (const TsNetwork *network, int layer);

/* Updates @share's units of @layer from the rows in @pass, a piece at a time so that the gradient
 * never leaves the cache. Returns their penalty. */
double ts_shares_update_layer (const TsTrainStep *step, int share, int layer, const TsPass *pass,
                               const TsBatchChunk *chunk, const TsUpdate *update);

/* copies.c */

gboolean ts_copies_allocate (TsTrainStep *step);
gboolean ts_copies_are_used (const TsTrainStep *step, const TsUpdate *update);
void ts_copies_fill (TsTrainStep *step, const TsUpdate *update);

/* The arrays that @share updates. The first share's are the originals. */
float *ts_copies_get_weights (const TsTrainStep *step, const TsUpdate *update, int share);
TsUpdate ts_copies_get_update (const TsTrainStep *step, const TsUpdate *update, int share);

static inline void
ts_copies_begin_step (TsTrainStep *step, const TsUpdate *update)
{
  if (!step->copies_are_filled)
    ts_copies_fill (step, update);
  step->weights_are_stale = step->state_is_stale = TRUE;
}

/* by-rows.c */

/* Returns the sum of the losses of the next @n_rows. */
double ts_by_rows_advance (const TsTrainStep *step, const TsBatch *batch, int n_rows);

/* Does the last round and the update, and returns the batch's J. */
double ts_by_rows_finish (TsTrainStep *step, const TsBatch *batch, const TsUpdate *update);

/* by-columns.c */

/* Leaves the columns NULL if the network does not suit them. */
void ts_by_columns_prepare (TsTrainStep *step);

/* Does a batch of one row, and returns its J. */
double ts_by_columns_step (TsTrainStep *step, const TsBatchChunk *chunk, const TsUpdate *update);

/* by-units.c */

void ts_by_units_prepare (TsTrainStep *step);

/* Does the whole batch, and returns its J. */
double ts_by_units_step (TsTrainStep *step, const TsBatch *batch, const TsUpdate *update);
