/* The rows from which folds are cut, for those who make many. */

#pragma once

#include "dataset/split/split.h"

/* At most @most_rows of the rows that @preparation does not hold out for the test, under the same
 * rule. Set it as the pool of a preparation, which then costs no more on a larger table. */
TsSplit *ts_parts_draw_pool (const TsData *data, const TsPreparation *preparation, gsize most_rows,
                             GError **error);
