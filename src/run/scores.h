/* The held-out scores that a run keeps with it, so that it can be compared without its data. */

#pragma once

#include "base/json.h"
#include "model/model.h"

/* An object with "validation" and "test", each null or as from ts_score_to_json(). A score also has
 * a "rows_id", which is the same for two scores only if they are of the same rows and targets. NULL
 * if @job is cancelled. */
json_t *ts_scores_new (const TsModel *model, const TsDataset *dataset, TsJob *job);

/* Of one such score: its accuracy, or else its R². NAN, or a dash, if there is no score. */
double ts_scores_get_headline (const json_t *score);
char *ts_scores_format (const json_t *score);

/* FALSE unless there are both. */
gboolean ts_scores_differ_in_rows (const json_t *a, const json_t *b);
