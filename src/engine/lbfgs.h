/* Limited-memory BFGS. Private to the engine. The caller evaluates J wherever it is asked to, so
 * that it can do so a slice at a time. */

#pragma once

#include <glib.h>

typedef struct _TsLbfgs TsLbfgs;

typedef enum
{
  TS_LBFGS_SEARCHING,
  TS_LBFGS_MOVED,
  TS_LBFGS_CONVERGED,
  TS_LBFGS_DIVERGED,
} TsLbfgsProgress;

/* The floats that carry over from one iteration to the next. All zeros is a fresh start. */
gsize ts_lbfgs_count_state (gsize n_parameters);

/* Borrows @weights and @state, which change only when an iteration ends. NULL if memory is
 * short. */
TsLbfgs *ts_lbfgs_new (gsize n_parameters, float *weights, float *state);
void ts_lbfgs_free (TsLbfgs *self);

/* Begins the iteration again, after the weights, the state or the objective were changed. */
void ts_lbfgs_restart (TsLbfgs *self);

/* Where J is wanted next, and where its gradient should go. */
const float *ts_lbfgs_get_trial (const TsLbfgs *self);
float *ts_lbfgs_get_trial_gradient (const TsLbfgs *self);

TsLbfgsProgress ts_lbfgs_report (TsLbfgs *self, double cost);
