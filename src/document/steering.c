/* The part of app/document.h that changes the run: its settings, its weights and its course. */

#include "document/earlier-runs.h"
#include "document/parts.h"
#include "settings/edits.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>

static gboolean
is_loading (TsDocument *self)
{
  return ts_loader_is_busy (ts_document_get_loader (self));
}

static TsSequel *
get_sequel (TsDocument *self)
{
  return ts_loader_get_sequel (ts_document_get_loader (self));
}

static void
restart (TsDocument *self)
{
  g_autoptr (TsPlan) plan =
      ts_plan_new_restart (ts_document_get_snapshot (self), ts_document_get_settings (self));

  if (ts_document_get_work (self)->starts_trained)
    g_clear_pointer (&plan->weights, ts_model_unref);
  ts_document_begin (self, plan);
}

/* Data on its way is not given up for a change of settings. */
static gboolean
amend_loading (TsDocument *self)
{
  const TsPlan *pending = ts_loader_get_plan (ts_document_get_loader (self));
  g_autoptr (TsPlan) plan = NULL;

  if (pending == NULL || ts_plan_keeps_data (pending))
    return FALSE;

  plan = ts_plan_copy (pending);
  plan->settings = *ts_document_get_settings (self);
  ts_document_begin (self, plan);
  return TRUE;
}

static void
apply_settings (TsDocument *self, TsEffect effect)
{
  if (amend_loading (self))
    return;

  if (effect >= TS_EFFECT_RESTART || is_loading (self))
    {
      restart (self);
      return;
    }

  ts_work_note_change (ts_document_get_work (self));
  ts_player_apply_settings (ts_document_get_player (self), ts_document_get_settings (self));
  ts_earlier_runs_rename (ts_document_get_earlier_runs (self), ts_document_get_settings (self));
}

gboolean
ts_document_set_settings (TsDocument *self, const TsSettings *settings, GError **error)
{
  TsData *data = ts_document_get_data (self);
  TsSettings resolved = *settings;
  TsEffect effect;

  if (data == NULL)
    {
      g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_COMBINATION,
                           _ ("Settings can only change once there is data"));
      return FALSE;
    }
  if (!ts_recipe_resolve (&resolved, data, error))
    return FALSE;

  effect = ts_settings_compare (ts_document_get_settings (self), &resolved);
  *ts_document_get_wanted_settings (self) = resolved;
  apply_settings (self, effect);
  ts_document_announce (self, TS_CHANGED_SETTINGS);
  return TRUE;
}

void
ts_document_reset (TsDocument *self)
{
  if (ts_document_get_dataset (self) != NULL && !amend_loading (self))
    restart (self);
}

TsStop
ts_document_get_stop (TsDocument *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self);

  if (snapshot == NULL || ts_player_get_shown (ts_document_get_player (self)) != NULL)
    return TS_STOP_NONE;
  return ts_document_is_at_rest (self) ? snapshot->stop : TS_STOP_NONE;
}

static void
lift_limits (TsDocument *self)
{
  TsSettings settings = *ts_document_get_settings (self);
  g_autofree char *change =
      ts_settings_lift_limits (&settings, ts_document_get_epoch (self), ts_document_get_cost (self),
                               ts_document_get_stop (self) == TS_STOP_PRECISION);

  if (change == NULL && ts_document_get_stop (self) == TS_STOP_EARLY)
    change = g_strdup (_ ("Carrying on with fresh patience"));
  if (change != NULL && ts_document_set_settings (self, &settings, NULL))
    g_signal_emit_by_name (self, "message", change);
}

/* Makes sure that training has somewhere to go, which may be back to the start. */
static gboolean
prepare_to_train (TsDocument *self)
{
  g_autoptr (GError) error = NULL;
  TsStop stop;

  if (is_loading (self) || ts_document_get_dataset (self) == NULL)
    return is_loading (self);
  if (!ts_settings_check_trainable (ts_document_get_settings (self), &error))
    {
      ts_document_report (self, _ ("This Network Cannot Be Trained"), error);
      return FALSE;
    }

  stop = ts_document_get_stop (self);
  if (stop == TS_STOP_CONVERGED || stop == TS_STOP_DIVERGED || stop == TS_STOP_GRADIENT_CHECK)
    restart (self);
  else
    lift_limits (self);
  ts_work_note_change (ts_document_get_work (self));
  return TRUE;
}

gboolean
ts_document_is_playing (TsDocument *self)
{
  return is_loading (self) ? get_sequel (self)->play
                           : ts_player_is_playing (ts_document_get_player (self));
}

void
ts_document_set_playing (TsDocument *self, gboolean playing)
{
  if (playing == ts_document_is_playing (self) || (playing && !prepare_to_train (self)))
    return;

  if (is_loading (self))
    get_sequel (self)->play = playing;
  else if (playing)
    ts_player_play (ts_document_get_player (self));
  else
    ts_player_pause (ts_document_get_player (self));
  ts_document_announce (self, TS_CHANGED_RUN);
}

void
ts_document_step (TsDocument *self)
{
  if (!prepare_to_train (self))
    return;

  get_sequel (self)->play = FALSE;
  if (is_loading (self))
    get_sequel (self)->steps++;
  else
    ts_player_step (ts_document_get_player (self));
  ts_document_announce (self, TS_CHANGED_RUN);
}

void
ts_document_set_weight (TsDocument *self, gsize index, float value)
{
  if (ts_document_get_dataset (self) == NULL || is_loading (self))
    return;

  ts_work_note_typed_weight (ts_document_get_work (self), ts_document_get_epoch (self));
  ts_player_set_weight (ts_document_get_player (self), index, value);
}

double
ts_document_get_pace (TsDocument *self)
{
  return ts_player_get_pace (ts_document_get_player (self));
}

void
ts_document_set_pace (TsDocument *self, double pace)
{
  ts_player_set_pace (ts_document_get_player (self), pace);
  ts_document_announce (self, TS_CHANGED_RUN);
}

void
ts_document_show_checkpoint (TsDocument *self, TsCheckpoint *checkpoint)
{
  if (checkpoint == ts_player_get_shown (ts_document_get_player (self)) || is_loading (self))
    return;

  ts_player_show (ts_document_get_player (self), checkpoint);
  ts_document_announce (self, TS_CHANGED_MODEL | TS_CHANGED_RUN);
}

void
ts_document_restore_run (TsDocument *self, guint index)
{
  GPtrArray *runs = ts_document_get_earlier_runs (self);
  g_autoptr (TsPlan) plan = ts_plan_new (TS_PLAN_RESTORE);

  g_return_if_fail (index < runs->len);

  plan->snapshot = ts_snapshot_ref (((TsEarlierRun *) g_ptr_array_index (runs, index))->snapshot);
  ts_document_begin (self, plan);
}

void
ts_document_forget_runs (TsDocument *self)
{
  g_ptr_array_set_size (ts_document_get_earlier_runs (self), 0);
  ts_document_announce (self, TS_CHANGED_RUN);
}
