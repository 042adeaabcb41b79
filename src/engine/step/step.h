/* Takes a batch through the network and applies its gradient, on several threads where that pays.
 * Private to the engine.
 *
 * A short batch goes through in one pass. A longer one goes in rounds, between which the caller
 * may pause. by-rows.c and by-units.c are the two ways in which threads share the work. */

#pragma once

#include "engine/kernels/kernels.h"

/* What a row costs beside its products, counted in parameters. */
#define TS_ROW_OVERHEAD 200

typedef struct _TsSweep TsSweep;

typedef struct
{
  TsChunk rows;
  int done;    /* 0 at first */
  double loss; /* summed over the rows done */
} TsBatch;

/* For batches of up to @batch_size rows. Borrows @network. NULL if memory is short. */
TsSweep *ts_sweep_new (const TsNetwork *network, gsize batch_size, int max_threads);
void ts_sweep_free (TsSweep *sweep);

/* Call these before and after each slice of work, on the thread that does it. */
void ts_sweep_begin_slice (TsSweep *sweep);
void ts_sweep_end_slice (TsSweep *sweep);

/* Does one round, some milliseconds at most, and returns the number of rows in it. The last round
 * of a batch that learns is only counted, and left to ts_sweep_finish(). */
int ts_sweep_advance (TsSweep *sweep, TsBatch *batch);

/* Once all rows are done, applies @update and returns the batch's J before it. */
double ts_sweep_finish (TsSweep *sweep, const TsBatch *batch, TsUpdate *update);

/* Steps may move a copy of the weights and the optimizer's memory. These bring @update's own arrays
 * up to date: the weights, which rows that do not learn need too, or all. */
void ts_sweep_hand_back_weights (TsSweep *sweep, const TsUpdate *update);
void ts_sweep_hand_back (TsSweep *sweep, const TsUpdate *update);

/* Hands back all, for someone else to change. */
void ts_sweep_drop_copies (TsSweep *sweep, const TsUpdate *update);

/* The update that moves nothing, and stores the gradient of J in @gradient. */
TsUpdate ts_update_for_gradient (const TsObjective *objective, gsize n_training_rows,
                                 const float *weights, float *gradient);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsSweep, ts_sweep_free)
