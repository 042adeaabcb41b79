/* A matrix product that skips the zeros of one factor, since ReLU makes half of the values 0. A
 * block of the dense factor, the panel, stays in the L1 cache, and each row of the sparse factor
 * reads just the panel's rows that it needs. */

#pragma once

#include "engine/kernels/kernels.h"
#include "engine/kernels/transpose.h"

#define PANEL_VECTORS MIN (12, TS_WIDEST_PANEL / LANES)
#define PANEL_WIDTH (PANEL_VECTORS * LANES)
#define PANEL_DEPTH MIN (64, TS_PANEL_FLOATS / PANEL_WIDTH)

/* The share of nonzero values up to which skipping pays. For a that is a half, with leeway for a
 * rough sample. For b all three matrices are transposed, which costs more the thinner they are. */
#define MOST_DENSITY_OF_A 0.55F
#define MOST_DENSITY_OF_B(thinness) MAX (0.45F, 0.65F - 8 * (thinness))
#define SAMPLED_ROWS 32

/* c[i][j] = Σ over k of a[i][k] × b[k][j], where a is the sparse one and its rows are padded to
 * whole vectors. For b and for c, the stride or the step is 1. */
typedef struct
{
  int height, width, depth;
  const float *a;
  gsize a_stride;
  const float *b;
  gsize b_stride, b_step; /* for k and for j */
  float *c;
  gsize c_stride, c_step; /* for i and for j */
  gboolean adds;          /* only with a step of 1 */
} SparseProduct;

/* Some columns of the result, and a panel's worth of the terms of their sums. */
typedef struct
{
  int left, width;
  int first_term, n_terms;
  float *panel, *sums; /* rows of PANEL_WIDTH */
} Strip;

/* The share of values that are not 0, judged from one vector in each of some rows. */
static float
estimate_density (const float *matrix, gsize stride, int height, int width)
{
  Mask counts = { 0 };

  for (int i = 0, j = 0; i < SAMPLED_ROWS; i++)
    {
      counts -= load (matrix + i * height / SAMPLED_ROWS * stride + j) != 0;
      j = j + 2 * LANES <= width ? j + LANES : 0;
    }
  return add_lanes (__builtin_convertvector(counts, Vector)) / (SAMPLED_ROWS * LANES);
}

INLINE gboolean
is_worth_skipping (const TsProduct *p, TsFactor factor)
{
  const float thinness = ts_get_thinness (p->height, p->width, p->depth);

  if ((factor == TS_FACTOR_A ? p->width : p->height) < PANEL_WIDTH / 2
      || thinness > TS_THINNEST_SPARSE)
    return FALSE;
  return factor == TS_FACTOR_A
             ? estimate_density (p->a, p->a_stride, p->height, p->depth) <= MOST_DENSITY_OF_A
             : estimate_density (p->b, p->b_stride, p->depth, p->width)
                   <= MOST_DENSITY_OF_B (thinness);
}

INLINE void
copy_rows (const float *from, gsize from_stride, int n_rows, int width, float *to, gsize to_stride,
           gboolean adds)
{
  const int whole = width & -LANES;

  for (; n_rows > 0; n_rows--, from += from_stride, to += to_stride)
    {
#pragma GCC unroll 16
      for (int j = 0; j < PANEL_WIDTH; j += LANES)
        if (j < whole)
          store (to + j, adds ? load (to + j) + load (from + j) : load (from + j));
      for (int j = whole; j < width; j++)
        to[j] = adds ? to[j] + from[j] : from[j];
    }
}

static void
fill_panel (const SparseProduct *p, const Strip *strip)
{
  const float *b = p->b + strip->first_term * p->b_stride + strip->left * p->b_step;

  if (p->b_step == 1)
    copy_rows (b, p->b_stride, strip->n_terms, strip->width, strip->panel, PANEL_WIDTH, FALSE);
  else
    transpose (b, p->b_step, strip->width, strip->n_terms, strip->panel, PANEL_WIDTH);
}

