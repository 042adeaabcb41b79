#include "document/player.h"

#include "base/worker.h"

#include <math.h>

/* At full speed each redraw is taken from training, so there are fewer. */
#define PACED_INTERVAL (G_TIME_SPAN_SECOND / 60)
#define FULL_SPEED_INTERVAL (G_TIME_SPAN_SECOND / 8)
#define LARGE_NETWORK_INTERVAL (G_TIME_SPAN_SECOND / 5)
#define LARGE_NETWORK 50000

struct _TsPlayer
{
  TsPlayerFunc func;
  gpointer owner;
  TsRun *run;
  TsSnapshot *snapshot;
  TsCheckpoint *shown;
  gboolean playing;
  double chosen_pace;
  double suggested_pace;
  gboolean at_full_speed;
};

TsPlayer *
ts_player_new (TsPlayerFunc func, gpointer owner)
{
  TsPlayer *player = g_new0 (TsPlayer, 1);

  player->func = func;
  player->owner = owner;
  player->chosen_pace = TS_PACE_AUTOMATIC;
  return player;
}

static void
set_playing (TsPlayer *player, gboolean playing)
{
  gboolean full_speed = playing && ts_player_get_pace (player) == TS_PACE_UNLIMITED;

  player->playing = playing;
  if (full_speed == player->at_full_speed)
    return;

  player->at_full_speed = full_speed;
  if (full_speed)
    ts_worker_begin_yielding ();
  else
    ts_worker_end_yielding ();
}

void
ts_player_unload (TsPlayer *player)
{
  set_playing (player, FALSE);
  g_clear_pointer (&player->run, ts_run_free);
  g_clear_pointer (&player->shown, ts_checkpoint_unref);
  g_clear_pointer (&player->snapshot, ts_snapshot_unref);
}

void
ts_player_free (TsPlayer *player)
{
  ts_player_unload (player);
  g_free (player);
}

static GTimeSpan
choose_interval (double pace, const TsNetwork *network)
{
  if (pace != TS_PACE_UNLIMITED)
    return PACED_INTERVAL;
  return network->n_parameters > LARGE_NETWORK ? LARGE_NETWORK_INTERVAL : FULL_SPEED_INTERVAL;
}

static void
apply_pace (TsPlayer *player)
{
  double pace = ts_player_get_pace (player);

  if (player->run == NULL)
    return;

  ts_run_set_pace (player->run, pace);
  ts_run_set_interval (player->run, choose_interval (pace, &player->snapshot->model->network));
  set_playing (player, player->playing);
}

static void
suggest_pace (TsPlayer *player)
{
  player->suggested_pace = ts_run_suggest_pace (player->snapshot->dataset, player->snapshot->model);
  apply_pace (player);
}

static void
on_snapshot (TsSnapshot *snapshot, gpointer data)
{
  TsPlayer *player = data;
  g_autoptr (TsSnapshot) previous = g_steal_pointer (&player->snapshot);

  player->snapshot = ts_snapshot_ref (snapshot);
  if (!ts_run_has_pending (player->run))
    set_playing (player, snapshot->running);
  if (snapshot->model->settings.epochs != previous->model->settings.epochs)
    suggest_pace (player);
  player->func (player->owner);
}

void
ts_player_load (TsPlayer *player, TsTraining *training, TsSnapshot *first)
{
  ts_player_unload (player);
  player->snapshot = ts_snapshot_ref (first);
  if (training == NULL)
    return;

  player->run = ts_run_new (training, on_snapshot, player);
  suggest_pace (player);
}

TsSnapshot *
ts_player_get_snapshot (const TsPlayer *player)
{
  return player->snapshot;
}

gboolean
ts_player_is_playing (const TsPlayer *player)
{
  return player->playing;
}

gboolean
ts_player_is_at_rest (const TsPlayer *player)
{
  return player->run == NULL || (!player->snapshot->running && !ts_run_has_pending (player->run));
}

gboolean
ts_player_has_answered (const TsPlayer *player)
{
  return player->run == NULL || !ts_run_has_pending (player->run);
}

TsCheckpoint *
ts_player_get_shown (const TsPlayer *player)
{
  return player->shown;
}

TsModel *
ts_player_get_model (const TsPlayer *player)
{
  const TsCheckpoint *moment = player->shown;

  if (moment != NULL)
    return moment->model;
  return player->snapshot != NULL ? player->snapshot->model : NULL;
}

gint64
ts_player_get_epoch (const TsPlayer *player)
{
  const TsCheckpoint *moment = player->shown;

  if (moment != NULL)
    return moment->state.epoch;
  return player->snapshot != NULL ? player->snapshot->epoch : 0;
}

double
ts_player_get_cost (const TsPlayer *player)
{
  const TsCheckpoint *moment = player->shown;
  const TsHistoryPoint *point;

  if (moment == NULL)
    return player->snapshot != NULL ? player->snapshot->cost : NAN;

  point = ts_history_find (player->snapshot->history, moment->state.epoch);
  return point != NULL ? point->cost : NAN;
}

void
ts_player_show (TsPlayer *player, TsCheckpoint *checkpoint)
{
  g_autoptr (TsCheckpoint) previous = g_steal_pointer (&player->shown);

  if (checkpoint == NULL)
    return;

  player->shown = ts_checkpoint_ref (checkpoint);
  ts_player_pause (player);
}

void
ts_player_play (TsPlayer *player)
{
  if (player->run == NULL)
    return;

  ts_run_play (player->run);
  set_playing (player, TRUE);
}

void
ts_player_pause (TsPlayer *player)
{
  if (player->playing)
    ts_run_pause (player->run);
  set_playing (player, FALSE);
}

void
ts_player_step (TsPlayer *player, gboolean one_update)
{
  ts_player_pause (player);
  if (player->run != NULL && one_update)
    ts_run_step_update (player->run);
  else if (player->run != NULL)
    ts_run_step (player->run);
}

void
ts_player_apply_settings (TsPlayer *player, const TsSettings *settings)
{
  if (player->run != NULL)
    ts_run_apply_settings (player->run, settings);
}

double
ts_player_get_pace (const TsPlayer *player)
{
  return player->chosen_pace == TS_PACE_AUTOMATIC ? player->suggested_pace : player->chosen_pace;
}

void
ts_player_set_pace (TsPlayer *player, double pace)
{
  player->chosen_pace = pace;
  apply_pace (player);
}
