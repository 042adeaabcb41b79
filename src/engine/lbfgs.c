#include "engine/lbfgs.h"

#include "engine/kernels/openblas.h"

#include <math.h>
#include <string.h>

#define MAX_PAIRS 10
#define MAX_HISTORY 200000000 /* floats */
#define MAX_TRIALS 25
#define MAX_STALLS 8 /* iterations in a row that gain nothing beyond rounding */

/* The Wolfe conditions. */
#define SUFFICIENT_DECREASE 1e-4
#define CURVATURE 0.9

/* The share of J below which single precision can't tell two costs apart. */
#define COST_NOISE 1e-6
#define NEGLIGIBLE_GAIN 1e-12

/* The state holds pairs of a move and the change of gradient that it caused, then these
 * counters. */
enum
{
  NEWEST,
  STALLS,
  N_COUNTERS,
};

typedef struct
{
  double step, cost, slope;
} Point;

struct _TsLbfgs
{
  gsize n;
  int n_pairs;
  float *weights, *state, *counters;
  float *gradient, *direction, *trial, *trial_gradient;
  double curvatures[MAX_PAIRS]; /* move · change; 0 for a pair not in use */

  gboolean searching; /* if not, J is wanted at the weights themselves */
  int n_trials;
  double step;
  Point origin, low, high; /* the step sought lies between low and high */
};

static int
count_pairs (gsize n_parameters)
{
  return (int) CLAMP (MAX_HISTORY / (2 * n_parameters), 2, MAX_PAIRS);
}

gsize
ts_lbfgs_count_state (gsize n_parameters)
{
  return 2 * n_parameters * count_pairs (n_parameters) + N_COUNTERS;
}

static float *
get_move (const TsLbfgs *self, int pair)
{
  return self->state + 2 * self->n * pair;
}

static float *
get_change (const TsLbfgs *self, int pair)
{
  return get_move (self, pair) + self->n;
}

/* Age 0 is the newest. The counter may come from a file, so it is not trusted. */
static int
get_pair (const TsLbfgs *self, int age)
{
  int newest = (int) fminf (fmaxf (self->counters[NEWEST], 0), MAX_PAIRS);

  return (newest + self->n_pairs - age) % self->n_pairs;
}

/* Summed in double precision. */
static double
dot (const float *a, const float *b, gsize n)
{
  return TS_BLAS (dsdot, (int) n, a, 1, b, 1);
}

/* to = from + factor × other */
static void
combine (float *to, const float *from, double factor, const float *other, gsize n)
{
  if (to != from)
    memcpy (to, from, n * sizeof (float));
  TS_BLAS (saxpy, (int) n, (float) factor, other, 1, to, 1);
}

TsLbfgs *
ts_lbfgs_new (gsize n_parameters, float *weights, float *state)
{
  float *vectors = ts_openblas_load () ? g_try_new (float, 4 * n_parameters) : NULL;
  TsLbfgs lbfgs = { n_parameters, count_pairs (n_parameters), weights, state };

  if (vectors == NULL)
    return NULL;
  lbfgs.counters = get_move (&lbfgs, lbfgs.n_pairs);
  lbfgs.gradient = vectors;
  lbfgs.direction = vectors + n_parameters;
  lbfgs.trial = vectors + 2 * n_parameters;
  lbfgs.trial_gradient = vectors + 3 * n_parameters;
  return g_memdup2 (&lbfgs, sizeof lbfgs);
}

void
ts_lbfgs_free (TsLbfgs *self)
{
  g_free (self->gradient);
  g_free (self);
}

void
ts_lbfgs_restart (TsLbfgs *self)
{
  self->searching = FALSE;
}

const float *
ts_lbfgs_get_trial (const TsLbfgs *self)
{
  return self->searching ? self->trial : self->weights;
}

float *
ts_lbfgs_get_trial_gradient (const TsLbfgs *self)
{
  return self->searching ? self->trial_gradient : self->gradient;
}

static void
measure_pair (TsLbfgs *self, int pair)
{
  self->curvatures[pair] = fmax (dot (get_move (self, pair), get_change (self, pair), self->n), 0);
}

/* The newest pair in use, or −1. */
static int
find_newest (const TsLbfgs *self)
{
  for (int age = 0; age < self->n_pairs; age++)
    if (self->curvatures[get_pair (self, age)] > 0)
      return get_pair (self, age);
  return -1;
}

/* With no pair to go by, the first step has length 1 at most. */
static double
guess_inverse_curvature (const TsLbfgs *self)
{
  int pair = find_newest (self);

  if (pair < 0)
    return 1 / fmax (1, sqrt (dot (self->gradient, self->gradient, self->n)));
  return self->curvatures[pair] / dot (get_change (self, pair), get_change (self, pair), self->n);
}

