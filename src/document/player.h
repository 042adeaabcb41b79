/* Drives one run at a time for a window: whether it plays, how fast, and which moment is shown. */

#pragma once

#include "run/run.h"

#define TS_PACE_AUTOMATIC (-1.0)

typedef struct _TsPlayer TsPlayer;

/* Called after each snapshot that the run sends. */
typedef void (*TsPlayerFunc) (gpointer owner);

TsPlayer *ts_player_new (TsPlayerFunc func, gpointer owner);
void ts_player_free (TsPlayer *player);

/* Replaces the run, paused. Takes @training, which is NULL if there is only @first to look at. */
void ts_player_load (TsPlayer *player, TsTraining *training, TsSnapshot *first);
void ts_player_unload (TsPlayer *player);

TsSnapshot *ts_player_get_snapshot (const TsPlayer *player);
gboolean ts_player_is_playing (const TsPlayer *player);

/* The snapshot answers every command, and has the checkpoint to resume from. */
gboolean ts_player_is_at_rest (const TsPlayer *player);

/* The same, but it may be playing. */
gboolean ts_player_has_answered (const TsPlayer *player);

/* NULL for the newest weights. */
TsCheckpoint *ts_player_get_shown (const TsPlayer *player);
void ts_player_show (TsPlayer *player, TsCheckpoint *checkpoint);

/* Those of the moment shown. */
TsModel *ts_player_get_model (const TsPlayer *player);
gint64 ts_player_get_epoch (const TsPlayer *player);
double ts_player_get_cost (const TsPlayer *player);

/* These act on the run's end, whatever moment is shown, and do nothing without a training. */
void ts_player_play (TsPlayer *player);
void ts_player_pause (TsPlayer *player);
void ts_player_step (TsPlayer *player, gboolean one_update);
void ts_player_apply_settings (TsPlayer *player, const TsSettings *settings);

/* In epochs a second, or TS_PACE_UNLIMITED. A chosen pace outlasts the run. */
double ts_player_get_pace (const TsPlayer *player);
void ts_player_set_pace (TsPlayer *player, double pace);
