/* Passing values from one core to another. Private to the engine.
 *
 * A cache line that one core has written and another has only read is held by both. Before the
 * first can write it again it must invalidate the other's, one line at a time, which is five times
 * as slow as fetching lines that have moved altogether. So whatever is handed over at every step
 * has a single reader, who claims it by writing to it.
 *
 * A processor also prefetches past the end of a loop, into what the next thread is writing. So
 * these loops run from both ends to the middle. */

#pragma once

#include "engine/kernels/pass.h"

#include <string.h>

/* Moves the cache lines to this core, by rewriting a byte of each. No other thread may be using
 * them. */
static inline void
ts_claim (gpointer memory, gsize size)
{
  const gsize n_lines = (size + TS_CACHE_LINE - 1) / TS_CACHE_LINE;
  volatile char (*lines)[TS_CACHE_LINE] = memory;

  for (gsize i = 0; i < n_lines / 2; i++)
    lines[i][0] = lines[i][0];
  for (gsize i = n_lines; i-- > n_lines / 2;)
    lines[i][0] = lines[i][0];
}

static inline void
ts_claim_floats (float *values, gsize n)
{
  ts_claim (values, n * sizeof (float));
}

/* Copies to where another thread will claim them. */
static inline void
ts_send_floats (float *to, const float *from, gsize n)
{
  const gsize middle = n / 2 / TS_LINE * TS_LINE;
  gsize end = n / TS_LINE * TS_LINE;

  memcpy (to, from, middle * sizeof (float));
  memcpy (to + end, from + end, (n - end) * sizeof (float));
  for (; end > middle; end -= TS_LINE)
    memcpy (to + end - TS_LINE, from + end - TS_LINE, TS_CACHE_LINE);
}
