/* L-BFGS, which takes the inputs' Gram matrix as its first guess at the curvature. Inputs that are
 * correlated or of unlike sizes then cost no extra passes over the rows. */

#include "engine/linear.h"

#include "base/parallel.h"
#include "engine/kernels/openblas.h"

#include <math.h>

#define MEMORY 10
#define TOLERANCE 1e-5
#define MOST_PASSES 500
#define FEWEST_PASSES 25
#define MOST_PRODUCTS 8e9 /* beyond the fewest passes */

#define MOST_SLICES 8
#define SLICE_VALUES 100000
#define BLOCK_VALUES 65536 /* so that a block is still in the cache for the gradient */

/* With more inputs, the Gram matrix costs more than it saves, and only its diagonal is used. */
#define WIDEST_GRAM 1200
#define GRAM_ROWS 2000

/* A logistic loss curves by p(1 − p), which is about this much once most rows are fitted. */
#define LOGISTIC_CURVATURE 0.05

typedef struct
{
  const TsRows *rows;
  TsActivation activation;
  int n_inputs, n_outputs;
  int width; /* of a unit's parameters: the bias, then the weights */
  int n;     /* parameters */
  TsJob *job;

  int n_slices;
  float *trial;
  double *sums; /* for each slice, a gradient and then a loss */

  double *diagonal;
  double *factor; /* the Cholesky factor of the curvature, or NULL */
} Problem;

/* Turns the sums @z of one row into the slopes of its loss, and returns the loss. */
static double
differentiate (const Problem *problem, float *z, const float *y)
{
  double loss = 0, total = 0;
  float largest = z[0];

  if (problem->activation == TS_ACTIVATION_SOFTMAX)
    {
      for (int k = 1; k < problem->n_outputs; k++)
        largest = MAX (largest, z[k]);
      for (int k = 0; k < problem->n_outputs; k++)
        {
          loss += y[k] * (largest - z[k]);
          total += z[k] = expf (MAX (z[k] - largest, -30));
        }
      for (int k = 0; k < problem->n_outputs; k++)
        z[k] = (float) (z[k] / total) - y[k];
      return loss + log (total);
    }

  for (int k = 0; k < problem->n_outputs; k++)
    if (problem->activation == TS_ACTIVATION_SIGMOID)
      {
        float tail = expf (-MIN (fabsf (z[k]), 30));

        loss += MAX (z[k], 0) - y[k] * z[k] + logf (1 + tail);
        z[k] = (z[k] > 0 ? 1 : tail) / (1 + tail) - y[k];
      }
    else
      {
        z[k] -= y[k];
        loss += 0.5 * z[k] * z[k];
      }
  return loss;
}

static void
evaluate_block (const Problem *problem, gsize first, int n_rows, float *z, float *gradient,
                double *sums)
{
  int d = problem->n_inputs, k = problem->n_outputs, width = problem->width;
  const TsRows *rows = problem->rows;
  const float *x = rows->x + first * d;

  if (k == 1)
    TS_BLAS_MATRIX (sgemv, CblasRowMajor, CblasNoTrans, n_rows, d, 1, x, d, problem->trial + 1, 1,
                    0, z, 1);
  else
    TS_BLAS_MATRIX (sgemm, CblasRowMajor, CblasNoTrans, CblasTrans, n_rows, k, d, 1, x, d,
                    problem->trial + 1, width, 0, z, k);

  for (gsize i = 0; i < (gsize) n_rows; i++)
    {
      float weight = rows->weights != NULL ? rows->weights[first + i] : 1;
      float *row = z + i * k;

      for (gsize unit = 0; unit < (gsize) k; unit++)
        row[unit] += problem->trial[unit * width];
      sums[problem->n] += weight * differentiate (problem, row, rows->y + (first + i) * k);
      for (gsize unit = 0; unit < (gsize) k; unit++)
        sums[unit * width] += row[unit] *= weight;
    }

  if (k == 1)
    TS_BLAS_MATRIX (sgemv, CblasRowMajor, CblasTrans, n_rows, d, 1, x, d, z, 1, 1, gradient + 1, 1);
  else
    TS_BLAS_MATRIX (sgemm, CblasRowMajor, CblasTrans, CblasNoTrans, k, d, n_rows, 1, z, k, x, d, 1,
                    gradient + 1, width);
}

