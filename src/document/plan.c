#include "document/plan.h"

#include "run/trials/choose.h"
#include "settings/edits.h"
#include "settings/recipe.h"

TsPlan *
ts_plan_new (TsPlanKind kind, TsSource *source, const TsDataOptions *options)
{
  TsPlan *plan = g_new0 (TsPlan, 1);

  plan->kind = kind;
  plan->leads_to_trials = kind == TS_PLAN_OPEN;
  plan->source = source != NULL ? ts_source_ref (source) : NULL;
  plan->typed = g_array_new (FALSE, FALSE, sizeof (TsTypedWeight));
  ts_options_init (&plan->options);
  if (options != NULL)
    ts_data_options_copy (&plan->options.data, options);
  return plan;
}

TsPlan *
ts_plan_copy (const TsPlan *plan)
{
  TsPlan *copy = ts_plan_new (plan->kind, plan->source, &plan->options.data);

  copy->options.settings = plan->options.settings;
  copy->options.thetas_path = g_strdup (plan->options.thetas_path);
  copy->inherits = plan->inherits;
  copy->leads_to_trials = plan->leads_to_trials;
  copy->tries = plan->tries;
  copy->trials = json_incref (plan->trials);
  copy->rereads = plan->rereads;
  copy->weights = plan->weights != NULL ? ts_model_ref (plan->weights) : NULL;
  copy->checkpoint = plan->checkpoint != NULL ? ts_checkpoint_ref (plan->checkpoint) : NULL;
  g_array_append_vals (copy->typed, plan->typed->data, plan->typed->len);
  copy->model_path = g_strdup (plan->model_path);
  copy->run_number = plan->run_number;
  copy->is_draft = plan->is_draft;
  copy->saved_path = g_strdup (plan->saved_path);
  copy->saved_version = g_strdup (plan->saved_version);
  return copy;
}

void
ts_plan_free (TsPlan *plan)
{
  g_clear_pointer (&plan->source, ts_source_unref);
  ts_options_clear (&plan->options);
  g_clear_pointer (&plan->weights, ts_model_unref);
  g_clear_pointer (&plan->checkpoint, ts_checkpoint_unref);
  json_decref (plan->trials);
  g_array_unref (plan->typed);
  g_free (plan->model_path);
  g_free (plan->saved_path);
  g_free (plan->saved_version);
  g_clear_pointer (&plan->shown, ts_snapshot_unref);
  g_clear_pointer (&plan->resumed, ts_snapshot_unref);
  g_free (plan);
}

gboolean
ts_plan_replaces_all (const TsPlan *plan)
{
  return plan->kind <= TS_PLAN_CLEAR;
}

static TsData *
get_open_data (const TsPlan *plan)
{
  return plan->shown != NULL && plan->shown->dataset != NULL ? plan->shown->dataset->data : NULL;
}

static gboolean
keeps_source (const TsPlan *plan)
{
  return plan->kind != TS_PLAN_OPEN && !plan->rereads && get_open_data (plan) != NULL
         && get_open_data (plan)->source == plan->source;
}

gboolean
ts_plan_reads_data (const TsPlan *plan)
{
  return (plan->kind == TS_PLAN_OPEN || plan->kind == TS_PLAN_BEGIN)
         && !(keeps_source (plan)
              && ts_data_options_equal (&get_open_data (plan)->options, &plan->options.data));
}

