#include "document/plan.h"

#include "run/prepare.h"
#include "run/saved-run.h"
#include "settings/edits.h"

TsPlan *
ts_plan_new (TsPlanKind kind)
{
  TsPlan *plan = g_atomic_rc_box_new0 (TsPlan);

  plan->kind = kind;
  ts_settings_init (&plan->settings);
  return plan;
}

TsPlan *
ts_plan_new_restart (const TsSnapshot *run, const TsSettings *settings)
{
  TsPlan *plan = ts_plan_new (TS_PLAN_RESTART);

  plan->data = ts_data_ref (run->dataset->data);
  plan->settings = *settings;
  if (ts_settings_compare (&run->model->settings, settings) < TS_EFFECT_PREPARE)
    plan->dataset = ts_dataset_ref (run->dataset);
  if (ts_settings_share_start (&run->model->settings, settings))
    plan->weights = ts_model_ref (run->start);
  return plan;
}

TsPlan *
ts_plan_copy (const TsPlan *plan)
{
  TsPlan *copy = ts_plan_new (plan->kind);

  copy->source = plan->source != NULL ? ts_source_ref (plan->source) : NULL;
  ts_data_options_copy (&copy->options, &plan->options);
  copy->settings = plan->settings;
  copy->inherits = plan->inherits;
  copy->data = plan->data != NULL ? ts_data_ref (plan->data) : NULL;
  copy->dataset = plan->dataset != NULL ? ts_dataset_ref (plan->dataset) : NULL;
  copy->weights = plan->weights != NULL ? ts_model_ref (plan->weights) : NULL;
  copy->thetas_path = g_strdup (plan->thetas_path);
  copy->snapshot = plan->snapshot != NULL ? ts_snapshot_ref (plan->snapshot) : NULL;
  copy->model_path = g_strdup (plan->model_path);
  return copy;
}

TsPlan *
ts_plan_ref (TsPlan *plan)
{
  return g_atomic_rc_box_acquire (plan);
}

static void
clear_plan (gpointer data)
{
  TsPlan *plan = data;

  g_clear_pointer (&plan->source, ts_source_unref);
  ts_data_options_clear (&plan->options);
  g_clear_pointer (&plan->data, ts_data_unref);
  g_clear_pointer (&plan->dataset, ts_dataset_unref);
  g_clear_pointer (&plan->weights, ts_model_unref);
  g_free (plan->thetas_path);
  g_clear_pointer (&plan->snapshot, ts_snapshot_unref);
  g_free (plan->model_path);
}

void
ts_plan_unref (TsPlan *plan)
{
  g_atomic_rc_box_release_full (plan, clear_plan);
}

gboolean
ts_plan_reads_data (const TsPlan *plan)
{
  return plan->kind == TS_PLAN_OPEN || plan->kind == TS_PLAN_REINTERPRET;
}

gboolean
ts_plan_keeps_data (const TsPlan *plan)
{
  return plan->kind == TS_PLAN_RESTART || plan->kind == TS_PLAN_RESTORE;
}

void
ts_outcome_free (TsOutcome *outcome)
{
  g_clear_pointer (&outcome->snapshot, ts_snapshot_unref);
  g_clear_pointer (&outcome->training, ts_training_free);
  g_clear_error (&outcome->data_error);
  g_clear_error (&outcome->setback);
  g_free (outcome);
}

static gboolean
adopt_training (TsOutcome *outcome, TsTraining *training)
{
  if (training == NULL)
    return FALSE;

  ts_training_keep_timeline (training);
  outcome->training = training;
  outcome->snapshot = ts_training_take_snapshot (training, FALSE);
  return TRUE;
}

static gboolean
open_model (const TsPlan *plan, TsOutcome *outcome, TsJob *job, GError **error)
{
  g_autoptr (TsModelFile) file = ts_model_file_read (plan->model_path, error);
  g_autoptr (TsDataset) dataset = NULL;
  g_autoptr (TsSnapshot) saved = NULL;

  if (file == NULL)
    return FALSE;

  dataset = ts_model_file_load_dataset (file, plan->source, job, &outcome->data_error);
  if (ts_job_report (job, 1, error))
    saved = ts_snapshot_new_from_file (file, dataset, error);
  if (saved == NULL)
    return FALSE;
  if (dataset != NULL)
    return adopt_training (outcome, ts_training_new_resumed (saved, error));

  outcome->snapshot = g_steal_pointer (&saved);
  return TRUE;
}

static TsData *
obtain_data (const TsPlan *plan, TsJob *job, GError **error)
{
  if (plan->kind == TS_PLAN_RESTART)
    return ts_data_ref (plan->data);
  if (plan->kind == TS_PLAN_REINTERPRET)
    return ts_data_reload (plan->data, &plan->options, job, error);
  return ts_data_load (plan->source, &plan->options, job, error);
}

/* Start weights and then settings that do not suit new data give way, since only open data lets
 * the user mend them. */
static gboolean
begin (const TsPlan *plan, TsOutcome *outcome, TsJob *job, GError **error)
{
  g_autoptr (TsData) data = obtain_data (plan, job, error);
  TsOptions options = { .settings = plan->settings, .thetas_path = plan->thetas_path };

  if (data == NULL)
    return FALSE;
  if (plan->inherits)
    ts_settings_carry_over (&options.settings, plan->data, data);

  while (plan->kind != TS_PLAN_RESTART
         && (options.thetas_path != NULL || options.settings.given != 0))
    {
      GError *refusal = NULL;

      if (adopt_training (outcome, ts_training_prepare_from (data, &options, NULL, plan->weights,
                                                             job, &refusal)))
        return TRUE;

      g_clear_error (&outcome->setback);
      outcome->setback = refusal;
      if (options.thetas_path == NULL)
        ts_settings_init (&options.settings);
      options.thetas_path = NULL;
    }
  return adopt_training (
      outcome, ts_training_prepare_from (data, &options, plan->dataset, plan->weights, job, error));
}

TsOutcome *
ts_plan_carry_out (const TsPlan *plan, TsJob *job, GError **error)
{
  g_autoptr (TsOutcome) outcome = g_new0 (TsOutcome, 1);
  gboolean done;

  if (plan->kind == TS_PLAN_OPEN_MODEL)
    done = open_model (plan, outcome, job, error);
  else if (plan->kind == TS_PLAN_RESTORE)
    done = adopt_training (outcome, ts_training_new_resumed (plan->snapshot, error));
  else
    done = begin (plan, outcome, job, error);

  return done && ts_job_report (job, 1, error) ? g_steal_pointer (&outcome) : NULL;
}
