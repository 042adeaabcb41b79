/* A button whose popover picks two weights for the axes of the cost surface.
 *
 * Signals:
 *   changed   the user has picked something else */

#pragma once

#include "engine/network.h"

#include <adwaita.h>

#define TS_TYPE_WEIGHT_CHOOSER (ts_weight_chooser_get_type ())
G_DECLARE_FINAL_TYPE (TsWeightChooser, ts_weight_chooser, TS, WEIGHT_CHOOSER, AdwBin)

/* Fits the choice to @network, and puts two different places in its flat vector in @weights.
 * Returns whether they are wanted, and not the paths' principal directions. */
gboolean ts_weight_chooser_get (TsWeightChooser *self, const TsNetwork *network, gsize weights[2]);
