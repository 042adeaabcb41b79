/* A training on its own thread. Commands go to it through a queue and apply between batches;
 * snapshots come back through a mailbox that only this run writes to. No call here blocks. */

#pragma once

#include "run/training.h"

#define TS_PACE_UNLIMITED 0.0

typedef struct _TsRun TsRun;

/* Called at idle priority in the creator's main context, with the newest snapshot. */
typedef void (*TsRunFunc) (TsSnapshot *snapshot, gpointer user_data);

/* Takes @training. The run begins paused, and sends a first snapshot. */
TsRun *ts_run_new (TsTraining *training, TsRunFunc func, gpointer user_data);

/* No snapshot arrives after this; the thread winds down by itself. */
void ts_run_free (TsRun *run);

/* Waits for the threads of freed runs, before the program exits. */
void ts_run_join_all (void);

/* Each is answered by a snapshot. A run that has stopped stays so until it is changed. */
void ts_run_play (TsRun *run);
void ts_run_pause (TsRun *run);
void ts_run_step (TsRun *run);
void ts_run_step_update (TsRun *run);

/* A run that has begun takes up @settings only when it next trains, so that its snapshots never
 * claim settings that it was not trained with. */
void ts_run_apply_settings (TsRun *run, const TsSettings *settings);

/* TRUE while the snapshot last delivered does not yet answer every command. */
gboolean ts_run_has_pending (const TsRun *run);

/* In epochs a second. At a pace slow enough to follow them, the updates come one by one. */
void ts_run_set_pace (TsRun *run, double pace);

/* The least time between snapshots while running; a sixtieth of a second at first. */
void ts_run_set_interval (TsRun *run, GTimeSpan interval);

/* Slow enough to watch a small problem; unlimited for a large one. */
double ts_run_suggest_pace (const TsDataset *dataset, const TsModel *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsRun, ts_run_free)
