/* With the other inputs at their usual values, a rare class may appear nowhere on a plane. */

#pragma once

#include "analysis/boundary/boundary.h"

/* If @boundary is nearly all one colour although @model predicts other classes for some of its
 * points, returns a plane through one of those on which there is more to see. Else NULL. */
TsPlane *ts_slice_find_better (const TsBoundary *boundary, const TsModel *model, TsJob *job);
