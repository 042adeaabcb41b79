/* A layer's gradients, its new weights, and the gradient check. */

#pragma once

#include "analysis/stepper/walk.h"

void ts_walk_write_update (const TsWalk *walk, int tier);
