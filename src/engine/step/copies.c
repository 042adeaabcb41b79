/* Steps may move a copy of the weights and the optimizer's memory instead of the real ones: a copy
 * in columns, or a copy for each helper, far from what any other core reads ahead into. It lasts
 * until someone else changes the real ones. Where those fall behind, they are brought up to date
 * only when asked for. */

#include "engine/step/step-private.h"

#include <string.h>

gboolean
ts_copies_allocate (TsSweep *sweep)
{
  sweep->copy_stride = ts_round_to_line (sweep->network->n_parameters) + TS_GUARD;
  sweep->copies = ts_floats_try_new ((sweep->n_shares - 1) * TS_N_ARRAYS * sweep->copy_stride);
  return sweep->copies != NULL;
}

static float *
get_real (const TsUpdate *update, int array)
{
  return array == 0 ? update->weights : update->memory[array - 1];
}

static float *
get_copy (const TsSweep *sweep, int share, int array)
{
  return sweep->copies + ((share - 1) * TS_N_ARRAYS + array) * sweep->copy_stride;
}

/* L-BFGS moves the weights itself. */
gboolean
ts_copies_are_used (const TsSweep *sweep, const TsUpdate *update)
{
  return sweep->copies != NULL && update->optimizer != TS_OPTIMIZER_LBFGS;
}

float *
ts_copies_get_weights (const TsSweep *sweep, const TsUpdate *update, int share)
{
  return share > 0 && ts_copies_are_used (sweep, update) ? get_copy (sweep, share, 0)
                                                         : update->weights;
}

TsUpdate
ts_copies_get_update (const TsSweep *sweep, const TsUpdate *update, int share)
{
  TsUpdate own = *update;

  own.weights = ts_copies_get_weights (sweep, update, share);
  for (int i = 0; i < 2 && own.weights != update->weights; i++)
    own.memory[i] = get_copy (sweep, share, i + 1);
  return own;
}

static void
fill (TsSweep *sweep, int array, const float *real)
{
  if (sweep->columns != NULL)
    ts_columns_read (sweep->columns, array, real);
  for (int share = 1; share < sweep->n_shares; share++)
    memcpy (get_copy (sweep, share, array), real, sweep->network->n_parameters * sizeof (float));
}

void
ts_copies_fill (TsSweep *sweep, const TsUpdate *update)
{
  for (int array = 0; array <= update->n_memories; array++)
    fill (sweep, array, get_real (update, array));
  sweep->copies_are_filled = TRUE;
}

static void
hand_back (const TsSweep *sweep, int array, float *real)
{
  if (sweep->columns != NULL)
    ts_columns_write (sweep->columns, array, real);
  for (int share = 1; share < sweep->n_shares; share++)
    for (int l = 0; l < sweep->network->n_layers; l++)
      {
        TsStretch stretch = ts_shares_get_stretch (sweep, share, l);

        memcpy (real + stretch.first, get_copy (sweep, share, array) + stretch.first,
                stretch.n * sizeof (float));
      }
}

void
ts_sweep_hand_back_weights (TsSweep *sweep, const TsUpdate *update)
{
  if (sweep->weights_are_behind)
    hand_back (sweep, 0, update->weights);
  sweep->weights_are_behind = FALSE;
}

void
ts_sweep_hand_back (TsSweep *sweep, const TsUpdate *update)
{
  ts_sweep_hand_back_weights (sweep, update);
  for (int i = 0; i < update->n_memories && sweep->memory_is_behind; i++)
    hand_back (sweep, i + 1, update->memory[i]);
  sweep->memory_is_behind = FALSE;
}

void
ts_sweep_drop_copies (TsSweep *sweep, const TsUpdate *update)
{
  ts_sweep_hand_back (sweep, update);
  sweep->copies_are_filled = FALSE;
}
