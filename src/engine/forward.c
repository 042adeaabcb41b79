#include "engine/forward.h"

#include "engine/kernels/kernels.h"

#define CHUNK_ROWS 64

static void
read_layers (const TsKernels *kernels, const TsPass *pass, const TsBatchChunk *chunk,
             float *const *activations)
{
  for (int l = 0; l < pass->network->n_layers; l++)
    {
      int n_units = pass->network->sizes[l + 1];

      if (activations[l] != NULL)
        kernels->read (pass, pass->a[l + 1], n_units, chunk->n,
                       activations[l] + chunk->first * n_units);
    }
}

/* Returns the sum of the rows' losses. */
static double
run_rows (const TsNetwork *network, TsBatchChunk chunk, float *const *activations)
{
  const TsKernels *kernels = ts_kernels_get ();
  gsize n_rows = chunk.rows->n;
  g_auto (TsPass) pass = { 0 };
  double sum = 0;
  guint64 mode = ts_denormals_flush ();

  ts_pass_init_or_abort (&pass, network, (int) MIN (n_rows, CHUNK_ROWS), FALSE);
  for (; chunk.first < n_rows; chunk.first += chunk.n)
    {
      chunk.n = (int) MIN (n_rows - chunk.first, CHUNK_ROWS);
      sum += kernels->run (&pass, &chunk);
      read_layers (kernels, &pass, &chunk, activations);
    }
  ts_denormals_restore (mode);
  return sum;
}

static double
run_to_outputs (const TsNetwork *network, TsBatchChunk chunk, float *outputs)
{
  float *activations[TS_MAX_LAYERS] = { NULL };

  activations[network->n_layers - 1] = outputs;
  return run_rows (network, chunk, activations);
}

void
ts_forward (const TsNetwork *network, const float *weights, const float *x, gsize n_rows,
            float *outputs)
{
  run_to_outputs (network, (TsBatchChunk){ weights, &(TsRows){ n_rows, x } }, outputs);
}

void
ts_forward_layers (const TsNetwork *network, const float *weights, const float *x, gsize n_rows,
                   float *const *activations)
{
  run_rows (network, (TsBatchChunk){ weights, &(TsRows){ n_rows, x } }, activations);
}

void
ts_forward_from_sums (const TsNetwork *network, const float *weights, const float *sums,
                      gsize n_rows, float *outputs)
{
  run_to_outputs (network, (TsBatchChunk){ weights, &(TsRows){ n_rows, sums }, .from_sums = TRUE },
                  outputs);
}

double
ts_forward_loss (const TsNetwork *network, const float *weights, TsLoss loss, const TsRows *rows,
                 float *outputs)
{
  return run_to_outputs (network, (TsBatchChunk){ weights, rows, .loss = loss }, outputs)
         / MAX (rows->n, 1);
}

double
ts_forward_loss_from_sums (const TsNetwork *network, const float *weights, TsLoss loss,
                           const TsRows *rows, float *outputs)
{
  TsBatchChunk chunk = { weights, rows, .loss = loss, .from_sums = TRUE };

  return run_to_outputs (network, chunk, outputs) / MAX (rows->n, 1);
}
