#include "timing.h"

#include <stdlib.h>

#define N_TIMINGS 5

static double
time_once (TsTimedFunc func, gpointer data, int repeats)
{
  gint64 start = g_get_monotonic_time ();

  func (data, repeats);
  return (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
ts_time_median (TsTimedFunc func, gpointer data, double seconds)
{
  double timings[N_TIMINGS];
  int repeats = 1;

  while (time_once (func, data, repeats) < seconds)
    repeats *= 2;
  for (int i = 0; i < N_TIMINGS; i++)
    timings[i] = time_once (func, data, repeats) / repeats;
  qsort (timings, N_TIMINGS, sizeof *timings, compare_doubles);
  return timings[N_TIMINGS / 2];
}

double
ts_time_mean (TsTimedFunc func, gpointer data, double seconds)
{
  double total = 0;
  int repeats = 0;

  for (; total < seconds; repeats++)
    total += time_once (func, data, 1);
  return total / repeats;
}
