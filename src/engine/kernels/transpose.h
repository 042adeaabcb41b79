/* Turns values held row after row into values held unit after unit, and back. */

#pragma once

#include "engine/kernels/pass.h"
#include "engine/kernels/vector.h"

/* Shuffles within a group of four lanes are the cheap ones, so blocks of 4 × 4 are transposed
 * first. */
INLINE void
transpose_square (Vector square[LANES])
{
#pragma GCC unroll 16
  for (Vector *four = square; four < square + LANES; four += 4)
#pragma GCC unroll 16
    for (int round = 0; round < 2; round++)
      {
        const Vector a = four[0], b = four[1], c = four[2], d = four[3];

        four[0] = zip_low (a, c);
        four[1] = zip_high (a, c);
        four[2] = zip_low (b, d);
        four[3] = zip_high (b, d);
      }
#pragma GCC unroll 16
  for (int distance = 4; distance < LANES; distance *= 2)
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
      if ((i & distance) != 0)
        trade_lanes (&square[i ^ distance], &square[i], distance);
}

typedef struct
{
  float *by_unit;
  gsize stride;
  float *by_row; /* an aligned copy, or NULL */
  gsize row_stride;
} Destination;

INLINE void
gather_square (const float *const rows[LANES], int unit, int n_units, Destination to)
{
  Vector square[LANES];

#pragma GCC unroll 16
  for (int i = 0; i < LANES; i++)
    square[i] = load_some (rows[i] + unit, n_units);
  if (to.by_row != NULL)
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
      store (to.by_row + i * to.row_stride + unit, square[i]);
  transpose_square (square);
#pragma GCC unroll 16
  for (int i = 0; i < LANES; i++)
    if (i < n_units)
      store (to.by_unit + (unit + i) * to.stride, square[i]);
}

INLINE const float *
find_row (const TsBatchChunk *chunk, const float *table, int width, int row)
{
  gsize position = chunk->first + MIN (row, chunk->n - 1);

  return table + (chunk->order != NULL ? chunk->order[position] : position) * width;
}

/* Copies the chunk's rows of @table into a pass. The last row is repeated to fill its vector. */
static void
gather (const TsBatchChunk *chunk, const float *table, int width, Destination to)
{
  for (int row = 0; row < chunk->n; row += LANES)
    {
      const float *rows[LANES], *next_rows[LANES];
      int unit = 0;

      for (int i = 0; i < LANES; i++)
        rows[i] = find_row (chunk, table, width, row + i);
      for (int i = 0; i < LANES && width >= LANES; i++)
        next_rows[i] = find_row (chunk, table, width, row + LANES + i);
      for (; unit + LANES <= width; unit += LANES)
        {
#pragma GCC unroll 16
          for (int i = 0; i < LANES; i++)
            __builtin_prefetch (next_rows[i] + unit, 0, 2);
          gather_square (rows, unit, LANES, to);
        }
      if (unit < width)
        gather_square (rows, unit, width - unit, to);

      to.by_unit += LANES;
      if (to.by_row != NULL)
        to.by_row += LANES * to.row_stride;
    }
}

INLINE void
transpose_block (const float *from, gsize from_stride, int height, int width, float *to,
                 gsize to_stride)
{
  Vector square[LANES];

#pragma GCC unroll 16
  for (int i = 0; i < LANES; i++)
    square[i] = i < height ? load_some (from + i * from_stride, width) : splat (0);
  transpose_square (square);
#pragma GCC unroll 16
  for (int j = 0; j < LANES; j++)
    if (j < width)
      store_some (to + j * to_stride, square[j], to_stride % LANES != 0 ? height : LANES);
}

/* @height and @width are those of @from. If @to_stride is whole vectors, each row of @to is filled
 * up to one with zeros. */
static void
transpose (const float *from, gsize from_stride, int height, int width, float *to, gsize to_stride)
{
  for (int i = 0; i < height; i += LANES)
    for (int j = 0; j < width; j += LANES)
      {
        const float *square = from + i * from_stride + j;
        float *target = to + j * to_stride + i;

        if (i + LANES <= height && j + LANES <= width)
          transpose_block (square, from_stride, LANES, LANES, target, to_stride);
        else
          transpose_block (square, from_stride, height - i, width - j, target, to_stride);
      }
}
