#include "document/work.h"

#define LONG_RUN (30 * G_TIME_SPAN_SECOND)

void
ts_work_clear (TsWork *work)
{
  g_free (work->path);
  g_clear_pointer (&work->unconfirmed, ts_plan_unref);
  g_clear_error (&work->data_error);
  *work = (TsWork){ 0 };
}

void
ts_work_note_change (TsWork *work)
{
  work->changed = TRUE;
  work->given_up = FALSE;
}

void
ts_work_follow (TsWork *work, const TsPlan *plan, const TsOutcome *outcome, const TsPlayer *player)
{
  if (plan->kind == TS_PLAN_OPEN || plan->kind == TS_PLAN_OPEN_MODEL)
    {
      ts_work_clear (work);
      work->path = g_strdup (plan->model_path);
      work->data_error = outcome->data_error != NULL ? g_error_copy (outcome->data_error) : NULL;
      return;
    }

  ts_work_note_change (work);
  work->starts_trained =
      plan->kind == TS_PLAN_EDIT && (work->starts_trained || ts_player_get_epoch (player) > 0);
  work->effort =
      plan->kind != TS_PLAN_REINTERPRET ? work->effort + ts_player_get_effort (player) : 0;
  work->has_typed_weights &= plan->kind != TS_PLAN_REINTERPRET;
}

void
ts_work_note_typed_weight (TsWork *work, gint64 epoch)
{
  ts_work_note_change (work);
  work->has_typed_weights = TRUE;
  work->starts_trained &= epoch > 0;
}

gboolean
ts_work_has_unsaved_run (const TsWork *work, const TsPlayer *player)
{
  return work->changed
         && (work->has_typed_weights || work->effort + ts_player_get_effort (player) > LONG_RUN);
}

gboolean
ts_work_has_unsaved_data (const TsWork *work, const TsData *data)
{
  return work->changed && data != NULL && data->source->kind == TS_SOURCE_TEXT;
}
