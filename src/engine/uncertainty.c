#include "engine/uncertainty.h"

#include <math.h>

#define NORMAL_BOUND 1.959963984540054

/* Signs are flipped in every way if they are few, and in this many random ways if not. */
#define FLIPS 16384
#define MOST_SIGNS 256

double
ts_student_get_bound (gsize degrees)
{
  static const double exact[] = { INFINITY, 12.7062, 4.3027, 3.1824, 2.7764 };
  double z = NORMAL_BOUND, v = (double) degrees;

  if (degrees < G_N_ELEMENTS (exact))
    return exact[degrees];
  /* The Cornish–Fisher expansion. */
  return z + (pow (z, 3) + z) / (4 * v) + (5 * pow (z, 5) + 16 * pow (z, 3) + 3 * z) / (96 * v * v)
         + (3 * pow (z, 7) + 19 * pow (z, 5) + 17 * pow (z, 3) - 15 * z) / (384 * v * v * v);
}

/* Each row's cluster, counted from 0 without gaps. */
static guint32 *
number_clusters (const guint32 *clusters, gsize n, gsize *n_clusters)
{
  g_autofree guint32 *known = g_new0 (guint32, n); /* a number plus one */
  guint32 *numbers = g_new0 (guint32, n);

  *n_clusters = 0;
  for (gsize i = 0; i < n; i++)
    {
      guint32 *number = &known[clusters != NULL ? clusters[i] % n : i];

      if (*number == 0)
        *number = ++*n_clusters;
      numbers[i] = *number - 1;
    }
  return numbers;
}

static TsInterval
find_wilson_interval (double share, double n)
{
  double z2 = NORMAL_BOUND * NORMAL_BOUND;
  double middle = (share + z2 / (2 * n)) / (1 + z2 / n);
  double reach = sqrt (z2 * (share * (1 - share) + z2 / (4 * n)) / n) / (1 + z2 / n);

  return (TsInterval){ CLAMP (middle - reach, 0, share), CLAMP (middle + reach, share, 1) };
}

/* How many independent rows would pin down the share of errors as well as these do. */
static double
count_effective_rows (const double *errors, double share, const guint32 *clusters, gsize n)
{
  gsize g;
  g_autofree guint32 *numbers = number_clusters (clusters, n, &g);
  g_autofree double *sums = g_new0 (double, g);
  g_autofree double *sizes = g_new0 (double, g);
  double squares = 0, size_squares = 0, n2 = (double) n * (double) n;

  if (g == n || g == 1)
    return (double) g;

  for (gsize i = 0; i < n; i++)
    {
      sums[numbers[i]] += errors[i] - share;
      sizes[numbers[i]]++;
    }
  for (gsize k = 0; k < g; k++)
    {
      squares += sums[k] * sums[k] * (double) g / (double) (g - 1);
      size_squares += sizes[k] * sizes[k];
    }
  /* Rows that are all right or all wrong cannot show that those of a cluster ever differ. */
  if (share == 0 || share == 1)
    return n2 / size_squares;
  return fmin (share * (1 - share) * n2 / squares, (double) n)
         * pow (ts_student_get_bound (n - 1) / ts_student_get_bound (g - 1), 2);
}

TsInterval
ts_interval_of_accuracy (const double *errors, const guint32 *clusters, gsize n, gsize n_more_wrong)
{
  double wrong = 0, all = (double) (n + n_more_wrong);
  double worth = 1;

  for (gsize i = 0; i < n; i++)
    wrong += errors[i];
  if (clusters != NULL)
    worth = count_effective_rows (errors, wrong / (double) n, clusters, n) / (double) n;
  return find_wilson_interval (((double) n - wrong) / all, worth * all);
}

typedef struct
{
  double n, sum, squares; /* of the actual values, less their mean */
  double errors;
} Sums;

