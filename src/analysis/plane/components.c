#include "analysis/plane/components.h"

#include "engine/kernels/openblas.h"

#include <math.h>

/* Two components too close in size to settle in this many rounds make an equally good picture. */
#define MAX_ROUNDS 150
#define MAX_ROUNDS_FROM_PREVIOUS 12
#define SETTLED 1e-5

/* A share of the variance that rounding alone can leave. */
#define NEGLIGIBLE 1e-9

static TsComponents *
components_new (int n_columns)
{
  TsComponents *components = g_new0 (TsComponents, 1);

  components->n_columns = n_columns;
  components->mean = g_new0 (float, n_columns);
  components->directions[0] = g_new0 (float, n_columns);
  components->directions[1] = g_new0 (float, n_columns);
  return components;
}

static void
find_mean (const float *rows, gsize n_rows, int n_columns, float *mean)
{
  g_autofree double *sums = g_new0 (double, n_columns);

  for (gsize row = 0; row < n_rows; row++)
    for (int i = 0; i < n_columns; i++)
      sums[i] += rows[row * n_columns + i];
  for (int i = 0; i < n_columns; i++)
    mean[i] = sums[i] / MAX (n_rows, 1);
}

/* Also scales the rows to a sum of squares of 1, so that no product overflows. */
static gboolean
centre (float *rows, gsize n_rows, int n_columns, const float *mean)
{
  double length;

  for (gsize row = 0; row < n_rows; row++)
    TS_BLAS (saxpy, n_columns, -1, mean, 1, rows + row * n_columns, 1);

  length = sqrt (TS_BLAS (dsdot, n_rows * n_columns, rows, 1, rows, 1));
  if (!isnormal ((float) length))
    return FALSE;

  TS_BLAS (sscal, n_rows * n_columns, 1 / length, rows, 1);
  return TRUE;
}

/* Makes @vector a unit vector at right angles to @other, and returns the length it had left. */
static double
orthonormalize (float *vector, const float *other, int n)
{
  double length;

  TS_BLAS (saxpy, n, -TS_BLAS (sdot, n, vector, 1, other, 1), other, 1, vector, 1);
  length = TS_BLAS (snrm2, n, vector, 1);
  TS_BLAS (sscal, n, length > NEGLIGIBLE ? 1 / length : 0, vector, 1);
  return length;
}

/* Power iteration. Returns the share of the variance along @direction. */
static double
converge (const float *rows, int n_rows, int n, const float *other, int rounds, float *direction)
{
  g_autofree float *scores = g_new0 (float, n_rows);
  g_autofree float *before = g_new (float, n);
  double share = 0;

  orthonormalize (direction, other, n);
  for (int round = 0; round < rounds; round++)
    {
      TS_BLAS (scopy, n, direction, 1, before, 1);
      TS_BLAS_MATRIX (sgemv, CblasRowMajor, CblasNoTrans, n_rows, n, 1, rows, n, before, 1, 0,
                      scores, 1);
      TS_BLAS_MATRIX (sgemv, CblasRowMajor, CblasTrans, n_rows, n, 1, rows, n, scores, 1, 0,
                      direction, 1);
      share = orthonormalize (direction, other, n);
      TS_BLAS (saxpy, n, -1, direction, 1, before, 1);
      if (TS_BLAS (snrm2, n, before, 1) < SETTLED)
        break;
    }
  return share;
}

static void
draw_direction (float *direction, int n, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  for (int i = 0; i < n; i++)
    direction[i] = g_rand_double_range (rand, -1, 1);
}

static void
find_component (TsComponents *components, int index, const float *rows, gsize n_rows,
                const TsComponents *previous)
{
  int n = components->n_columns;
  float *direction = components->directions[index];
  gboolean continues = previous != NULL && previous->shares[index] > NEGLIGIBLE;

  if (continues)
    TS_BLAS (scopy, n, previous->directions[index], 1, direction, 1);
  else
    draw_direction (direction, n, index);

  components->shares[index] =
      converge (rows, n_rows, n, components->directions[1 - index],
                continues ? MAX_ROUNDS_FROM_PREVIOUS : MAX_ROUNDS, direction);

  /* The sign is arbitrary; by custom the largest loading is positive. */
  if (!continues && direction[TS_BLAS (isamax, n, direction, 1)] < 0)
    TS_BLAS (sscal, n, -1, direction, 1);
}

TsComponents *
ts_components_new (float *rows, gsize n_rows, int n_columns, const TsComponents *previous)
{
  TsComponents *components = components_new (n_columns);

  if (previous != NULL && previous->n_columns != n_columns)
    previous = NULL;

  find_mean (rows, n_rows, n_columns, components->mean);
  if (centre (rows, n_rows, n_columns, components->mean))
    for (int i = 0; i < MIN (n_columns, 2); i++)
      find_component (components, i, rows, n_rows, previous);
  return components;
}

TsComponents *
ts_components_new_identity (int n_columns)
{
  TsComponents *components = components_new (n_columns);

  for (int i = 0; i < MIN (n_columns, 2); i++)
    components->directions[i][i] = 1;
  return components;
}

void
ts_components_free (TsComponents *components)
{
  g_free (components->mean);
  g_free (components->directions[0]);
  g_free (components->directions[1]);
  g_free (components);
}

double
ts_components_project (const TsComponents *components, int component, const float *row)
{
  const float *direction = components->directions[component];

  return TS_BLAS (dsdot, components->n_columns, row, 1, direction, 1)
         - TS_BLAS (dsdot, components->n_columns, components->mean, 1, direction, 1);
}

void
ts_components_restore (const TsComponents *components, double first, double second, float *row)
{
  for (int i = 0; i < components->n_columns; i++)
    row[i] = components->mean[i] + (float) first * components->directions[0][i]
             + (float) second * components->directions[1][i];
}
