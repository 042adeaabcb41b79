/* Learns an encoder from the training rows: medians, levels and scalings. */

#pragma once

#include "dataset/dataset.h"
#include "table/levels.h"

/* Beyond this many levels in a column, the rarest share one feature. */
#define TS_MAX_OWN_LEVELS 100

TsEncoder *ts_fit_encoder (const TsData *data, TsRowSet rows, const TsPreparation *preparation,
                           TsJob *job, GError **error);
