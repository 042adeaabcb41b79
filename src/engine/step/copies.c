/* Steps may update copies of the weights and the optimizer state instead of the originals: one copy
 * in columns, or one for each helper thread. A helper's copy lies far from the others in memory, so
 * that no core's prefetching takes cache lines that another is writing.
 *
 * The copies last until the originals are changed from outside. The originals are brought up to
 * date only when they are asked for. */

#include "engine/step/step-private.h"

#include <string.h>

gboolean
ts_copies_allocate (TsTrainStep *step)
{
  step->copy_stride = ts_round_to_line (step->network->n_parameters) + TS_GUARD;
  step->copies = ts_floats_try_new ((step->n_shares - 1) * TS_N_ARRAYS * step->copy_stride);
  return step->copies != NULL;
}

static float *
get_original (const TsUpdate *update, int array)
{
  return array == 0 ? update->weights : update->state[array - 1];
}

static float *
get_copy (const TsTrainStep *step, int share, int array)
{
  return step->copies + ((share - 1) * TS_N_ARRAYS + array) * step->copy_stride;
}

/* L-BFGS moves the weights itself, so a copy would be stale at every step. */
gboolean
ts_copies_are_used (const TsTrainStep *step, const TsUpdate *update)
{
  return step->copies != NULL && update->optimizer != TS_OPTIMIZER_LBFGS;
}

float *
ts_copies_get_weights (const TsTrainStep *step, const TsUpdate *update, int share)
{
  return share > 0 && ts_copies_are_used (step, update) ? get_copy (step, share, 0)
                                                        : update->weights;
}

TsUpdate
ts_copies_get_update (const TsTrainStep *step, const TsUpdate *update, int share)
{
  TsUpdate own = *update;

  own.weights = ts_copies_get_weights (step, update, share);
  for (int i = 0; i < 2 && own.weights != update->weights; i++)
    own.state[i] = get_copy (step, share, i + 1);
  return own;
}

static void
fill (TsTrainStep *step, int array, const float *original)
{
  if (step->columns != NULL)
    ts_columns_read (step->columns, array, original);
  for (int share = 1; share < step->n_shares; share++)
    memcpy (get_copy (step, share, array), original, step->network->n_parameters * sizeof (float));
}

void
ts_copies_fill (TsTrainStep *step, const TsUpdate *update)
{
  for (int array = 0; array <= update->n_state_arrays; array++)
    fill (step, array, get_original (update, array));
  step->copies_are_filled = TRUE;
}

static void
write_back (const TsTrainStep *step, int array, float *original)
{
  if (step->columns != NULL)
    ts_columns_write (step->columns, array, original);
  for (int share = 1; share < step->n_shares; share++)
    for (int l = 0; l < step->network->n_layers; l++)
      {
        TsParameterRange range = ts_shares_get_range (step, share, l);

        memcpy (original + range.first, get_copy (step, share, array) + range.first,
                range.n * sizeof (float));
      }
}

void
ts_train_step_sync_weights (TsTrainStep *step, const TsUpdate *update)
{
  if (step->weights_are_stale)
    write_back (step, 0, update->weights);
  step->weights_are_stale = FALSE;
}

void
ts_train_step_sync_all (TsTrainStep *step, const TsUpdate *update)
{
  ts_train_step_sync_weights (step, update);
  for (int i = 0; i < update->n_state_arrays && step->state_is_stale; i++)
    write_back (step, i + 1, update->state[i]);
  step->state_is_stale = FALSE;
}

void
ts_train_step_drop_copies (TsTrainStep *step, const TsUpdate *update)
{
  ts_train_step_sync_all (step, update);
  step->copies_are_filled = FALSE;
}
