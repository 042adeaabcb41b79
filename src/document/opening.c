/* The part of app/document.h that replaces the data, asking first where work would be lost. */

#include "document/parts.h"
#include "settings/edits.h"

static gboolean
has_unsaved_run (TsDocument *self)
{
  return ts_work_has_unsaved_run (ts_document_get_work (self), ts_document_get_player (self));
}

gboolean
ts_document_has_unsaved_work (TsDocument *self)
{
  return has_unsaved_run (self)
         || ts_work_has_unsaved_data (ts_document_get_work (self), ts_document_get_data (self));
}

static void
go_ahead (TsDocument *self, TsPlan *plan)
{
  if (plan->kind != TS_PLAN_CLEAR)
    {
      ts_document_begin (self, plan);
      return;
    }

  ts_settings_carry_over (ts_document_get_wanted_settings (self), NULL, NULL);
  ts_document_close (self);
  g_signal_emit_by_name (self, "cleared");
}

/* Trying a failed source again does not ask again about the same work. */
static void
begin_unless_losing (TsDocument *self, TsPlan *plan, gboolean loses_work)
{
  const TsLoadFailure *failure = ts_document_get_failure (self);
  TsWork *work = ts_document_get_work (self);

  if (!loses_work || (work->given_up && failure != NULL && failure->source == plan->source))
    {
      go_ahead (self, plan);
      return;
    }

  g_clear_pointer (&work->unconfirmed, ts_plan_unref);
  work->unconfirmed = ts_plan_ref (plan);
  g_signal_emit_by_name (self, "confirm-discard");

  /* The control that asked shows a choice that has not been made yet. */
  if (plan->kind == TS_PLAN_REINTERPRET)
    ts_document_announce (self, TS_CHANGED_DATA);
}

void
ts_document_confirm_discard (TsDocument *self)
{
  TsWork *work = ts_document_get_work (self);
  g_autoptr (TsPlan) plan = g_steal_pointer (&work->unconfirmed);

  if (plan == NULL)
    return;

  work->given_up = TRUE;
  go_ahead (self, plan);
}

static TsPlan *
plan_for_data (TsDocument *self, TsPlanKind kind, TsSource *source, const TsDataOptions *options)
{
  TsPlan *plan = ts_plan_new (kind);
  TsData *data = ts_document_get_data (self);

  plan->source = ts_source_ref (source);
  plan->data = data != NULL ? ts_data_ref (data) : NULL;
  plan->settings = *ts_document_get_wanted_settings (self);
  if (options != NULL)
    ts_data_options_copy (&plan->options, options);
  return plan;
}

void
ts_document_open (TsDocument *self, TsSource *source, const TsDataOptions *options)
{
  g_autoptr (TsPlan) plan = plan_for_data (self, TS_PLAN_OPEN, source, options);

  /* With nothing open yet, the settings are a command line's, and were meant for this data. */
  plan->inherits = ts_document_get_snapshot (self) != NULL || ts_document_is_blank (self);
  begin_unless_losing (self, plan, ts_document_has_unsaved_work (self));
}

void
ts_document_open_with (TsDocument *self, TsSource *source, const TsOptions *options)
{
  g_autoptr (TsPlan) plan = plan_for_data (self, TS_PLAN_OPEN, source, &options->data);

  if (ts_document_get_snapshot (self) == NULL)
    *ts_document_get_wanted_settings (self) = options->settings;
  plan->settings = options->settings;
  plan->thetas_path = g_strdup (options->thetas_path);
  begin_unless_losing (self, plan, ts_document_has_unsaved_work (self));
}

void
ts_document_set_data_options (TsDocument *self, const TsDataOptions *options)
{
  TsData *data = ts_document_get_data (self);
  g_autoptr (TsPlan) plan = NULL;

  if (data == NULL)
    return;

  plan = plan_for_data (self, TS_PLAN_REINTERPRET, data->source, options);
  begin_unless_losing (self, plan, has_unsaved_run (self));
}

void
ts_document_edit_data (TsDocument *self, TsSource *source, const TsDataOptions *options)
{
  TsModel *model = ts_document_get_model (self);
  g_autoptr (TsPlan) plan = NULL;

  if (source == NULL)
    {
      ts_document_close (self);
      return;
    }

  plan = plan_for_data (self, TS_PLAN_EDIT, source, options);
  plan->weights = model != NULL ? ts_model_ref (model) : NULL;
  ts_document_begin (self, plan);
}

void
ts_document_open_model (TsDocument *self, const char *path, TsSource *data)
{
  g_autoptr (TsPlan) plan = ts_plan_new (TS_PLAN_OPEN_MODEL);

  plan->model_path = g_strdup (path);
  plan->source = data != NULL ? ts_source_ref (data) : NULL;
  begin_unless_losing (self, plan, ts_document_has_unsaved_work (self));
}

void
ts_document_clear (TsDocument *self)
{
  g_autoptr (TsPlan) plan = ts_plan_new (TS_PLAN_CLEAR);

  begin_unless_losing (self, plan, ts_document_has_unsaved_work (self));
}

const char *
ts_document_get_path (TsDocument *self)
{
  return ts_document_get_work (self)->path;
}

const GError *
ts_document_get_data_error (TsDocument *self)
{
  return ts_document_get_work (self)->data_error;
}

void
ts_document_mark_saved (TsDocument *self, const char *path, const TsSnapshot *saved)
{
  TsWork *work = ts_document_get_work (self);

  if (saved->dataset->data != ts_document_get_data (self))
    return;

  g_free (work->path);
  work->path = g_strdup (path);
  work->changed = saved != ts_document_get_snapshot (self) || ts_document_is_playing (self);
  g_signal_emit_by_name (self, "saved");
}

TsJob *
ts_document_get_loading (TsDocument *self)
{
  return ts_loader_get_job (ts_document_get_loader (self));
}

const TsLoadFailure *
ts_document_get_failure (TsDocument *self)
{
  return ts_loader_get_failure (ts_document_get_loader (self));
}

void
ts_document_dismiss_failure (TsDocument *self)
{
  ts_loader_dismiss_failure (ts_document_get_loader (self));
  ts_document_announce (self, TS_CHANGED_LOADING);
}
