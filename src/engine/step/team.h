/* Threads that share a job of some microseconds: the caller, and helpers. Private to the engine.
 *
 * A job has a fixed number of shares, and the caller does any that no helper has begun, so the
 * result never depends on timing. Helpers sleep soon after the last job. */

#pragma once

#include <glib.h>

#define TS_MAX_SHARES 16
#define TS_MAX_ARGS_SIZE 256

typedef struct _TsTeam TsTeam;

typedef struct
{
  double (*work) (gconstpointer args, int stage, int share);
  int n_stages;       /* no share begins a stage until all have ended the one before */
  gconstpointer args; /* each helper gets a copy */
  gsize args_size;    /* up to TS_MAX_ARGS_SIZE */
  gboolean alone;     /* the caller does every share */
} TsTeamJob;

TsTeam *ts_team_new (int n_shares);
void ts_team_free (TsTeam *team);

/* Returns the sum of the work's results, added stage by stage and then share by share. */
double ts_team_run (TsTeam *team, const TsTeamJob *job);

/* Notes which core the calling thread is on, so that the helpers keep off it. */
void ts_team_note_core (TsTeam *team);

/* Whether the next job is better done alone, because other programs have the helpers' cores. */
gboolean ts_team_is_alone (const TsTeam *team);

/* For tests: act as if the helpers had no cores, and tell whether any took part in the last job. */
void ts_team_force_alone (TsTeam *team, gboolean alone);
gboolean ts_team_was_helped (const TsTeam *team);
