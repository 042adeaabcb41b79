/* One training step: takes a batch through the network and applies its gradient, on several threads
 * where that pays. Private to the engine.
 *
 * The work is cut into shares, one for each thread. A short batch goes through in one pass. A
 * longer one goes in rounds, between which the caller may pause. docs/architecture.md says which of
 * the files here runs when. */

#pragma once

#include "engine/kernels/kernels.h"

/* Work is estimated as rows × parameters. A row's other costs count as this many parameters. */
#define TS_ROW_OVERHEAD 200

typedef struct _TsTrainStep TsTrainStep;

typedef struct
{
  TsBatchChunk rows;
  int done;    /* rows so far; 0 at first */
  double loss; /* summed over the rows done */
} TsBatch;

/* For batches of up to @batch_size rows. Borrows @network. NULL if memory is short. */
TsTrainStep *ts_train_step_new (const TsNetwork *network, gsize batch_size, int max_threads);
void ts_train_step_free (TsTrainStep *step);

/* Call these before and after each slice of work, on the thread that does it. */
void ts_train_step_begin_slice (TsTrainStep *step);
void ts_train_step_end_slice (TsTrainStep *step);

/* Does one round, some milliseconds at most, and returns the number of rows in it. The last round
 * of a batch that learns is only counted, and left to ts_train_step_finish(). */
int ts_train_step_advance (TsTrainStep *step, TsBatch *batch);

/* Once all rows are done, applies @update and returns the batch's J before it. */
double ts_train_step_finish (TsTrainStep *step, const TsBatch *batch, TsUpdate *update);

/* Steps may update copies of the weights and the optimizer state (see copies.c). These bring
 * @update's own arrays up to date: only the weights, which is enough for measuring a loss, or
 * all. */
void ts_train_step_sync_weights (TsTrainStep *step, const TsUpdate *update);
void ts_train_step_sync_all (TsTrainStep *step, const TsUpdate *update);

/* Syncs all and discards the copies. Call it before changing @update's arrays from outside. */
void ts_train_step_drop_copies (TsTrainStep *step, const TsUpdate *update);

/* The update that moves nothing, and stores the gradient of J in @gradient. */
TsUpdate ts_update_for_gradient (const TsObjective *objective, gsize n_training_rows,
                                 const float *weights, float *gradient);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTrainStep, ts_train_step_free)
