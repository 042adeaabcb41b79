/* Which parameters each share updates, and the update of a share's units. */

#include "engine/step/step-private.h"

#define PIECE_SIZE 131072 /* parameters */
#define PIECE_UNITS 24    /* a multiple of every tile's height */

/* Each piece's product reads all the layer's inputs again, so the pieces are as large as the second
 * cache allows. */
int
ts_shares_count_piece_units (const TsNetwork *network, int layer)
{
  int size = PIECE_UNITS * (network->sizes[layer] + 1);

  return MAX (PIECE_SIZE / size, 1) * PIECE_UNITS;
}

TsStretch
ts_shares_get_stretch (const TsSweep *sweep, int share, int layer)
{
  const TsNetwork *network = sweep->network;
  const gsize *offsets = network->offsets + layer;
  const TsPart part = ts_shares_get_part (sweep, share);
  const gsize first = CLAMP (part.first, offsets[0], offsets[1]);
  const gsize end = CLAMP (part.first + part.n, offsets[0], offsets[1]);
  const int width = network->sizes[layer] + 1;

  if (!sweep->by_units)
    return (TsStretch){ first, (int) (end - first), (int) (first - offsets[0]) % width, width };
  if (ts_shares_is_narrow_output (sweep, layer))
    return ts_stretch_of_units (network,
                                share == 0 ? ts_units_all (network, layer) : (TsUnits){ layer });
  return ts_stretch_of_units (network, ts_shares_get_units (sweep, share, layer));
}

double
ts_shares_update_layer (const TsSweep *sweep, int share, int layer, const TsPass *pass,
                       const TsChunk *chunk, const TsUpdate *update)
{
  TsUnits units = ts_shares_get_units (sweep, share, layer);
  float *piece = ts_shares_get_sums (sweep, share);
  int most = ts_shares_count_piece_units (sweep->network, layer);
  double penalty = 0;

  for (int end = units.first + units.n; units.first < end; units.first += most)
    {
      units.n = MIN (most, end - units.first);
      ts_shares_sum_gradient (sweep, pass, chunk, units, piece);
      penalty += ts_shares_update_units (sweep, units, update, piece);
    }
  return penalty;
}
