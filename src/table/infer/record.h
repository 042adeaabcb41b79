/* What was decided about a table when a model was trained on it. It borrows all that it points to.
 */

#pragma once

#include "table/infer/data.h"

typedef struct
{
  int position;
  TsColumnRole role;
  TsColumnType type; /* of an input */
  TsReading reading;
} TsRecordedColumn;

typedef struct
{
  TsRules rules;
  TsTask task;
  const char *const *classes;
  const TsRecordedColumn *columns; /* the targets, in order, and the inputs; others are ignored */
  int n_columns;
} TsRecord;