/* 1 − R² of the rows of @all that are not in @out. */
static double
measure_unexplained (Sums all, Sums out)
{
  double sum = all.sum - out.sum;
  double spread = all.squares - out.squares - sum * sum / (all.n - out.n);

  return spread > 1e-12 * all.squares ? fmax (all.errors - out.errors, 0) / spread : NAN;
}

/* Adds one target's 1 − R² without each of the @g clusters to @unexplained, and returns that with
 * them all. */
static double
leave_clusters_out (const double *actual, const double *errors, gsize stride,
                    const guint32 *numbers, gsize n, gsize g, double *unexplained)
{
  g_autofree Sums *sums = g_new0 (Sums, g + 1);
  double mean = 0;

  for (gsize i = 0; i < n; i++)
    mean += actual[i * stride] / (double) n;
  for (gsize i = 0; i < 2 * n; i++)
    {
      Sums *to = &sums[i % 2 == 0 ? numbers[i / 2] : g];
      double value = actual[i / 2 * stride] - mean;

      *to = (Sums){ to->n + 1, to->sum + value, to->squares + value * value,
                    to->errors + errors[i / 2 * stride] };
    }
  for (gsize k = 0; k < g; k++)
    unexplained[k] += measure_unexplained (sums[g], sums[k]);
  return measure_unexplained (sums[g], (Sums){ 0 });
}

TsInterval
ts_interval_of_r2 (const double *actual, const double *errors, int n_targets,
                   const guint32 *clusters, gsize n)
{
  gsize g;
  g_autofree guint32 *numbers = number_clusters (clusters, n, &g);
  g_autofree double *without = g_new0 (double, g);
  double unexplained = 0, sum = 0, squares = 0, factor;

  if (g < 2)
    return (TsInterval){ NAN, NAN };
  for (int i = 0; i < n_targets; i++)
    unexplained += leave_clusters_out (actual + i, errors + i, n_targets, numbers, n, g, without);
  if (unexplained == 0)
    return (TsInterval){ 1, 1 };

  for (gsize k = 0; k < g; k++)
    {
      double change = log (without[k] / unexplained);

      sum += change;
      squares += change * change;
    }
  factor = exp (ts_student_get_bound (g - 1)
                * sqrt (fabs (squares - sum * sum / (double) g) * (double) (g - 1) / (double) g));
  if (!isfinite (factor))
    return (TsInterval){ NAN, NAN };
  return (TsInterval){ 1 - unexplained / n_targets * factor, 1 - unexplained / n_targets / factor };
}

double
ts_sign_flip_test (const double *differences, const guint32 *clusters, gsize n)
{
  gsize g, n_signs = 0, n_flips, as_large = 0;
  g_autofree guint32 *numbers = number_clusters (clusters, n, &g);
  g_autofree double *sums = g_new0 (double, g);
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);
  double terms[MOST_SIGNS] = { 0 }, total = 0;
  gboolean exact;

  /* Clusters that are pooled are still independent of the others. */
  for (gsize i = 0; i < n; i++)
    sums[numbers[i]] += differences[i];
  for (gsize k = 0; k < g; k++)
    if (sums[k] != 0)
      {
        terms[n_signs++ % MOST_SIGNS] += sums[k];
        total += sums[k];
      }
  if (!isfinite (total))
    return 0;

  n_signs = MIN (n_signs, MOST_SIGNS);
  exact = n_signs < g_bit_storage (FLIPS);
  n_flips = exact ? (gsize) 1 << n_signs : FLIPS;
  for (gsize flip = 0; flip < n_flips; flip++)
    {
      guint32 signs = flip;
      double sum = 0;

      for (gsize k = 0; k < n_signs; k++, signs >>= 1)
        {
          if (!exact && k % 32 == 0)
            signs = g_rand_int (generator);
          sum += terms[k] * (1 - 2 * (int) (signs & 1));
        }
      as_large += fabs (sum) >= fabs (total) * (1 - 1e-9);
    }
  return (double) as_large / (double) n_flips;
}
