/* One pass over some weights that adds the penalty's gradient, applies the optimizer and measures
 * the penalty. */

#pragma once

#include "engine/kernels/functions.h"
#include "engine/kernels/kernels.h"

#define RPROP_FIRST_STEP 0.01F
#define RPROP_SMALLEST_STEP 1e-6F
#define RPROP_LARGEST_STEP 50.F
#define RPROP_GROWTH 1.2F
#define RPROP_RETREAT 0.5F

/* A TsUpdate for one range of the weights. As a local value it can stay in registers. */
typedef struct
{
  TsOptimizer optimizer;
  gboolean minds_biases; /* a penalty, decay or --biases no sets them apart */
  float *weights, *state[2];
  const float *sums;
  int n_parts;
  gsize part_stride;
  float loss_scale, rate, momentum, epsilon, shrink, squares, magnitudes;
  gboolean penalizes, covers_biases, biases;
} Rule;

/* The optimizer state of up to one vector of parameters. */
typedef struct
{
  float *parts[2];
  int n;
} State;

INLINE Vector
load_state (State state, int part)
{
  return load_some (state.parts[part], state.n);
}

INLINE void
store_state (State state, int part, Vector value)
{
  store_some (state.parts[part], value, state.n);
}

INLINE Vector
step_correction (const Rule *rule, Vector g, State state)
{
  Vector previous = load_state (state, 0);

  store_state (state, 0, g);
  return -rule->rate * g - rule->momentum * previous;
}

INLINE Vector
step_momentum (const Rule *rule, Vector g, State state)
{
  Vector velocity = rule->momentum * load_state (state, 0) - rule->rate * g;

  store_state (state, 0, velocity);
  return velocity;
}

/* The bias correction is already in the rate and epsilon. */
INLINE Vector
step_adam (const Rule *rule, Vector g, State state)
{
  Vector mean = load_state (state, 0);
  Vector square = load_state (state, 1);

  mean += (g - mean) * (float) (1 - TS_ADAM_BETA1);
  square += (g * g - square) * (float) (1 - TS_ADAM_BETA2);
  store_state (state, 0, mean);
  store_state (state, 1, square);
  return -rule->rate * mean / (square_root (square) + rule->epsilon);
}

INLINE Vector
step_rprop (Vector g, State state)
{
  Vector direction = sign (g);
  Vector agreement = direction * load_state (state, 0);
  Vector size = load_state (state, 1);

  size = choose (size == 0, splat (RPROP_FIRST_STEP), size);
  size = choose (agreement > 0, at_most (size * RPROP_GROWTH, splat (RPROP_LARGEST_STEP)), size);
  size = choose (agreement < 0, at_least (size * RPROP_RETREAT, splat (RPROP_SMALLEST_STEP)), size);
  direction = only_if (agreement >= 0, direction);
  store_state (state, 0, direction);
  store_state (state, 1, size);
  return -direction * size;
}

INLINE Vector
get_step (const Rule *rule, Vector g, State state)
{
  switch (rule->optimizer)
    {
    case TS_OPTIMIZER_CORRECTION:
      return step_correction (rule, g, state);
    case TS_OPTIMIZER_MOMENTUM:
      return step_momentum (rule, g, state);
    case TS_OPTIMIZER_ADAM:
      return step_adam (rule, g, state);
    case TS_OPTIMIZER_RPROP:
      return step_rprop (g, state);
    default:
      return -rule->rate * g;
    }
}

/* Adds the penalty's gradient to @g, and returns the penalty. */
INLINE Vector
penalize (const Rule *rule, Vector w, Vector *g)
{
  Vector slope = rule->squares * w;

  *g += slope;
  if (rule->magnitudes != 0)
    slope += rule->magnitudes * sign (w);
  *g += slope;
  return slope * w;
}

/* Tracks each lane's column in its matrix from one vector to the next, to find the biases, which
 * are column 0. */
typedef struct
{
  Mask columns;
  int width, shift;
} Cursor;

INLINE Cursor
start_cursor (int column, int width)
{
  Mask columns = lane_numbers () + column;

  /* There is no vector remainder, so this divides in floats. The half guards against rounding. */
  Vector laps = (__builtin_convertvector(columns, Vector) + 0.5F) * (1.F / width);

  return (Cursor){
    .columns = columns - __builtin_convertvector(laps, Mask) * width,
    .width = width,
    .shift = width > LANES ? LANES : LANES % width,
  };
}

INLINE Mask
next_biases (Cursor *cursor)
{
  Mask is_bias = cursor->columns == 0;

  cursor->columns += cursor->shift;
  cursor->columns -= (cursor->columns >= cursor->width) & cursor->width;
  return is_bias;
}

