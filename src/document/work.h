/* What has become of a document's data since it was opened, and whether it is worth saving. */

#pragma once

#include "document/plan.h"
#include "document/player.h"

/* All zero at first. */
typedef struct
{
  gboolean changed; /* since it was opened or saved */
  gboolean has_typed_weights;
  gboolean given_up;       /* the user agreed to lose it, and has not changed it since */
  gboolean starts_trained; /* the data was edited in mid-run, so a reset has to draw anew */
  GTimeSpan effort;        /* that earlier runs on this data took */
  char *path;              /* of the model file */
  GError *data_error;      /* why that file's data is not there */
  TsPlan *unconfirmed;     /* would discard it, once the user agrees */
} TsWork;

void ts_work_clear (TsWork *work);

/* @plan was carried out, which ends the run that @player has. */
void ts_work_follow (TsWork *work, const TsPlan *plan, const TsOutcome *outcome,
                     const TsPlayer *player);
void ts_work_note_change (TsWork *work);
void ts_work_note_typed_weight (TsWork *work, gint64 epoch);

/* Typed weights or long training. */
gboolean ts_work_has_unsaved_run (const TsWork *work, const TsPlayer *player);

/* Data that no file holds. @data may be NULL. */
gboolean ts_work_has_unsaved_data (const TsWork *work, const TsData *data);