static void
evaluate_slice (gsize slice, gpointer data)
{
  const Problem *problem = data;
  gsize end = (slice + 1) * problem->rows->n / problem->n_slices;
  gsize block = CLAMP (BLOCK_VALUES / (problem->n_inputs + problem->n_outputs), 64, 1024);
  g_autofree float *z = g_new0 (float, block * problem->n_outputs);
  g_autofree float *gradient = g_new0 (float, problem->n);
  double *sums = problem->sums + slice * (problem->n + 1);

  memset (sums, 0, (problem->n + 1) * sizeof *sums);
  for (gsize first = slice * problem->rows->n / problem->n_slices;
       first < end && !ts_job_is_cancelled (problem->job); first += block)
    evaluate_block (problem, first, (int) MIN (block, end - first), z, gradient, sums);
  for (int i = 0; i < problem->n; i++)
    sums[i] += gradient[i];
}

static double
evaluate (Problem *problem, const double *parameters, double *gradient)
{
  gsize stride = problem->n + 1;
  double cost = 0;

  for (int i = 0; i < problem->n; i++)
    {
      problem->trial[i] = (float) parameters[i];
      gradient[i] = i % problem->width != 0 ? parameters[i] : 0;
      cost += gradient[i] * gradient[i] / 2;
    }
  ts_parallel_run (problem->n_slices, evaluate_slice, problem, NULL, 0, 0, NULL);
  for (gsize slice = 0; slice < (gsize) problem->n_slices; slice++)
    {
      TS_BLAS (daxpy, problem->n, 1, problem->sums + slice * stride, 1, gradient, 1);
      cost += problem->sums[slice * stride + problem->n];
    }
  return cost;
}

/* In place, in the lower triangle. FALSE if rounding has left the matrix singular. */
static gboolean
factorise (double *matrix, gsize width)
{
  for (gsize i = 0; i < width; i++)
    {
      double *row = matrix + i * width;

      TS_BLAS_MATRIX (dtrsv, CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, (int) i, matrix,
                      (int) width, row, 1);
      row[i] = sqrt (row[i] - TS_BLAS (ddot, (int) i, row, 1, row, 1));
      if (!(row[i] > 0))
        return FALSE;
    }
  return TRUE;
}

/* The matrix comes from a sample of the rows, which may miss a rare input. So no entry of its
 * diagonal is let fall below that of all the rows. */
static void
estimate_curvature (Problem *problem)
{
  const TsRows *rows = problem->rows;
  double curvature = problem->activation == TS_ACTIVATION_LINEAR ? 1 : LOGISTIC_CURVATURE;
  gsize width = problem->width, d = problem->n_inputs;
  gsize n_sampled = MIN (rows->n, GRAM_ROWS + 2 * width);
  double *diagonal = problem->diagonal = g_new0 (double, width);
  g_autofree double *sample = NULL;

  diagonal[0] = (double) rows->n;
  for (gsize i = 0; i < rows->n; i++)
    for (gsize j = 0; j < d; j++)
      diagonal[j + 1] += (double) rows->x[i * d + j] * rows->x[i * d + j];
  for (gsize j = 0; j < width; j++)
    diagonal[j] = curvature * diagonal[j] + (j > 0);
  if (width > WIDEST_GRAM)
    return;

  sample = g_new (double, n_sampled *width);
  for (gsize i = 0; i < n_sampled; i++)
    for (gsize j = 0; j < width; j++)
      sample[i * width + j] = j > 0 ? rows->x[i * rows->n / n_sampled * d + j - 1] : 1;
  problem->factor = g_new0 (double, width *width);
  TS_BLAS_MATRIX (dsyrk, CblasRowMajor, CblasLower, CblasTrans, (int) width, (int) n_sampled,
                  curvature * (double) rows->n / (double) n_sampled, sample, (int) width, 0,
                  problem->factor, (int) width);
  for (gsize j = 0; j < width; j++)
    problem->factor[j * width + j] =
        (1 + 1e-9) * MAX (problem->factor[j * width + j] + (j > 0), diagonal[j]);
  if (!factorise (problem->factor, width))
    g_clear_pointer (&problem->factor, g_free);
}

/* Divides @vector by the estimated curvature. */
static void
precondition (const Problem *problem, double *vector)
{
  for (int i = 0; problem->factor == NULL && i < problem->n; i++)
    vector[i] /= problem->diagonal[i % problem->width];
  for (int pass = 0; problem->factor != NULL && pass < 2; pass++)
    TS_BLAS_MATRIX (dtrsm, CblasRowMajor, CblasRight, CblasLower,
                    pass == 0 ? CblasTrans : CblasNoTrans, CblasNonUnit, problem->n_outputs,
                    problem->width, 1, problem->factor, problem->width, vector, problem->width);
}

