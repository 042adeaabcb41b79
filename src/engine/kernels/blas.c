#include "engine/kernels/blas.h"

#include "base/memory.h"
#include "engine/kernels/openblas.h"

#include <string.h>

/* With AVX-512, OpenBLAS multiplies matrices where they lie if the product has no more than a
 * million terms, and copies them first if it has. For a batch, that copying takes a sixth of the
 * time, so larger products are handed over in blocks. */
#define DIRECT_TERMS 1000000
#define BLOCK_WIDTH 64
#define BLOCK_DEPTH 1024
#define STRIDED_BLOCK_DEPTH 256
#define BLOCK_HEIGHT_GRAIN 6

/* Below this size the cost of a call, and above this thinness that of copying, adds about half to
 * the time of the arithmetic. */
#define TINY_FOR_DIRECT 64 /* weights */
#define THIN_FOR_COPYING 0.06F

typedef enum
{
  KERNELS_UNFIT = 1,
  KERNELS_COPYING,
  KERNELS_DIRECT,
} Kernels;

/* The engine's own kernel is the faster where threads would have to take turns, or where OpenBLAS
 * does not know the processor and falls back to SSE. */
static Kernels
identify_kernels (void)
{
  const char *const direct[] = { "SkylakeX", "Cooperlake", "SapphireRapids", NULL };

  if (ts_memory_is_capped () || ts_openblas_get ()->takes_turns)
    return KERNELS_UNFIT;

#ifdef __x86_64__
  const char *const outdated[] = { "Katmai", "Prescott", "Core2", "Nehalem", "Barcelona", NULL };

  if (__builtin_cpu_supports ("avx2") && g_strv_contains (outdated, ts_blas_get_name ()))
    return KERNELS_UNFIT;
#endif
  return g_strv_contains (direct, ts_blas_get_name ()) ? KERNELS_DIRECT : KERNELS_COPYING;
}

static Kernels
get_kernels (void)
{
  static gsize kernels;

  if (g_once_init_enter (&kernels))
    g_once_init_leave (&kernels, identify_kernels ());
  return (Kernels) kernels;
}

const char *
ts_blas_get_name (void)
{
  return ts_openblas_get ()->kernels;
}

gboolean
ts_blas_suits_layer (int n_inputs, int n_units)
{
  if (get_kernels () == KERNELS_DIRECT)
    return n_inputs * n_units > TINY_FOR_DIRECT;
  return get_kernels () == KERNELS_COPYING
         && ts_get_thinness (n_inputs, n_units, G_MAXINT) < THIN_FOR_COPYING;
}

gboolean
ts_blas_suits_product (const TsProduct *p)
{
  return get_kernels () == KERNELS_DIRECT
         || ts_get_thinness (p->height, p->width, p->depth) < THIN_FOR_COPYING;
}

gboolean
ts_blas_treats_columns_alike (void)
{
  return get_kernels () == KERNELS_DIRECT;
}

typedef struct
{
  int first, n;
} Range;

static void
multiply_block (const TsProduct *p, Range i, Range j, Range k, gboolean adds)
{
  gboolean transposed = p->a_step != 1;

  TS_BLAS_MATRIX (sgemm, CblasRowMajor, transposed ? CblasTrans : CblasNoTrans, CblasNoTrans, i.n,
                  j.n, k.n, 1, p->a + i.first * p->a_stride + k.first * p->a_step,
                  (int) (transposed ? p->a_step : p->a_stride),
                  p->b + k.first * p->b_stride + j.first, (int) p->b_stride, adds ? 1 : 0,
                  p->c + i.first * p->c_stride + j.first, (int) p->c_stride);
}

static inline Range
get_range (int first, int most, int total)
{
  return (Range){ first, MIN (most, total - first) };
}

/* The blocks' depth is the same for any width, so a row's sums are added in the same order however
 * many rows go with it. */
static void
multiply_in_blocks (const TsProduct *p)
{
  int depth = MIN (p->depth, p->a_step == 1 ? BLOCK_DEPTH : STRIDED_BLOCK_DEPTH);
  int height = DIRECT_TERMS / BLOCK_WIDTH / BLOCK_HEIGHT_GRAIN / depth * BLOCK_HEIGHT_GRAIN;

  for (int k = 0; k < p->depth; k += depth)
    for (int j = 0; j < p->width; j += BLOCK_WIDTH)
      for (int i = 0; i < p->height; i += height)
        multiply_block (p, get_range (i, height, p->height), get_range (j, BLOCK_WIDTH, p->width),
                        get_range (k, depth, p->depth), p->adds || k > 0);
}

void
ts_blas_multiply (const TsProduct *p)
{
  const Range i = { 0, p->height }, j = { 0, p->width }, k = { 0, p->depth };

  if (get_kernels () != KERNELS_DIRECT)
    {
      /* Left to clear the result itself, OpenBLAS takes up to a tenth longer. */
      for (int row = 0; row < p->height && !p->adds; row++)
        memset (p->c + row * p->c_stride, 0, p->width * sizeof (float));
      multiply_block (p, i, j, k, TRUE);
    }
  else if (p->depth <= BLOCK_DEPTH && (gint64) p->height * p->width * p->depth <= DIRECT_TERMS)
    multiply_block (p, i, j, k, p->adds);
  else
    multiply_in_blocks (p);
}
