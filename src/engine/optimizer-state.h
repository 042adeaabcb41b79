/* What an optimizer carries from step to step, such as Adam's moments. Private to the engine. */

#pragma once

#include "engine/lbfgs.h"
#include "engine/optimizer.h"

typedef struct
{
  float *parts[2]; /* apart, so that each is aligned like the weights */
  gsize sizes[2];  /* in bytes */
  TsLbfgs *lbfgs;  /* for that optimizer only */
} TsOptimizerState;

/* Starts zeroed. Borrows @weights. FALSE if memory is short. */
gboolean ts_optimizer_state_init (TsOptimizerState *state, TsOptimizer optimizer, float *weights,
                                  gsize n_parameters);
void ts_optimizer_state_clear (TsOptimizerState *state);
void ts_optimizer_state_reset (TsOptimizerState *state);

/* The parts, one after the other. */
GBytes *ts_optimizer_state_save (const TsOptimizerState *state);

/* FALSE if @bytes has the wrong size. NULL counts as empty. */
gboolean ts_optimizer_state_load (TsOptimizerState *state, GBytes *bytes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsOptimizerState, ts_optimizer_state_clear)
