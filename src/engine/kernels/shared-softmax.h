/* Softmax with cross-entropy, for threads that each have some of the outputs. Each sums over its
 * own units, relative to its own peak, and only those sums pass between them.
 *
 * With many classes the time goes on memory. So z turns into δ where it lies, and the targets,
 * which are nearly all 0, are read straight from the rows. */

#pragma once

#include "engine/kernels/kernels.h"
#include "engine/kernels/outputs.h"
#include "engine/kernels/transpose.h"

#include <float.h>

#define TARGET_ROWS_AHEAD 2

/* One thread's sums, each with a value for every row. */
typedef struct
{
  float *peaks;
  float *powers;        /* Σ e^(z − peak) */
  float *targets;       /* Σ y */
  float *gaps;          /* Σ y × (peak − z) */
  float *firsts, *ends; /* of the units whose y is not 0 */
} SoftmaxPart;

G_STATIC_ASSERT (sizeof (SoftmaxPart) == TS_SOFTMAX_SUMS * sizeof (float *));

INLINE SoftmaxPart
get_softmax_part (const TsPass *pass, float *sums)
{
  const gsize n = pass->stride;

  return (SoftmaxPart){ sums, sums + n, sums + 2 * n, sums + 3 * n, sums + 4 * n, sums + 5 * n };
}

INLINE const float *
find_targets (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units, int row)
{
  return find_row (chunk, chunk->rows->y, ts_network_count_outputs (pass->network), row)
         + units.first;
}

INLINE void
sum_targets (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units, int row,
             SoftmaxPart part)
{
  const float *y = find_targets (pass, chunk, units, row);
  const float *ahead = find_targets (pass, chunk, units, row + TARGET_ROWS_AHEAD);
  const float *z = pass->delta[units.layer] + units.first * pass->stride + row;

  for (int i = 0; i < units.n; i += LANES)
    {
      guint32 bits = to_bits (load_some (y + i, units.n - i) != 0);

      __builtin_prefetch (ahead + i);
      for (; G_UNLIKELY (bits != 0); bits &= bits - 1)
        {
          const int unit = i + __builtin_ctz (bits);

          part.targets[row] += y[unit];
          part.gaps[row] += y[unit] * (part.peaks[row] - z[unit * pass->stride]);
          part.firsts[row] = part.ends[row] > 0 ? part.firsts[row] : (float) unit;
          part.ends[row] = (float) unit + 1;
        }
    }
}

/* The units' δ must hold z, and is left holding e^(z − peak). */
static void
sum_softmax (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units, float *sums)
{
  const SoftmaxPart part = get_softmax_part (pass, sums);
  const gsize stride = pass->stride;
  const int n_rows = chunk->n;
  float *const first = pass->delta[units.layer] + units.first * stride;
  float *const end = first + units.n * stride;

  memset (sums, 0, TS_SOFTMAX_SUMS * stride * sizeof (float));
  memcpy (part.peaks, first, stride * sizeof (float));
  for (const float *z = first; z < end; z += stride)
    for (int row = 0; row < n_rows; row += LANES)
      store (part.peaks + row, at_least (load (z + row), load (part.peaks + row)));
  for (int row = 0; row < n_rows; row++)
    sum_targets (pass, chunk, units, row, part);
  for (float *z = first; z < end; z += stride)
    for (int row = 0; row < n_rows; row += LANES)
      {
        Vector power = exponential (load (z + row) - load (part.peaks + row));

        store (z + row, power);
        store (part.powers + row, load (part.powers + row) + power);
      }
}

/* Joins every thread's sums for one vector of rows. Returns the rows' losses, and in @factor what
 * turns the powers of its own part into softmax × Σ y. */
INLINE Vector
join_softmax (const TsPass *pass, const TsSoftmaxSums *sums, int row, Vector *factor)
{
  Vector peak = splat (-FLT_MAX), powers = { 0 }, targets = { 0 }, gaps = { 0 };

  for (int i = 0; i < sums->n_parts; i++)
    peak = at_least (load (sums->values + i * sums->part_stride + row), peak);
  for (int i = 0; i < sums->n_parts; i++)
    {
      const SoftmaxPart part = get_softmax_part (pass, sums->values + i * sums->part_stride + row);
      const Vector drop = load (part.peaks) - peak;

      if (i == sums->own)
        *factor = exponential (drop);
      powers += exponential (drop) * load (part.powers);
      targets += load (part.targets);
      gaps += load (part.gaps) - drop * load (part.targets);
    }
  *factor *= targets / powers;
  return gaps + targets * logarithm (powers);
}

/* Gives the units their δ, and returns the sum of the rows' losses. */
static double
finish_softmax (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units,
                const TsSoftmaxSums *sums)
{
  const gsize stride = pass->stride;
  const int n_rows = chunk->n;
  float *const first = pass->delta[units.layer] + units.first * stride;
  float *const factors = pass->z[units.layer]; /* which is otherwise unused */
  const SoftmaxPart own = get_softmax_part (pass, sums->values + sums->own * sums->part_stride);
  double loss = 0;

  for (int row = 0; row < n_rows; row += LANES)
    {
      Vector factor = { 0 }, weight = get_row_weights (pass, chunk, row);

      loss += add_lanes (join_softmax (pass, sums, row, &factor) * weight);
      store (factors + row, factor * weight);
    }
  for (float *delta = first; delta < first + units.n * stride; delta += stride)
    for (int row = 0; row < n_rows; row += LANES)
      store (delta + row, load (delta + row) * load (factors + row));
  for (int row = 0; row < n_rows; row++)
    {
      const float *y = find_targets (pass, chunk, units, row);
      const float weight = chunk->rows->weights != NULL ? pass->row_weights[row] : 1;

      for (int unit = (int) own.firsts[row]; unit < (int) own.ends[row]; unit++)
        first[unit * stride + row] -= y[unit] * weight;
    }
  return loss;
}