static void
deliver_strip (const SparseProduct *p, const Strip *strip)
{
  float *c = p->c + strip->left * p->c_step;

  if (p->c_step == 1)
    copy_rows (strip->sums, PANEL_WIDTH, p->height, strip->width, c, p->c_stride, p->adds);
  else
    transpose (strip->sums, PANEL_WIDTH, p->height, strip->width, c, p->c_step);
}

/* A bit for each of @n values, set if it is not 0. */
INLINE guint64
find_nonzeros (const float *values, int n)
{
  guint64 bits = 0;

#pragma GCC unroll 16
  for (int k = 0; k < PANEL_DEPTH; k += LANES)
    if (k < n)
      bits |= (guint64) to_bits (load (values + k) != 0) << k;
  return bits & (G_MAXUINT64 >> (64 - n));
}

INLINE void
add_row_terms (const Strip *strip, const float *a, guint64 terms, const int vectors)
{
  Vector sums[PANEL_VECTORS];

#pragma GCC unroll 16
  for (int j = 0; j < vectors; j++)
    sums[j] = strip->first_term > 0 ? load (strip->sums + j * LANES) : splat (0);
  for (; terms != 0; terms &= terms - 1)
    {
      const gsize k = __builtin_ctzll (terms);
      const float *b = strip->panel + k * PANEL_WIDTH;

#pragma GCC unroll 16
      for (int j = 0; j < vectors; j++)
        sums[j] = multiply_add (splat (a[k]), load (b + j * LANES), sums[j]);
    }
#pragma GCC unroll 16
  for (int j = 0; j < vectors; j++)
    store (strip->sums + j * LANES, sums[j]);
}

/* Each row's terms are found a row early, so that the arithmetic never waits for them. */
INLINE void
add_panel (const SparseProduct *p, Strip strip, const int vectors)
{
  const gsize stride = p->a_stride;
  const float *a = p->a + strip.first_term;
  guint64 next = find_nonzeros (a, strip.n_terms);

  for (int n_rows = p->height; n_rows > 0; n_rows--, a += stride, strip.sums += PANEL_WIDTH)
    {
      const guint64 terms = next;

      if (n_rows > 1)
        next = find_nonzeros (a + stride, strip.n_terms);
      add_row_terms (&strip, a, terms, vectors);
    }
}

static void
multiply_in_strips (const SparseProduct *p, float *scratch)
{
  Strip strip = { .panel = scratch, .sums = scratch + TS_PANEL_FLOATS };

  for (; strip.left < p->width; strip.left += strip.width)
    {
      /* The strips are made equally wide, since a narrow one has too few independent sums to keep
       * the processor busy. */
      const int remaining = (p->width - strip.left + LANES - 1) / LANES;
      const int n_strips = (remaining + PANEL_VECTORS - 1) / PANEL_VECTORS;
      const int needed = (remaining + n_strips - 1) / n_strips;

      strip.width = MIN (needed * LANES, p->width - strip.left);
      for (strip.first_term = 0; strip.first_term < p->depth; strip.first_term += PANEL_DEPTH)
        {
          strip.n_terms = MIN (PANEL_DEPTH, p->depth - strip.first_term);
          fill_panel (p, &strip);
#pragma GCC unroll 16
          for (int vectors = 1; vectors <= PANEL_VECTORS; vectors++)
            if (needed == vectors)
              add_panel (p, strip, vectors);
        }
      deliver_strip (p, &strip);
    }
}

/* With b sparse, it is cᵀ = bᵀ · aᵀ. */
static void
multiply_sparsely (const TsProduct *p, TsFactor factor, float *scratch)
{
  const gsize stride = ts_pass_choose_stride (p->depth);

  if (factor == TS_FACTOR_A)
    {
      multiply_in_strips (&(SparseProduct){ p->height, p->width, p->depth, p->a, p->a_stride, p->b,
                                            p->b_stride, 1, p->c, p->c_stride, 1, p->adds },
                          scratch);
      return;
    }
  transpose (p->b, p->b_stride, p->depth, p->width, scratch, stride);
  multiply_in_strips (&(SparseProduct){ p->width, p->height, p->depth, scratch, stride, p->a,
                                        p->a_step, p->a_stride, p->c, 1, p->c_stride },
                      scratch + p->width * stride);
}
