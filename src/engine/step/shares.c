/* Which parameters each share updates, and the update of a share's units. */

#include "engine/step/step-private.h"

#define PIECE_SIZE 131072 /* parameters */
#define PIECE_UNITS 24    /* a multiple of every tile's height */

/* A layer's gradient is computed and applied in pieces that fit the L2 cache. Each piece reads all
 * the layer's inputs again, so they are no smaller than that. */
int
ts_shares_count_piece_units (const TsNetwork *network, int layer)
{
  int size = PIECE_UNITS * (network->sizes[layer] + 1);

  return MAX (PIECE_SIZE / size, 1) * PIECE_UNITS;
}

TsParameterRange
ts_shares_get_range (const TsTrainStep *step, int share, int layer)
{
  const TsNetwork *network = step->network;
  const gsize *offsets = network->offsets + layer;
  const TsPart part = ts_shares_get_part (step, share);
  const gsize first = CLAMP (part.first, offsets[0], offsets[1]);
  const gsize end = CLAMP (part.first + part.n, offsets[0], offsets[1]);
  const int width = network->sizes[layer] + 1;

  if (!step->by_units)
    return (TsParameterRange){ first, (int) (end - first), (int) (first - offsets[0]) % width,
                               width };
  if (ts_shares_is_narrow_output (step, layer))
    return ts_range_of_units (network,
                              share == 0 ? ts_units_all (network, layer) : (TsUnits){ layer });
  return ts_range_of_units (network, ts_shares_get_units (step, share, layer));
}

double
ts_shares_update_layer (const TsTrainStep *step, int share, int layer, const TsPass *pass,
                        const TsBatchChunk *chunk, const TsUpdate *update)
{
  TsUnits units = ts_shares_get_units (step, share, layer);
  float *piece = ts_shares_get_sums (step, share);
  int most = ts_shares_count_piece_units (step->network, layer);
  double penalty = 0;

  for (int end = units.first + units.n; units.first < end; units.first += most)
    {
      units.n = MIN (most, end - units.first);
      ts_shares_sum_gradient (step, pass, chunk, units, piece);
      penalty += ts_shares_update_units (step, units, update, piece);
    }
  return penalty;
}
