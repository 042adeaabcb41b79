#include "analysis/training/relief.h"

#include <math.h>
#include <stdlib.h>

#define SIDE TS_RELIEF_SIDE
#define N_LEVELS 12

/* Stands for a value that overflowed. */
#define HIGHEST 1e30

/* One step beyond either end, the parabola through the last three values carries on. */
static double
get_knot (const double *knots, gssize stride, int n, int i)
{
  if (i < 0)
    return 3 * knots[0] - 3 * knots[stride] + knots[2 * stride];
  if (i >= n)
    return 3 * knots[(n - 1) * stride] - 3 * knots[(n - 2) * stride] + knots[(n - 3) * stride];
  return knots[i * stride];
}

/* A Catmull–Rom spline. Beside a cliff it would dig a ditch that is not there, so it stays above
 * what the gentler side allows. */
static double
interpolate (const double *knots, gssize stride, int n, int fine)
{
  double place = (double) fine * (n - 1) / (SIDE - 1);
  int i = MIN ((int) place, n - 2);
  double t = place - i;
  double a = get_knot (knots, stride, n, i - 1), b = knots[i * stride];
  double c = knots[(i + 1) * stride], d = get_knot (knots, stride, n, i + 2);
  double value = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
  double bend = MIN (fabs (a - 2 * b + c), fabs (b - 2 * c + d));

  return MAX (value, MAX (MIN (b, c) - bend / 4, 0));
}

static void
refine (TsRelief *relief, const double *values, int side)
{
  g_autofree double *knots = g_new0 (double, side);
  g_autofree double *rows = g_new0 (double, (gsize) side *SIDE);

  for (int y = 0; y < side; y++)
    {
      for (int x = 0; x < side; x++)
        knots[x] = fmin (values[y * side + x], HIGHEST);
      for (int x = 0; x < SIDE; x++)
        rows[y * SIDE + x] = interpolate (knots, 1, side, x);
    }
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      relief->values[y][x] = (float) interpolate (rows + x, SIDE, side, y);
}

static int
compare_floats (const void *a, const void *b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

/* The square roots of the areas that the contours enclose rise evenly, as for the rings of a
 * target. That shows the shape of a surface however steep its walls are. */
static void
choose_levels (TsRelief *relief, float *levels)
{
  g_autofree float *sorted = g_memdup2 (relief->values, sizeof relief->values);

  qsort (sorted, (gsize) SIDE * SIDE, sizeof (float), compare_floats);
  for (int k = 0; k <= N_LEVELS; k++)
    levels[k] = sorted[(SIDE * SIDE - 1) * k * k / (N_LEVELS * N_LEVELS)];
  relief->least = levels[0];
  relief->most = levels[N_LEVELS];
}

static float
rank (const float *levels, float value)
{
  int k = 0;

  while (k < N_LEVELS - 1 && value > levels[k + 1])
    k++;
  if (levels[k + 1] == levels[k])
    return (float) k / N_LEVELS;
  return ((float) k + (value - levels[k]) / (levels[k + 1] - levels[k])) / N_LEVELS;
}

/* Marching squares: going round the cell, joins each two places where its edges cross the level. */
static void
trace_cell (TsRelief *relief, int x, int y, float level)
{
  static const int corners[5][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0, 0 } };
  TsContourPiece piece = { 0 };
  int n_crossings = 0;

  for (int i = 0; i < 4; i++)
    {
      const int *from = corners[i], *to = corners[i + 1];
      float a = relief->values[y + from[1]][x + from[0]], b = relief->values[y + to[1]][x + to[0]];
      double t;

      if ((a > level) == (b > level))
        continue;

      t = (level - a) / (b - a);
      piece = (TsContourPiece){ piece.x2, piece.y2,
                                (float) (x + from[0] + t * (to[0] - from[0])) / (SIDE - 1),
                                (float) (y + from[1] + t * (to[1] - from[1])) / (SIDE - 1) };
      if (++n_crossings % 2 == 0)
        g_array_append_val (relief->contours, piece);
    }
}

TsRelief *
ts_relief_new (const double *values, int side)
{
  TsRelief *relief = g_atomic_rc_box_new0 (TsRelief);
  float levels[N_LEVELS + 1];

  refine (relief, values, side);
  choose_levels (relief, levels);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      relief->ranks[y][x] = rank (levels, relief->values[y][x]);

  /* Levels that only rounding sets apart would trace noise. */
  relief->contours = g_array_new (FALSE, FALSE, sizeof (TsContourPiece));
  for (int k = 1; k < N_LEVELS; k++)
    for (int cell = 0; levels[k] > levels[k - 1] * 1.00001F && cell < (SIDE - 1) * (SIDE - 1);
         cell++)
      trace_cell (relief, cell % (SIDE - 1), cell / (SIDE - 1), levels[k]);
  return relief;
}

static void
clear_relief (TsRelief *relief)
{
  g_array_unref (relief->contours);
}

TS_DEFINE_COUNTED (TsRelief, ts_relief, clear_relief)

double
ts_relief_read (const TsRelief *relief, double x, double y)
{
  double across = CLAMP (x, 0, 1) * (SIDE - 1), up = CLAMP (y, 0, 1) * (SIDE - 1);
  int column = MIN ((int) across, SIDE - 2), row = MIN ((int) up, SIDE - 2);
  const float *below = &relief->values[row][column], *above = &relief->values[row + 1][column];

  across -= column;
  up -= row;
  return (1 - up) * (below[0] + across * (below[1] - below[0]))
         + up * (above[0] + across * (above[1] - above[0]));
}
