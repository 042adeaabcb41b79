/* A stopwatch for benchmarks. */

#pragma once

#include <glib.h>

typedef void (*TsTimedFunc) (gpointer data, int repeats);

/* Seconds for one repeat: the median of several timings, after a warm-up that finds how many
 * repeats take at least @seconds. */
double ts_time_median (TsTimedFunc func, gpointer data, double seconds);

/* Seconds per repeat, over at least @seconds. For repeats of many microseconds. */
double ts_time_mean (TsTimedFunc func, gpointer data, double seconds);
