/* Which of a document's runs is on show, and how the next one gets there. Asking for a run only
 * records the wish; ts_stage_proceed() acts on it. Main thread only. */

#pragma once

#include "document/canvas.h"
#include "document/loader.h"
#include "document/player.h"
#include "document/runs.h"

typedef struct
{
  void (*changed) (gpointer owner);

  /* @plan has replaced all the runs, though nobody has heard of it yet; @project is NULL unless
   * they are a file's. */
  void (*replacing) (gpointer owner, const TsPlan *plan, const TsProject *project);

  /* The wanted run is on show, or else @outcome is NULL and the owner calls ts_stage_abandon().
   * It was asked meanwhile to take @steps and to @play. */
  void (*arrived) (gpointer owner, const TsPlan *plan, const TsOutcome *outcome,
                   const GError *error, guint steps, gboolean play);
} TsStageClass;

typedef struct
{
  const TsStageClass *class;
  gpointer owner;
  TsLoader *loader;
  TsPlayer *player;
  TsCanvas *canvas;
  TsRuns runs;

  TsRunRecord *run;    /* on show; NULL on a blank canvas and before anything is open */
  TsRunRecord *wanted; /* to be shown: the same, unless one is on its way */
  gboolean blank;
  GError *data_error;

  /* To train with from now on. A counted box that is replaced whole, so a change moves it. */
  TsSettings *settings;

  /* While a run is on its way. */
  TsPlan *plan;
  gboolean supersedes; /* it carries on the run on show, which need not stay beside it */
  gboolean will_play;
  guint steps_owed;
  gboolean steps_by_update; /* and not by epoch */
} TsStage;

TsStage *ts_stage_new (const TsStageClass *stage_class, gpointer owner);
void ts_stage_free (TsStage *stage);

/* Ends all the runs at once, and leaves a blank canvas with no drawing. */
void ts_stage_close (TsStage *stage);

/* Announces any change, and sets to work on the wanted run once the one on show has paused. */
void ts_stage_proceed (TsStage *stage);

/* Gives up the wanted run for the one on show, with @settings if that can take them. */
void ts_stage_abandon (TsStage *stage, const TsSettings *settings);

/* The run on show takes @settings up when it next trains, unless it is about to be replaced. */
void ts_stage_set_settings (TsStage *stage, const TsSettings *settings);

/* @run may have yet to be made. */
void ts_stage_want_run (TsStage *stage, TsRunRecord *run, const TsSettings *settings);

/* Takes @plan, and returns the run that it will make. */
TsRunRecord *ts_stage_want_new_run (TsStage *stage, TsPlan *plan);

/* The run on show again, with its data from @source. */
void ts_stage_want_data (TsStage *stage, TsSource *source);

/* The run that edits apply to; NULL if that has yet to begin, or on a blank canvas. */
TsRunRecord *ts_stage_get_edited_run (const TsStage *stage);
gboolean ts_stage_is_beginning (const TsStage *stage);

/* To begin the wanted run again with @settings, from the same weights if they allow. */
gboolean ts_stage_can_restart (const TsStage *stage);
TsPlan *ts_stage_plan_restart (const TsStage *stage, const TsSettings *settings);
void ts_stage_restart (TsStage *stage, const TsSettings *settings);

/* To branch from the moment shown. */
TsPlan *ts_stage_plan_branch (const TsStage *stage);
