/* Finds the few values that lie so far beyond the rest of their column that they would spoil its
 * scale, as a mistyped one does. A long tail that thins out gradually has none. */

#pragma once

#include "base/job.h"
#include "table/infer/data.h"
#include "table/row-set.h"

typedef struct
{
  int column;
  guint32 row; /* of the table */
  double value;
  double limit; /* the nearest of the column's other values, which training uses in its place */
  gboolean is_held_out;
} TsWildValue;

/* An array of TsWildValue, by column and the wildest first, from the inputs and regression targets
 * of @rows. Fails only if cancelled. */
GArray *ts_wild_values_find (const TsData *data, TsRowSet rows, TsJob *job, GError **error);

/* The same for @training, followed by those of @held_out that are wild among all the rows. So the
 * held-out rows have no say in which training values are wild. */
GArray *ts_wild_values_find_in_parts (const TsData *data, TsRowSet training, TsRowSet held_out,
                                      TsJob *job, GError **error);
