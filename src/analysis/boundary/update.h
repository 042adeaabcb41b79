/* What a single update did. The snapshot must be one that has update_rows. */

#pragma once

#include "analysis/boundary/boundary.h"
#include "run/snapshot.h"

/* Adds the rows that it used, and the border before it, to a new @boundary of the same moment. */
void ts_boundary_mark_update (TsBoundary *boundary, const TsSnapshot *snapshot, TsJob *job);

/* In two translated sentences. */
char *ts_update_describe (const TsSnapshot *snapshot);
