/* One run, on the caller's thread: the gradient check, epochs, validation and stopping. */

#pragma once

#include "run/snapshot.h"

typedef struct _TsTraining TsTraining;

/* Starts from @model's weights, with its settings. */
TsTraining *ts_training_new (TsDataset *dataset, TsModel *model, GError **error);

/* Carries on from a snapshot that has its dataset. */
TsTraining *ts_training_new_resumed (const TsSnapshot *snapshot, GError **error);
void ts_training_free (TsTraining *training);

/* Keeps checkpoints along the way, to rewind to; times the run; and scores and calibrates each
 * snapshot that is at rest. Without that, the same run always saves as the same bytes. */
void ts_training_keep_timeline (TsTraining *training);

/* Its snapshots, and so its file, keep @trials, which must not change afterwards. */
void ts_training_set_trials (TsTraining *training, json_t *trials);

/* For tests: the gradient that the check examines. */
void ts_training_set_checked_gradient (TsTraining *training, TsGradientFunc gradient);

/* Works for some milliseconds, not past @last_epoch. Returns FALSE once the run has stopped. */
gboolean ts_training_advance (TsTraining *training, gint64 last_epoch);

/* How many updates make an epoch. */
gint64 ts_training_count_updates (const TsTraining *training);

/* Makes one of several, which the next snapshots tell of. Returns as ts_training_advance(). */
gboolean ts_training_update (TsTraining *training);

/* Runs to the end; cancelling @job stops it as interrupted. */
void ts_training_finish (TsTraining *training, TsJob *job);

gint64 ts_training_get_epoch (const TsTraining *training);
gboolean ts_training_has_begun (TsTraining *training);
const TsSettings *ts_training_get_settings (const TsTraining *training);

/* These three reopen a run that has stopped. Rewinding takes up the checkpoint's settings. */
void ts_training_apply_settings (TsTraining *training, const TsSettings *settings);
void ts_training_set_weight (TsTraining *training, gsize index, float value);
void ts_training_rewind (TsTraining *training, TsCheckpoint *checkpoint);

/* Unless @running, this takes a pass over the rows to measure the exact cost. */
TsSnapshot *ts_training_take_snapshot (TsTraining *training, gboolean running);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTraining, ts_training_free)
