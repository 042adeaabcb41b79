/* The steps on the way forward: the row, each layer and the loss. */

#pragma once

#include "analysis/stepper/walk.h"

void ts_walk_write_inputs (const TsWalk *walk);
void ts_walk_write_forward (const TsWalk *walk, int tier);
void ts_walk_write_loss (const TsWalk *walk);
