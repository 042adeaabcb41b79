/* Reads the files that hold the validation or the test rows. Their columns are matched to a model's
 * later, so here they are only tables. */

#pragma once

#include "base/job.h"
#include "table/infer/data.h"

/* Fills the held-out tables of @data, which is still being made, as its options or else its file
 * says. Those of
 * @before, which may be NULL, serve again where the options name the same. */
gboolean ts_held_out_read (TsData *data, const TsData *before, TsJob *job, GError **error);

/* Makes @error say which part's table it is about: @index is 0 for validation and 1 for test. */
void ts_held_out_blame (GError **error, int index);