/* Updates @n parameters from the @i-th on, given the loss's gradient, and returns their penalty. */
INLINE Vector
descend (const Rule *rule, int i, int n, Vector g, Cursor *cursor)
{
  State state = { { rule->state[0] + i, rule->state[1] + i }, n };
  Vector w = load_some (rule->weights + i, n);
  Vector penalty = { 0 };

  if (rule->minds_biases)
    {
      Mask is_bias = next_biases (cursor);

      if (rule->penalizes)
        penalty = penalize (rule, only_if (~is_bias | -rule->covers_biases, w), &g);
      if (!rule->biases)
        g = only_if (~is_bias, g);
      w -= rule->shrink * only_if (~is_bias, w);
    }

  if (rule->optimizer == TS_OPTIMIZER_LBFGS)
    store_state (state, 0, g);
  else
    store_some (rule->weights + i, w + get_step (rule, g, state), n);
  return penalty;
}

INLINE Vector
update_vector (const Rule *rule, int i, int n, Cursor *cursor)
{
  Vector sums = load_some (rule->sums + i, n);

  for (int part = 1; part < rule->n_parts; part++)
    sums += load_some (rule->sums + part * rule->part_stride + i, n);
  return descend (rule, i, n, sums * rule->loss_scale, cursor);
}

/* A long range starts with a partial vector so that the rest are aligned, since a store across two
 * cache lines is slow. */
INLINE double
update_range (const Rule *rule, TsParameterRange range)
{
  const int n = range.n;
  int i = n > 8 * LANES ? (int) (-range.first % LANES) : 0;
  Cursor cursor = start_cursor (range.column, range.width);
  Vector penalty = { 0 };

  if (i > 0)
    {
      penalty = update_vector (rule, 0, i, &cursor);
      cursor = start_cursor (range.column + i, range.width);
    }
  for (; i + LANES <= n; i += LANES)
    penalty += update_vector (rule, i, LANES, &cursor);
  if (i < n)
    penalty += update_vector (rule, i, n - i, &cursor);
  return rule->penalizes ? add_lanes (penalty) : 0;
}

INLINE Rule
make_rule (const TsOptimizer optimizer, const gboolean minds_biases, const TsUpdate *u,
           float *weights, float *first_state, float *second_state)
{
  return (Rule){
    .optimizer = optimizer,
    .minds_biases = minds_biases,
    .weights = weights,
    .state = { first_state, second_state },
    .loss_scale = u->loss_scale,
    .rate = u->rate,
    .momentum = u->momentum,
    .epsilon = u->epsilon,
    .shrink = u->shrink,
    .squares = (float) u->terms.squares,
    .magnitudes = (float) u->terms.magnitudes,
    .penalizes = minds_biases && ts_cost_terms_have_penalty (&u->terms),
    .covers_biases = u->terms.covers_biases,
    .biases = u->biases,
  };
}

INLINE double
update_by (const TsOptimizer optimizer, const gboolean minds_biases, const TsUpdate *u,
           const TsParameterRange *range, const TsGradientSums *sums)
{
  gsize first = range->first;
  Rule rule = make_rule (optimizer, minds_biases, u, u->weights + first, u->state[0] + first,
                         u->state[1] + first);

  rule.sums = sums->values;
  rule.n_parts = sums->n_parts;
  rule.part_stride = sums->part_stride;
  return update_range (&rule, *range);
}

/* Whether biases and weights are updated alike. */
INLINE gboolean
is_plain (const TsUpdate *u)
{
  return u->biases && u->shrink == 0 && !ts_cost_terms_have_penalty (&u->terms);
}

INLINE double
update_plainly_or_not (const TsOptimizer optimizer, const TsUpdate *u,
                       const TsParameterRange *range, const TsGradientSums *sums)
{
  return is_plain (u) ? update_by (optimizer, FALSE, u, range, sums)
                      : update_by (optimizer, TRUE, u, range, sums);
}

/* Each optimizer gets loops of its own. */
static double
update (const TsUpdate *u, const TsParameterRange *range, const TsGradientSums *sums)
{
  switch (u->optimizer)
    {
    case TS_OPTIMIZER_DESCENT:
      return update_plainly_or_not (TS_OPTIMIZER_DESCENT, u, range, sums);
    case TS_OPTIMIZER_CORRECTION:
      return update_plainly_or_not (TS_OPTIMIZER_CORRECTION, u, range, sums);
    case TS_OPTIMIZER_MOMENTUM:
      return update_plainly_or_not (TS_OPTIMIZER_MOMENTUM, u, range, sums);
    case TS_OPTIMIZER_ADAM:
      return update_plainly_or_not (TS_OPTIMIZER_ADAM, u, range, sums);
    case TS_OPTIMIZER_RPROP:
      return update_by (TS_OPTIMIZER_RPROP, TRUE, u, range, sums);
    default:
      return update_by (TS_OPTIMIZER_LBFGS, TRUE, u, range, sums);
    }
}
