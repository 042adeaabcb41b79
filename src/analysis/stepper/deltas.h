/* The error terms of a layer: Ng's δ, or Zhou's g and e, which have the other sign. */

#pragma once

#include "analysis/stepper/walk.h"

void ts_walk_write_deltas (const TsWalk *walk, int tier);
