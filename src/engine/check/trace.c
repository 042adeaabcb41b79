#include "engine/check/trace.h"

#include "engine/kernels/kernels.h"

static float *
read_row (const TsPass *pass, const float *by_unit, int layer)
{
  int n_units = pass->network->sizes[layer + 1];
  float *row = g_new (float, n_units);

  ts_kernels_get ()->read (pass, by_unit, n_units, 1, row);
  return row;
}

static void
read_gradient (const TsPass *pass, int layer, gboolean biases, float *gradient)
{
  const TsNetwork *network = pass->network;
  TsUnits units = ts_units_all (network, layer);

  ts_kernels_get ()->sum_gradient (pass, units, 1, FALSE, gradient + network->offsets[layer]);
  for (int unit = 0; unit < units.n && !biases; unit++)
    gradient[ts_network_index (network, layer, unit, 0)] = 0;
}

TsTrace *
ts_trace_new (const TsNetwork *network, const float *weights, const TsObjective *objective,
              const float *x, const float *y)
{
  TsTrace *trace = g_new0 (TsTrace, 1);
  TsBatchChunk chunk = { weights, &(TsRows){ 1, x, y }, .n = 1, .loss = objective->loss };
  g_auto (TsPass) pass = { 0 };
  guint64 mode = ts_denormals_flush ();

  ts_pass_init_or_abort (&pass, network, 1, TRUE);

  /* Learning overwrites z, so that is read from a pass that only goes forward. */
  ts_kernels_get ()->run (&pass, &chunk);
  for (int l = 0; l < network->n_layers; l++)
    trace->z[l] = read_row (&pass, pass.z[l], l);

  chunk.learns = TRUE;
  trace->loss = ts_kernels_get ()->run (&pass, &chunk);
  trace->gradient = g_new (float, network->n_parameters);
  for (int l = 0; l < network->n_layers; l++)
    {
      trace->a[l] = read_row (&pass, pass.a[l + 1], l);
      trace->delta[l] = read_row (&pass, pass.delta[l], l);
      read_gradient (&pass, l, objective->biases, trace->gradient);
    }
  ts_denormals_restore (mode);
  return trace;
}

void
ts_trace_free (TsTrace *trace)
{
  if (trace == NULL)
    return;
  for (int l = 0; l < TS_MAX_LAYERS; l++)
    {
      g_free (trace->z[l]);
      g_free (trace->a[l]);
      g_free (trace->delta[l]);
    }
  g_free (trace->gradient);
  g_free (trace);
}