void
ts_outcome_free (TsOutcome *outcome)
{
  g_clear_pointer (&outcome->snapshot, ts_snapshot_unref);
  g_clear_pointer (&outcome->training, ts_training_free);
  g_clear_pointer (&outcome->project, ts_project_free);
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

static TsDataset *
find_dataset (const TsPlan *plan, const TsSnapshot *run, TsJob *job, GError **error)
{
  const TsSnapshot *shown = plan->shown;
  g_autoptr (TsOrigin) origin =
      ts_origin_new_moved (run->origin, plan->source != NULL ? plan->source : run->origin->source);

  /* Runs share an encoder only if they share its rows and split too. */
  if (get_open_data (plan) != NULL && shown->model->encoder == run->model->encoder
      && g_str_equal (shown->origin->fingerprint, origin->fingerprint)
      && ts_data_options_equal (&shown->origin->options, &origin->options)
      && ts_settings_compare (&shown->model->settings, &run->model->settings) < TS_EFFECT_PREPARE)
    return ts_dataset_ref (shown->dataset);
  return ts_origin_load_dataset (origin, run->model, get_open_data (plan), job, error);
}

static gboolean
resume (const TsPlan *plan, TsSnapshot *run, TsOutcome *outcome, TsJob *job, GError **error)
{
  g_autoptr (TsDataset) dataset = find_dataset (plan, run, job, &outcome->data_error);
  g_autoptr (TsSnapshot) whole = dataset != NULL ? ts_snapshot_take_up (run, dataset) : NULL;
  TsTraining *training;

  if (dataset == NULL)
    {
      outcome->snapshot = ts_snapshot_ref (run);
      return TRUE;
    }

  training = ts_training_new_resumed (whole, error);
  if (training == NULL)
    return FALSE;

  ts_training_keep_timeline (training);
  if (plan->checkpoint != NULL)
    ts_training_rewind (training, plan->checkpoint);
  for (guint i = 0; i < plan->typed->len; i++)
    ts_training_set_weight (training, g_array_index (plan->typed, TsTypedWeight, i).index,
                            g_array_index (plan->typed, TsTypedWeight, i).value);
  return adopt_training (outcome, training);
}

static gboolean
open_model (const TsPlan *plan, TsOutcome *outcome, TsJob *job, GError **error)
{
  TsProject *project = ts_project_read (plan->model_path, plan->run_number, job, error);

  outcome->project = project;
  return project != NULL
         && resume (plan,
                    project->next != NULL ? project->next
                                          : g_ptr_array_index (project->snapshots, project->chosen),
                    outcome, job, error);
}

static gboolean
adopt_new_training (TsOutcome *outcome, TsTraining *training, json_t *trials)
{
  if (training != NULL && ts_training_get_settings (training)->recipe == TS_RECIPE_AUTO)
    ts_training_set_trials (training, trials);
  return adopt_training (outcome, training);
}

/* Gives @options the winner, if there is anything to choose. */
static gboolean
try_settings (TsData *data, TsOptions *options, json_t **json, TsJob *job, GError **error)
{
  GError *failure = NULL;
  g_autoptr (TsTrials) trials = ts_trials_are_wanted (data, options)
                                    ? ts_trials_run (data, &options->settings, job, &failure)
                                    : NULL;

  if (trials != NULL)
    {
      ts_trials_adopt (trials, trials->winner, &options->settings);
      *json = ts_trials_to_json (trials);
    }
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static gboolean
begin_again (const TsPlan *plan, TsOutcome *outcome, TsJob *job, GError **error)
{
  TsDataset *dataset = plan->shown->dataset;
  TsOptions options = plan->options;
  g_autoptr (json_t) trials = plan->tries ? NULL : json_incref (plan->trials);

  if (plan->tries && !try_settings (dataset->data, &options, &trials, job, error))
    return FALSE;
  if (!ts_recipe_resolve (&options.settings, dataset->data, error))
    return FALSE;

  return adopt_new_training (
      outcome,
      ts_training_prepare_from (
          dataset->data, &options,
          ts_settings_compare (&plan->shown->model->settings, &options.settings) < TS_EFFECT_PREPARE
              ? dataset
              : NULL,
          plan->weights, job, error),
      trials);
}

/* Start weights and then settings that do not suit new data give way, since only open data lets
 * the user mend them. */
static gboolean
begin_on_new_data (const TsPlan *plan, TsOutcome *outcome, TsJob *job, GError **error)
{
  TsOptions options = plan->options;
  g_autoptr (TsData) data = keeps_source (plan)
                                ? ts_data_reload (get_open_data (plan), &options.data, job, error)
                                : ts_data_load (plan->source, &options.data, job, error);

  if (data == NULL)
    return FALSE;
  if (plan->inherits)
    ts_settings_carry_over (&options.settings, get_open_data (plan), data);
  if (plan->leads_to_trials && !ts_settings_is_given (&options.settings, TS_SETTING_CANDIDATE))
    options.settings.candidate = TS_CANDIDATE_BY_SIZE;

  while (options.thetas_path != NULL || options.settings.given != 0)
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
      outcome, ts_training_prepare_from (data, &options, NULL, plan->weights, job, error));
}

TsOutcome *
ts_plan_carry_out (const TsPlan *plan, TsJob *job, GError **error)
{
  g_autoptr (TsOutcome) outcome = g_new0 (TsOutcome, 1);
  gboolean done;

  if (plan->kind == TS_PLAN_OPEN_MODEL)
    done = open_model (plan, outcome, job, error);
  else if (plan->kind == TS_PLAN_RESUME)
    done = resume (plan, plan->resumed, outcome, job, error);
  else if (ts_plan_reads_data (plan))
    done = begin_on_new_data (plan, outcome, job, error);
  else
    done = begin_again (plan, outcome, job, error);

  return done && ts_job_report (job, 1, error) ? g_steal_pointer (&outcome) : NULL;
}
