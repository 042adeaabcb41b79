/* Recognises, whatever its name, a column that says who or what was measured several times. */

#pragma once

#include "table/infer/data.h"
#include "table/row-set.h"

/* Whether @column has many values, and rows that share one have much the same target and are alike
 * in most other numbers too, so that a network could tell the target by recognising the subject. */
gboolean ts_column_marks_subjects (const TsData *data, int column, TsRowSet rows);
