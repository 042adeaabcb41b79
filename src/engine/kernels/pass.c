#include "engine/kernels/pass.h"

#include "base/memory.h"
#include "engine/kernels/blas.h"

#include <stdlib.h>

#define SMALL_NETWORK 32768 /* parameters */
#define MOST_WORK 4e8       /* rows × parameters: some twenty milliseconds */

float *
ts_floats_try_new (gsize n)
{
  return ts_memory_try_aligned ((n + TS_GUARD) * sizeof (float), TS_CACHE_LINE);
}

/* Rows that lie a power of two apart would compete for the same few sets of the cache. */
gsize
ts_pass_choose_stride (int n)
{
  gsize stride = ts_round_to_line (n);

  return stride % 128 == 0 ? stride + TS_LINE : stride;
}

/* Room for the three buffers of sparse-product.h: the sparse factor transposed, a panel of the
 * dense one, and a strip of the result. */
gsize
ts_pass_count_scratch (int n_inputs, int n_units, int n_rows)
{
  return n_rows * ts_pass_choose_stride (MAX (n_inputs + 1, n_units)) + TS_PANEL_FLOATS
         + (gsize) MAX (n_units, n_rows) * TS_WIDEST_PANEL;
}

static float *
take (const TsPass *pass, gsize *used, gsize n)
{
  *used += n;
  return pass->memory != NULL ? pass->memory + *used - n : NULL;
}

/* A layer's inputs are preceded by a unit whose values are all 1, for the biases to multiply. */
static float *
take_inputs (const TsPass *pass, gsize *used, int n_units)
{
  float *ones = take (pass, used, pass->stride);

  for (gsize i = 0; i < pass->stride && ones != NULL; i++)
    ones[i] = 1;
  return take (pass, used, pass->stride * n_units);
}

/* Returns the floats needed, and shares out pass->memory if it is there. */
static gsize
lay_out (TsPass *pass)
{
  const int *sizes = pass->network->sizes;
  gsize used = 0, scratch = 0;

  pass->row_weights = take (pass, &used, pass->stride);
  pass->y = take (pass, &used, pass->stride * ts_network_count_outputs (pass->network));
  pass->a[0] = take_inputs (pass, &used, sizes[0]);
  for (int l = 0; l < pass->network->n_layers; l++)
    {
      /* The extra floats are for single-row.h, whose values begin at index 1. */
      pass->z[l] = take (pass, &used, pass->stride * sizes[l + 1] + TS_LINE);
      pass->a[l + 1] = take_inputs (pass, &used, sizes[l + 1]);
      if (!pass->learns)
        continue;
      pass->delta[l] = take (pass, &used, pass->stride * sizes[l + 1]);
      pass->row_strides[l] = ts_pass_choose_stride (sizes[l]);
      pass->by_row[l] = take (pass, &used, pass->row_strides[l] * pass->capacity);
      pass->may_skip_zeros[l] =
          ts_get_thinness (sizes[l], sizes[l + 1], pass->capacity) <= TS_THINNEST_SPARSE;
      if (pass->may_skip_zeros[l])
        scratch = MAX (scratch, ts_pass_count_scratch (sizes[l], sizes[l + 1], pass->capacity));
    }
  pass->scratch = take (pass, &used, scratch);
  return used;
}

gboolean
ts_pass_init (TsPass *pass, const TsNetwork *network, int capacity, gboolean learns)
{
  *pass = (TsPass){
    .network = network,
    .capacity = (int) ts_round_to_line (capacity),
    .stride = ts_pass_choose_stride (capacity),
    .learns = learns,
  };
  for (int l = 0; l < network->n_layers; l++)
    pass->uses_blas[l] = ts_blas_suits_layer (network->sizes[l], network->sizes[l + 1])
                         && (learns || ts_blas_treats_columns_alike ());
  pass->memory = ts_floats_try_new (lay_out (pass));
  lay_out (pass);
  return pass->memory != NULL;
}

void
ts_pass_init_or_abort (TsPass *pass, const TsNetwork *network, int capacity, gboolean learns)
{
  if (!ts_pass_init (pass, network, capacity, learns))
    g_error ("Failed to allocate a pass of %d rows", capacity);
}

void
ts_pass_clear (TsPass *pass)
{
  g_clear_pointer (&pass->memory, free);
}

int
ts_pass_choose_capacity (const TsNetwork *network)
{
  /* Few rows keep a small network's values in the L1 cache; many rows spread the cost of fetching a
   * large one's weights. */
  if (network->n_parameters <= SMALL_NETWORK)
    return 64;
  return (int) ts_round_to_line (CLAMP (MOST_WORK / network->n_parameters, 1, 256));
}
