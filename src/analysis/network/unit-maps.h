/* What units answer across a plane of the inputs. */

#pragma once

#include "analysis/network/folding.h"
#include "analysis/network/weight-picture.h"
#include "analysis/plane/plane.h"

typedef struct
{
  int side;                         /* of each square map, in cells */
  float *tiers[TS_MAX_LAYERS + 1];  /* map after map, the top row first */
  const TsWeightPictures *pictures; /* borrowed; each tier's first units there have maps */
} TsUnitMaps;

/* Large networks get coarser maps, so that they take about as long. A folded column gets the map
 * of its first input. */
TsUnitMaps *ts_unit_maps_new (const TsFolding *folding, const TsPlane *plane,
                              const TsWeightPictures *pictures);
void ts_unit_maps_free (TsUnitMaps *maps);

/* NULL if @maps is, or @unit has no map. */
const float *ts_unit_maps_get (const TsUnitMaps *maps, TsUnit unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsUnitMaps, ts_unit_maps_free)