/* The two-loop recursion. */
static void
find_direction (TsLbfgs *self)
{
  float *d = self->direction;
  float scale = (float) guess_inverse_curvature (self);
  double alphas[MAX_PAIRS] = { 0 };

  for (gsize i = 0; i < self->n; i++)
    d[i] = -self->gradient[i];
  for (int age = 0; age < self->n_pairs; age++)
    {
      int pair = get_pair (self, age);

      if (self->curvatures[pair] == 0)
        continue;
      alphas[pair] = dot (get_move (self, pair), d, self->n) / self->curvatures[pair];
      combine (d, d, -alphas[pair], get_change (self, pair), self->n);
    }
  for (gsize i = 0; i < self->n; i++)
    d[i] *= scale;
  for (int age = self->n_pairs - 1; age >= 0; age--)
    {
      int pair = get_pair (self, age);
      double beta;

      if (self->curvatures[pair] == 0)
        continue;
      beta = dot (get_change (self, pair), d, self->n) / self->curvatures[pair];
      combine (d, d, alphas[pair] - beta, get_move (self, pair), self->n);
    }
}

static void
try_step (TsLbfgs *self, double step)
{
  self->step = step;
  self->n_trials++;
  combine (self->trial, self->weights, step, self->direction, self->n);
}

static void
begin_search (TsLbfgs *self, double cost)
{
  find_direction (self);
  self->origin = (Point){ 0, cost, dot (self->gradient, self->direction, self->n) };
  self->low = self->origin;
  self->high = (Point){ INFINITY };
  self->searching = TRUE;
  self->n_trials = 0;
  try_step (self, 1);
}

static void
accept (TsLbfgs *self, Point point)
{
  int pair = get_pair (self, self->n_pairs - 1);
  gboolean gained =
      self->origin.cost - point.cost > COST_NOISE / 10 * self->origin.cost + NEGLIGIBLE_GAIN;

  combine (get_move (self, pair), self->trial, -1, self->weights, self->n);
  combine (get_change (self, pair), self->trial_gradient, -1, self->gradient, self->n);
  measure_pair (self, pair);
  self->counters[NEWEST] = pair;
  self->counters[STALLS] = gained ? 0 : self->counters[STALLS] + 1;
  memcpy (self->weights, self->trial, self->n * sizeof (float));
  memcpy (self->gradient, self->trial_gradient, self->n * sizeof (float));
  begin_search (self, point.cost);
}

/* Near a minimum, rounding hides the fall in J long before it spoils the gradient. There the step
 * is judged by the slope instead, as in Hager and Zhang's approximate Wolfe conditions. */
static gboolean
has_decreased (const Point *origin, Point point)
{
  if (!isfinite (point.cost) || !isfinite (point.slope))
    return FALSE;
  return point.cost <= origin->cost + SUFFICIENT_DECREASE * point.step * origin->slope
         || (point.cost <= origin->cost * (1 + COST_NOISE)
             && point.slope <= -CURVATURE * origin->slope);
}

/* The bottom of the parabola through what is known, kept away from both ends. */
static double
choose_step (Point low, Point high)
{
  double width = high.step - low.step;
  double share = -low.slope * width / (2 * (high.cost - low.cost - low.slope * width));

  if (isinf (high.step))
    return 4 * low.step;
  return low.step + width * fmin (fmax (share, 0.1), 0.7);
}

/* The estimate of the curvature may be at fault, so the plain gradient is tried before giving
 * up. */
static TsLbfgsProgress
give_up (TsLbfgs *self)
{
  gboolean had_pairs = find_newest (self) >= 0;

  memset (self->curvatures, 0, sizeof self->curvatures);
  memset (self->state, 0, 2 * self->n * self->n_pairs * sizeof (float));
  begin_search (self, self->origin.cost);
  return had_pairs ? TS_LBFGS_SEARCHING : TS_LBFGS_CONVERGED;
}

static TsLbfgsProgress
continue_search (TsLbfgs *self, Point point)
{
  gboolean decreased = has_decreased (&self->origin, point);

  if (self->counters[STALLS] >= MAX_STALLS)
    {
      self->counters[STALLS] = 0;
      return TS_LBFGS_CONVERGED;
    }
  if (!(self->origin.slope < 0))
    return give_up (self);
  if (decreased
      && (point.slope >= CURVATURE * self->origin.slope || self->n_trials >= MAX_TRIALS / 2))
    {
      accept (self, point);
      return TS_LBFGS_MOVED;
    }
  if (self->n_trials >= MAX_TRIALS)
    return give_up (self);

  *(decreased ? &self->low : &self->high) = point;
  try_step (self, choose_step (self->low, self->high));
  return TS_LBFGS_SEARCHING;
}

TsLbfgsProgress
ts_lbfgs_report (TsLbfgs *self, double cost)
{
  if (self->searching)
    return continue_search (
        self, (Point){ self->step, cost, dot (self->trial_gradient, self->direction, self->n) });
  if (!isfinite (cost))
    return TS_LBFGS_DIVERGED;

  for (int pair = 0; pair < self->n_pairs; pair++)
    measure_pair (self, pair);
  begin_search (self, cost);
  return TS_LBFGS_SEARCHING;
}
