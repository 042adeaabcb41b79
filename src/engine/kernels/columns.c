#include "engine/kernels/columns.h"

/* With more inputs than this, the kernels of single-row.h are faster. */
#define MOST_INPUTS 24

gboolean
ts_columns_suit (const TsNetwork *network, int n_lanes)
{
  for (int l = 0; l < network->n_layers; l++)
    if (network->sizes[l + 1] > n_lanes || network->activations[l] == TS_ACTIVATION_SOFTMAX)
      return FALSE;
  return network->sizes[0] <= MOST_INPUTS;
}

TsColumns *
ts_columns_new (const TsNetwork *network)
{
  TsColumns *columns = g_new0 (TsColumns, 1);

  columns->network = network;
  columns->places = g_new (int, network->n_parameters);
  for (int l = 0; l < network->n_layers; l++)
    {
      columns->offsets[l + 1] = columns->offsets[l] + (gsize) (network->sizes[l] + 1) * TS_LINE;
      for (int unit = 0; unit < network->sizes[l + 1]; unit++)
        for (int column = 0; column <= network->sizes[l]; column++)
          columns->places[ts_network_index (network, l, unit, column)] =
              (int) columns->offsets[l] + column * TS_LINE + unit;
    }
  for (int i = 0; i < TS_N_ARRAYS; i++)
    columns->arrays[i] =
        g_aligned_alloc0 (columns->offsets[network->n_layers], sizeof (float), TS_CACHE_LINE);
  return columns;
}

void
ts_columns_free (TsColumns *columns)
{
  for (int i = 0; i < TS_N_ARRAYS; i++)
    g_aligned_free (columns->arrays[i]);
  g_free (columns->places);
  g_free (columns);
}

void
ts_columns_read (TsColumns *columns, int array, const float *flat)
{
  const TsNetwork *network = columns->network;

  /* The lanes past the last unit must be 0, which a run that diverged may have spoilt. */
  memset (columns->arrays[array], 0, columns->offsets[network->n_layers] * sizeof (float));
  for (gsize i = 0; i < network->n_parameters; i++)
    columns->arrays[array][columns->places[i]] = flat[i];
}

void
ts_columns_write (const TsColumns *columns, int array, float *flat)
{
  for (gsize i = 0; i < columns->network->n_parameters; i++)
    flat[i] = columns->arrays[array][columns->places[i]];
}
