/* What units do with their weighted sums: activations, their slopes, and dropout. */

#pragma once

#include "engine/kernels/functions.h"
#include "engine/kernels/pass.h"
#include "engine/random.h"

/* A layer's values for the rows of a chunk. */
typedef struct
{
  float *z, *a;
  gsize stride;
  int n_units, n_rows;
} Block;

INLINE Block
get_block (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units)
{
  gsize offset = units.first * pass->stride;

  return (Block){ pass->z[units.layer] + offset, pass->a[units.layer + 1] + offset, pass->stride,
                  units.n, chunk->n };
}

INLINE Vector
activate (TsActivation activation, Vector z, Vector *slope)
{
  Vector a;

  switch (activation)
    {
#define ACTIVATION(id, value, slope_there, ...)                                                    \
  case TS_ACTIVATION_##id:                                                                         \
    a = (value);                                                                                   \
    *slope = (slope_there);                                                                        \
    return a;
#include "engine/activation-table.h"
    default:
      __builtin_unreachable ();
    }
}

INLINE void
activate_each (const TsActivation activation, Block block, gboolean keeps_slope)
{
  for (int unit = 0; unit < block.n_units; unit++, block.z += block.stride, block.a += block.stride)
    for (int row = 0; row < block.n_rows; row += LANES)
      {
        Vector slope;

        store (block.a + row, activate (activation, load (block.z + row), &slope));
        if (keeps_slope)
          store (block.z + row, slope);
      }
}

/* Any activation but softmax. The slope, if kept, replaces z. */
static void
activate_block (TsActivation activation, const Block *block, gboolean keeps_slope)
{
  /* Unrolling gives each activation a loop of its own. */
#pragma GCC unroll 16
  for (TsActivation known = 0; known < TS_ACTIVATION_SOFTMAX; known++)
    if (activation == known)
      activate_each (known, *block, keeps_slope);
}

/* A hash that turns consecutive counters into random bits. */
INLINE Bits
scramble (Bits bits)
{
  bits = (bits ^ bits >> 16) * 0x85ebca6b;
  return (bits ^ bits >> 13) * 0xc2b2ae35;
}

/* Whether a unit is dropped depends on the row's position in the epoch, not on how the batch is
 * divided. */
static void
drop_out (const TsBatchChunk *chunk, TsUnits units, const Block *values)
{
  Block block = *values;
  guint64 layer_key = ts_random_bits (chunk->dropout_key, units.layer);
  gint32 threshold = (gint32) (chunk->dropout * 0x1p30F);
  Vector boost = splat (1 / (1 - chunk->dropout));
  Bits positions = (Bits) lane_numbers () + (guint32) chunk->first;

  for (int unit = 0; unit < block.n_units; unit++, block.z += block.stride, block.a += block.stride)
    {
      Bits counters = positions + (guint32) ts_random_bits (layer_key, units.first + unit);

      for (int row = 0; row < block.n_rows; row += LANES, counters += LANES)
        {
          Vector factor = only_if ((Mask) (scramble (counters) >> 2) >= threshold, boost);

          store (block.a + row, load (block.a + row) * factor);
          store (block.z + row, load (block.z + row) * factor);
        }
    }
}
