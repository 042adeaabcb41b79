/* Matrix products through CBLAS. Private to the engine. */

#pragma once

#include <glib.h>

/* c[i][j] = Σ over k of a[i][k] × b[k][j]. The rows of b are padded to whole vectors. */
typedef struct
{
  int height, width, depth;
  const float *a;
  gsize a_stride, a_step; /* for i and for k; one of them is 1 */
  const float *b;
  gsize b_stride;
  float *c;
  gsize c_stride;
  gboolean adds; /* to what c holds */
} TsProduct;

void ts_blas_multiply (const TsProduct *product);

/* The number of elements in a product's three matrices, divided by its number of multiplications.
 * The thinner a product, the more it costs to copy them, compared with the arithmetic. */
static inline float
ts_get_thinness (int height, int width, int depth)
{
  return 1.F / height + 1.F / width + 1.F / depth;
}

/* BLAS is used only if both hold. Otherwise the engine's own kernel is some 1.4 times as fast or
 * more, as tests/benchmarks/products.c shows. */
gboolean ts_blas_suits_layer (int n_inputs, int n_units);
gboolean ts_blas_suits_product (const TsProduct *product);

/* Whether a column of the result is the same to the bit wherever it stands, in a product that is
 * whole cache lines wide. Predictions rely on that, and CBLAS does not promise it. */
gboolean ts_blas_treats_columns_alike (void);

/* The name of the kernels that OpenBLAS chose for this processor. */
const char *ts_blas_get_name (void);
