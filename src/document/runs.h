/* A document's list of runs: it orders and names them, and bounds the memory of their timelines. */

#pragma once

#include "document/record.h"

typedef struct
{
  GListStore *store; /* of TsRunRecord, the oldest first */
  guint64 revision;  /* rises with each change that a save would keep */
} TsRuns;

void ts_runs_init (TsRuns *runs);
void ts_runs_clear (TsRuns *runs);
guint ts_runs_count (const TsRuns *runs);

/* Borrowed. */
TsRunRecord *ts_runs_get (const TsRuns *runs, guint index);

/* Lists @run, or takes it off the list. */
void ts_runs_set_listed (TsRuns *runs, TsRunRecord *run, gboolean listed);

/* Gives @run, which is on show, its newest snapshot, and lists it once it is work. */
void ts_runs_update (TsRuns *runs, TsRunRecord *run, TsSnapshot *snapshot);

/* @run is no longer on show, so it lets go of its dataset. */
void ts_runs_put_aside (TsRuns *runs, TsRunRecord *run);

/* Exchanges @name, which may be NULL, with the name that @run was given. */
void ts_runs_swap_name (TsRuns *runs, TsRunRecord *run, char **name);

/* Replaces all by the runs of @project. Returns a reference to the one to show. */
TsRunRecord *ts_runs_load (TsRuns *runs, const TsProject *project);

/* The run that a saved file predicts with: @shown if it is listed, or else the last one trained,
 * or else @shown all the same. @shown may be NULL, and then so may the result. */
TsRunRecord *ts_runs_choose (const TsRuns *runs, TsRunRecord *shown);

/* There must be a run to choose. */
TsProject *ts_runs_dup_project (const TsRuns *runs, TsRunRecord *shown);

/* Whether closing would lose more than a moment's play with a sample. */
gboolean ts_runs_are_precious (const TsRuns *runs);
