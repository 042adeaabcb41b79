/* Weight matrices as small pictures.
 *
 * A hidden layer's units come in no meaningful order, so its matrix looks like noise. Here they
 * are sorted by the output that they push up, which brings out what was learned as blocks.
 * Units that a wide layer does not use, as after an L1 penalty, would leave it nearly blank, so
 * they are left out. */

#pragma once

#include "analysis/network/unit.h"

/* Layers up to this size are drawn unit by unit, and keep their order. */
#define TS_MAX_NARROW_UNITS 16

/* No more units of a tier than this are drawn one by one. */
#define TS_MAX_MAPS 64

typedef struct
{
  int n_units;            /* that are shown; the others come after them */
  int n_cells;            /* fewer than the units where neighbours share a cell */
  int *units;             /* in the order shown */
  int *ranks;             /* each unit's place in that order */
  int first[TS_MAX_MAPS]; /* of those shown, by their own numbers */
} TsTierOrder;

typedef struct
{
  float *cells; /* mean weights: a row for each cell of the layer's own tier */
  double scale; /* the size that gets the full colour */
} TsWeightPicture;

typedef struct
{
  TsTierOrder orders[TS_MAX_LAYERS + 1];
  TsWeightPicture layers[TS_MAX_LAYERS];
  int *heaviest_inputs; /* all the inputs, by the falling size of their weights */
} TsWeightPictures;

TsWeightPictures *ts_weight_pictures_new (const TsNetwork *network, const float *weights);
void ts_weight_pictures_free (TsWeightPictures *pictures);

/* A size that few of @values exceed; never 0. */
double ts_weights_measure_scale (const float *values, gsize n);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsWeightPictures, ts_weight_pictures_free)
