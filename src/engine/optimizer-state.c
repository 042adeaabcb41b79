#include "engine/optimizer-state.h"

#include "engine/kernels/pass.h"

#include <stdlib.h>

static gsize
count_floats (TsOptimizer optimizer, int part, gsize n_parameters)
{
  switch (optimizer)
    {
    case TS_OPTIMIZER_DESCENT:
      return 0;
    case TS_OPTIMIZER_CORRECTION:
    case TS_OPTIMIZER_MOMENTUM:
      return part == 0 ? n_parameters : 0;
    case TS_OPTIMIZER_LBFGS:
      return part == 0 ? ts_lbfgs_count_state (n_parameters) : 0;
    default:
      return n_parameters;
    }
}

gboolean
ts_optimizer_state_init (TsOptimizerState *state, TsOptimizer optimizer, float *weights,
                         gsize n_parameters)
{
  *state = (TsOptimizerState){ 0 };
  for (int part = 0; part < 2; part++)
    {
      gsize n = count_floats (optimizer, part, n_parameters);

      state->sizes[part] = n * sizeof (float);
      state->parts[part] = ts_floats_try_new (n);
      if (state->parts[part] == NULL)
        return FALSE;
    }
  ts_optimizer_state_reset (state);
  if (optimizer != TS_OPTIMIZER_LBFGS)
    return TRUE;
  state->lbfgs = ts_lbfgs_new (n_parameters, weights, state->parts[0]);
  return state->lbfgs != NULL;
}

void
ts_optimizer_state_clear (TsOptimizerState *state)
{
  g_clear_pointer (&state->lbfgs, ts_lbfgs_free);
  g_clear_pointer (&state->parts[0], free);
  g_clear_pointer (&state->parts[1], free);
}

void
ts_optimizer_state_reset (TsOptimizerState *state)
{
  memset (state->parts[0], 0, state->sizes[0]);
  memset (state->parts[1], 0, state->sizes[1]);
}

GBytes *
ts_optimizer_state_save (const TsOptimizerState *state)
{
  gsize size = state->sizes[0] + state->sizes[1];
  char *data = g_malloc (size);

  if (size > 0)
    {
      memcpy (data, state->parts[0], state->sizes[0]);
      memcpy (data + state->sizes[0], state->parts[1], state->sizes[1]);
    }
  return g_bytes_new_take (data, size);
}

gboolean
ts_optimizer_state_load (TsOptimizerState *state, GBytes *bytes)
{
  gsize size = 0;
  const char *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;

  if (size != state->sizes[0] + state->sizes[1])
    return FALSE;
  if (size > 0)
    {
      memcpy (state->parts[0], data, state->sizes[0]);
      memcpy (state->parts[1], data + state->sizes[0], state->sizes[1]);
    }
  return TRUE;
}
