/* A matrix product that copies nothing: a tile of the result stays in registers while both
 * factors are read where they lie. */

#pragma once

#include "engine/kernels/kernels.h"
#include "engine/kernels/vector.h"

#define TILE_VECTORS (REGISTERS / 8)
#define TILE_HEIGHT 8

/* The tallest tile that leaves registers for the factors. */
INLINE int
get_tile_height (int vectors)
{
  return MIN (TILE_HEIGHT, REGISTERS * 3 / 4 / vectors);
}

typedef struct
{
  int top, left;
  int height, vectors; /* constants, once inlined */
  Vector sums[TILE_HEIGHT][TILE_VECTORS];
} Tile;

INLINE void
add_terms (Tile *tile, const float *a, gsize a_stride, const float *b)
{
#pragma GCC unroll 16
  for (int i = 0; i < tile->height; i++)
#pragma GCC unroll 16
    for (int j = 0; j < tile->vectors; j++)
      tile->sums[i][j] =
          multiply_add (splat (a[i * a_stride]), load (b + j * LANES), tile->sums[i][j]);
}

INLINE void
store_tile (const Tile *tile, const TsProduct *p)
{
  const int last_lanes = p->width - tile->left - (tile->vectors - 1) * LANES;
  const gsize stride = p->c_stride;
  const gboolean adds = p->adds;
  float *c = p->c + tile->top * stride + tile->left;

#pragma GCC unroll 16
  for (int i = 0; i < tile->height; i++)
#pragma GCC unroll 16
    for (int j = 0; j < tile->vectors; j++)
      {
        float *to = c + i * stride + j * LANES;
        int lanes = j == tile->vectors - 1 ? last_lanes : LANES;

        store_some (to, adds ? tile->sums[i][j] + load_some (to, lanes) : tile->sums[i][j], lanes);
      }
}

INLINE void
multiply_tile (const TsProduct *p, int top, int left, const int height, const int vectors)
{
  const float *a = p->a + top * p->a_stride;
  const float *b = p->b + left;
  Tile tile = { top, left, height, vectors };

  for (int k = p->depth; k > 0; k--, a += p->a_step, b += p->b_stride)
    add_terms (&tile, a, p->a_stride, b);
  store_tile (&tile, p);
}

INLINE void
multiply_strip (const TsProduct *p, int left, const int vectors)
{
  const int tallest = get_tile_height (vectors);
  int top = 0;

  for (; top + tallest <= p->height; top += tallest)
    multiply_tile (p, top, left, tallest, vectors);

#pragma GCC unroll 16
  for (int height = 1; height < tallest; height++)
    if (p->height - top == height)
      multiply_tile (p, top, left, height, vectors);
}

static void
multiply_in_registers (const TsProduct *p)
{
  for (int left = 0; left < p->width; left += TILE_VECTORS * LANES)
    {
      int needed = MIN (TILE_VECTORS, (p->width - left + LANES - 1) / LANES);

#pragma GCC unroll 16
      for (int vectors = 1; vectors <= TILE_VECTORS; vectors++)
        if (needed == vectors)
          multiply_strip (p, left, vectors);
    }
}