/* The last few steps s, and the changes y in the gradient that they brought. */
typedef struct
{
  double *s, *y;
  double sy[MEMORY];
  double scale; /* corrects the estimated curvature */
  int count;
} History;

static void
find_direction (const Problem *problem, const History *history, const double *gradient,
                double *direction)
{
  int n = problem->n, oldest = MAX (history->count - MEMORY, 0);
  double alphas[MEMORY];

  for (int i = 0; i < n; i++)
    direction[i] = -gradient[i];
  for (int i = history->count - 1; i >= oldest; i--)
    {
      gsize at = i % MEMORY;

      alphas[at] = TS_BLAS (ddot, n, history->s + at * n, 1, direction, 1) / history->sy[at];
      TS_BLAS (daxpy, n, -alphas[at], history->y + at * n, 1, direction, 1);
    }
  precondition (problem, direction);
  TS_BLAS (dscal, n, history->scale, direction, 1);
  for (int i = oldest; i < history->count; i++)
    {
      gsize at = i % MEMORY;
      double beta = TS_BLAS (ddot, n, history->y + at * n, 1, direction, 1) / history->sy[at];

      TS_BLAS (daxpy, n, alphas[at] - beta, history->s + at * n, 1, direction, 1);
    }
}

/* Overwrites @change. FALSE if the step shows no curvature, being lost in rounding. */
static gboolean
remember (const Problem *problem, History *history, const double *step, double *change)
{
  int n = problem->n;
  gsize at = history->count++ % MEMORY;

  TS_BLAS (dcopy, n, step, 1, history->s + at * n, 1);
  TS_BLAS (dcopy, n, change, 1, history->y + at * n, 1);
  history->sy[at] = TS_BLAS (ddot, n, step, 1, change, 1);
  precondition (problem, change);
  history->scale = history->sy[at] / TS_BLAS (ddot, n, history->y + at * n, 1, change, 1);
  return history->sy[at] > 0;
}

static void
minimise (Problem *problem, double *parameters, int passes)
{
  gsize n = problem->n;
  g_autofree double *storage = g_new0 (double, (2 * MEMORY + 4) * n);
  double *gradient = storage, *step = storage + n, *trial = step + n, *next = trial + n;
  History history = { next + n, next + (MEMORY + 1) * n, .scale = 1 };
  double cost = evaluate (problem, parameters, gradient);
  int small_steps = 0;

  find_direction (problem, &history, gradient, step);
  while (passes-- > 0 && small_steps < 3 && !ts_job_is_cancelled (problem->job))
    {
      double slope = TS_BLAS (ddot, (int) n, gradient, 1, step, 1);
      double trial_cost;

      for (gsize i = 0; i < n; i++)
        trial[i] = parameters[i] + step[i];
      trial_cost = evaluate (problem, trial, next);
      small_steps = -slope > TOLERANCE * cost ? 0 : small_steps + 1;
      if (!(trial_cost <= cost + 1e-4 * slope))
        {
          /* The lowest point of the parabola through what is known. */
          TS_BLAS (dscal, (int) n, fmax (-slope / (2 * (trial_cost - cost - slope)), 0.01), step,
                   1);
          continue;
        }

      cost = trial_cost;
      for (gsize i = 0; i < n; i++)
        {
          parameters[i] = trial[i];
          trial[i] = next[i] - gradient[i];
          gradient[i] = next[i];
        }
      if (!remember (problem, &history, step, trial))
        return;
      find_direction (problem, &history, gradient, step);
    }
}

float *
ts_linear_fit (const TsNetwork *network, const TsRows *rows, TsJob *job)
{
  gsize n = network->n_parameters;
  int n_slices = CLAMP (rows->n * n / SLICE_VALUES, 1, MOST_SLICES);
  g_autofree double *parameters = g_new0 (double, n);
  g_autofree double *sums = g_new (double, (n + 1) * n_slices);
  g_autofree float *weights = g_new (float, n);
  Problem problem = {
    .rows = rows,
    .activation = network->activations[0],
    .n_inputs = network->sizes[0],
    .n_outputs = network->sizes[1],
    .width = network->sizes[0] + 1,
    .n = (int) n,
    .job = job,
    .n_slices = n_slices,
    .trial = weights,
    .sums = sums,
  };

  if (!ts_openblas_load ())
    return NULL;

  estimate_curvature (&problem);
  minimise (&problem, parameters,
            (int) CLAMP (MOST_PRODUCTS / ((double) rows->n * n), FEWEST_PASSES, MOST_PASSES));
  g_free (problem.diagonal);
  g_free (problem.factor);
  for (gsize i = 0; i < n; i++)
    weights[i] = (float) parameters[i];
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&weights);
}
