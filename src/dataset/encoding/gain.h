/* Whether a function of a column follows the target better than the column itself does. */

#pragma once

#include "dataset/encoding/feature.h"
#include "table/infer/data.h"
#include "table/row-set.h"

/* How much more of the first target's variance a straight line through @feature explains than one
 * through @column, over some of @rows. For classes, it is the share of the input's variance that
 * lies between them. */
double ts_feature_measure_gain (const TsFeature *feature, const TsData *data, int column,
                                TsRowSet rows, gboolean log_target);
