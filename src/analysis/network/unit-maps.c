#include "analysis/network/unit-maps.h"

#include "engine/forward.h"

#include <math.h>

#define MIN_SIDE 8
#define MAX_SIDE 56
#define MULTIPLICATIONS 1.5e8
#define CHUNK_CELLS 256

static int
choose_side (const TsNetwork *network)
{
  int side = (int) sqrt (MULTIPLICATIONS / (double) network->n_parameters);

  for (int tier = 0; tier <= network->n_layers; tier++)
    if (network->sizes[tier] > TS_MAX_MAPS / 2 || tier > 8)
      side = MIN (side, MAX_SIDE / 2);
  return CLAMP (side, MIN_SIDE, MAX_SIDE);
}

/* From a row of @n_units values for each cell, to a map for each unit. */
static void
scatter (TsUnitMaps *maps, int tier, int n_units, const float *values, int first, int n_cells)
{
  const TsTierOrder *order = &maps->pictures->orders[tier];

  if (maps->tiers[tier] == NULL)
    maps->tiers[tier] = g_new (float, MIN (n_units, TS_MAX_MAPS) * maps->side * maps->side);

  for (int place = 0; place < MIN (order->n_units, TS_MAX_MAPS); place++)
    {
      float *map = maps->tiers[tier] + place * maps->side * maps->side + first;

      for (int cell = 0; cell < n_cells; cell++)
        map[cell] = values[(gsize) cell * n_units + order->first[place]];
    }
}

static void
fill_inputs (TsUnitMaps *maps, const TsFolding *folding, const float *x)
{
  int n_cells = maps->side * maps->side;
  int n_nodes = MIN (folding->shown->network.sizes[0], TS_MAX_MAPS);
  gsize width = folding->model->network.sizes[0];

  maps->tiers[0] = g_new (float, n_nodes *n_cells);
  for (int node = 0; node < n_nodes; node++)
    for (int cell = 0; cell < n_cells; cell++)
      maps->tiers[0][node * n_cells + cell] = x[cell * width + folding->first_features[node]];
}

static void
fill_layers (TsUnitMaps *maps, const TsModel *model, const float *x)
{
  const TsNetwork *network = &model->network;
  int n_cells = maps->side * maps->side;
  float *activations[TS_MAX_LAYERS];

  for (int layer = 0; layer < network->n_layers; layer++)
    activations[layer] = g_new (float, CHUNK_CELLS * network->sizes[layer + 1]);

  for (int first = 0; first < n_cells; first += CHUNK_CELLS)
    {
      int n = MIN (CHUNK_CELLS, n_cells - first);

      ts_forward_layers (network, model->weights, x + (gsize) first * network->sizes[0], n,
                         activations);
      for (int layer = 0; layer < network->n_layers; layer++)
        scatter (maps, layer + 1, network->sizes[layer + 1], activations[layer], first, n);
    }

  for (int layer = 0; layer < network->n_layers; layer++)
    g_free (activations[layer]);
}

TsUnitMaps *
ts_unit_maps_new (const TsFolding *folding, const TsPlane *plane, const TsWeightPictures *pictures)
{
  const TsModel *model = folding->model;
  const TsNetwork *network = &model->network;
  TsUnitMaps *maps = g_new0 (TsUnitMaps, 1);
  int side = choose_side (network);
  int n_cells = side * side;
  g_autofree float *x = g_malloc_n (n_cells, network->sizes[0] * sizeof (float));

  maps->side = side;
  maps->pictures = pictures;

  ts_plane_encode_grid (plane, side, side, x);
  fill_inputs (maps, folding, x);
  fill_layers (maps, model, x);
  return maps;
}

void
ts_unit_maps_free (TsUnitMaps *maps)
{
  for (int tier = 0; tier <= TS_MAX_LAYERS; tier++)
    g_free (maps->tiers[tier]);
  g_free (maps);
}

const float *
ts_unit_maps_get (const TsUnitMaps *maps, TsUnit unit)
{
  const TsTierOrder *order = maps != NULL ? &maps->pictures->orders[unit.tier] : NULL;

  for (int place = 0; order != NULL && place < MIN (order->n_units, TS_MAX_MAPS); place++)
    if (order->first[place] == unit.index)
      return maps->tiers[unit.tier] + place * maps->side * maps->side;
  return NULL;
}
