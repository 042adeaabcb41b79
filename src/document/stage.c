#include "document/stage.h"

#include "run/trials/choose.h"
#include "settings/edits.h"

static void
keep_settings (TsStage *stage, const TsSettings *settings)
{
  TsSettings *previous = stage->settings;

  stage->settings = g_rc_box_dup (sizeof *settings, (TsSettings *) settings);
  g_rc_box_release (previous);
}

void
ts_stage_set_settings (TsStage *stage, const TsSettings *settings)
{
  keep_settings (stage, settings);
  if (stage->plan == NULL)
    ts_player_apply_settings (stage->player, stage->settings);
}

/* The same, but a run that has stopped is not reopened for settings that it has already. */
static void
offer_settings (TsStage *stage, const TsSettings *settings)
{
  if (stage->run != NULL
      && ts_settings_compare (settings, &stage->run->snapshot->model->settings) != TS_EFFECT_NONE)
    ts_stage_set_settings (stage, settings);
  else
    keep_settings (stage, settings);
}

static TsRunRecord *
create_blank (void)
{
  return ts_run_record_new (ts_plan_new (TS_PLAN_BLANK, NULL, NULL), NULL);
}

static void
drop_plan (TsStage *stage)
{
  ts_loader_start (stage->loader, NULL);
  g_clear_pointer (&stage->plan, ts_plan_free);
  stage->supersedes = stage->will_play = FALSE;
  stage->steps_owed = 0;
}

/* The run on show stays in the list, unless all that it holds lives on in @next. */
static void
leave_run (TsStage *stage, const TsSnapshot *next)
{
  g_autoptr (TsRunRecord) run = g_steal_pointer (&stage->run);
  TsRunRecord *heir = stage->wanted;

  g_clear_error (&stage->data_error);
  if (run == NULL || run == heir)
    return;

  if (stage->supersedes
      || (next != NULL && heir->snapshot == NULL && ts_run_record_is_only_typed (run)
          && g_bytes_equal (run->snapshot->model->weight_bytes, next->model->weight_bytes)))
    {
      if (heir->snapshot == NULL && run->number > 0)
        {
          heir->typed |= run->typed;
          heir->listed_at = run->listed_at;
          heir->color = run->color;
          g_free (heir->given_name);
          heir->given_name = g_strdup (run->given_name);
        }
      ts_runs_set_listed (&stage->runs, run, FALSE);
    }
  ts_runs_put_aside (&stage->runs, run);
}

static void
show_blank (TsStage *stage)
{
  g_autoptr (TsPlan) plan = g_steal_pointer (&stage->plan);

  leave_run (stage, NULL);
  drop_plan (stage);
  ts_loader_dismiss_failure (stage->loader);
  ts_player_unload (stage->player);
  ts_canvas_set_dataset (stage->canvas, NULL);
  stage->blank = TRUE;
  if (plan->kind == TS_PLAN_CLEAR)
    {
      TsSettings settings = *stage->settings;

      ts_runs_clear (&stage->runs);
      stage->class->replacing (stage->owner, plan, NULL);
      stage->wanted->plan->kind = TS_PLAN_BLANK;
      ts_settings_carry_over (&settings, NULL, NULL);
      keep_settings (stage, &settings);
      ts_canvas_clear (stage->canvas, TRUE);
    }
  stage->class->arrived (stage->owner, plan, &(TsOutcome){ 0 }, NULL, 0, FALSE);
}

/* A plan waits for the run on show to pause, so that none of its training is lost. Listeners hear
 * of that pause first, which is their last chance to save the run. */
void
ts_stage_proceed (TsStage *stage)
{
  TsRunRecord *resumed;
  TsPlan *plan;

  stage->class->changed (stage->owner);
  if (stage->plan == NULL || !ts_player_is_at_rest (stage->player)
      || ts_loader_get_job (stage->loader) != NULL)
    return;
  if (stage->plan->kind == TS_PLAN_BLANK || stage->plan->kind == TS_PLAN_CLEAR)
    {
      show_blank (stage);
      return;
    }

  resumed = stage->wanted->trunk != NULL ? stage->wanted->trunk : stage->wanted;
  plan = ts_plan_copy (stage->plan);
  plan->shown = stage->run != NULL ? ts_snapshot_ref (stage->run->snapshot) : NULL;
  plan->resumed = resumed->snapshot != NULL ? ts_snapshot_ref (resumed->snapshot) : NULL;
  ts_loader_start (stage->loader, plan);
  stage->class->changed (stage->owner);
}

static void
on_snapshot (gpointer owner)
{
  TsStage *stage = owner;

  ts_runs_update (&stage->runs, stage->run, ts_player_get_snapshot (stage->player));
  ts_stage_proceed (stage);
}

static void
want_run (TsStage *stage, TsRunRecord *run)
{
  g_set_object (&stage->wanted, run);
  drop_plan (stage);
  ts_player_pause (stage->player);
  if (run->plan != NULL)
    stage->plan = ts_plan_copy (run->plan);
  else if (run != stage->run)
    stage->plan = ts_plan_new (TS_PLAN_RESUME, NULL, NULL);
}

void
ts_stage_want_run (TsStage *stage, TsRunRecord *run, const TsSettings *settings)
{
  want_run (stage, run);
  ts_stage_set_settings (stage, settings);
}

TsRunRecord *
ts_stage_want_new_run (TsStage *stage, TsPlan *plan)
{
  g_autoptr (TsRunRecord) run =
      ts_run_record_new (plan, plan->kind == TS_PLAN_RESUME ? stage->run : NULL);

  want_run (stage, run);
  return run;
}

void
ts_stage_want_data (TsStage *stage, TsSource *source)
{
  want_run (stage, stage->run);
  stage->plan = ts_plan_new (TS_PLAN_RESUME, source, NULL);
}

/* A threshold means the same only for the same target, with the same classes. */
static gboolean
answers_alike (const TsEncoder *a, const TsEncoder *b)
{
  return a->task == b->task && a->n_classes == b->n_classes
         && g_str_equal (a->targets[0].name, b->targets[0].name)
         && (a->n_classes != 2 || g_str_equal (a->classes[1], b->classes[1]));
}

static void
adopt (TsStage *stage, const TsPlan *plan, TsOutcome *outcome)
{
  const TsProject *project = outcome->project;
  TsSnapshot *next = outcome->snapshot;

  if (stage->run != NULL && stage->wanted->snapshot == NULL && !ts_plan_replaces_all (plan)
      && answers_alike (stage->run->snapshot->model->encoder, next->model->encoder))
    stage->wanted->decision = stage->run->decision;
  leave_run (stage, next);
  drop_plan (stage);
  if (project != NULL)
    {
      g_object_unref (stage->wanted);
      stage->wanted = ts_runs_load (&stage->runs, project);
    }
  else if (plan->kind == TS_PLAN_OPEN)
    ts_runs_clear (&stage->runs);

  stage->blank = FALSE;
  stage->data_error = g_steal_pointer (&outcome->data_error);
  stage->run = g_object_ref (stage->wanted);
  stage->run->typed |= plan->options.thetas_path != NULL && !next->repeatable;
  ts_runs_update (&stage->runs, stage->run, next);
  if (ts_plan_replaces_all (plan))
    stage->class->replacing (stage->owner, plan, project);

  ts_player_load (stage->player, g_steal_pointer (&outcome->training), next);
  if (project != NULL && project->pending != NULL)
    offer_settings (stage, project->pending);
  else
    offer_settings (stage, plan->kind == TS_PLAN_RESUME ? stage->settings : &next->model->settings);
  if (next->dataset == NULL)
    ts_canvas_clear (stage->canvas, FALSE);
  ts_canvas_set_dataset (stage->canvas, next->dataset);
}

void
ts_stage_abandon (TsStage *stage, const TsSettings *settings)
{
  const TsSettings *own = stage->run != NULL ? &stage->run->snapshot->model->settings : settings;

  drop_plan (stage);
  g_object_unref (stage->wanted);
  stage->wanted = stage->run != NULL ? g_object_ref (stage->run) : create_blank ();
  offer_settings (stage, ts_settings_compare (settings, own) <= TS_EFFECT_LIVE ? settings : own);
}

static void
want_trials (TsStage *stage)
{
  TsOptions options = { .settings = *stage->settings };
  TsPlan *plan;

  if (stage->run->typed || !ts_trials_are_wanted (stage->run->snapshot->dataset->data, &options))
    return;

  plan = ts_stage_plan_restart (stage, stage->settings);
  plan->tries = TRUE;
  ts_stage_want_new_run (stage, plan);
}

static void
on_loaded (gpointer owner, const TsPlan *plan, TsOutcome *outcome, const GError *error)
{
  TsStage *stage = owner;
  gboolean play = stage->will_play;
  guint steps = stage->steps_owed;

  if (outcome != NULL)
    adopt (stage, plan, outcome);
  if (outcome != NULL && plan->leads_to_trials)
    want_trials (stage);
  stage->class->arrived (stage->owner, plan, outcome, error, steps, play);
}

gboolean
ts_stage_is_beginning (const TsStage *stage)
{
  return stage->plan != NULL
         && (stage->plan->kind == TS_PLAN_OPEN || stage->plan->kind == TS_PLAN_BEGIN);
}

TsRunRecord *
ts_stage_get_edited_run (const TsStage *stage)
{
  if (stage->wanted->snapshot != NULL)
    return stage->wanted;
  return stage->wanted->trunk;
}

TsPlan *
ts_stage_plan_restart (const TsStage *stage, const TsSettings *settings)
{
  TsRunRecord *run = ts_stage_get_edited_run (stage);
  const TsSettings *before;
  TsPlan *plan;

  if (run == NULL)
    {
      plan = ts_plan_copy (stage->plan);
      before = &stage->plan->options.settings;
    }
  else
    {
      plan = ts_plan_new (TS_PLAN_BEGIN, run->snapshot->origin->source,
                          &run->snapshot->origin->options);
      plan->weights = run->starts_trained ? NULL : ts_model_ref (run->snapshot->start);
      plan->trials = json_incref (run->snapshot->trials);
      before = &run->snapshot->model->settings;
    }

  plan->leads_to_trials |= settings->recipe == TS_RECIPE_AUTO && before->recipe != TS_RECIPE_AUTO;
  if (!ts_settings_share_start (before, settings))
    g_clear_pointer (&plan->weights, ts_model_unref);
  plan->options.settings = *settings;
  return plan;
}

gboolean
ts_stage_can_restart (const TsStage *stage)
{
  TsRunRecord *run = ts_stage_get_edited_run (stage);

  if (run == NULL)
    return ts_stage_is_beginning (stage);
  return run == stage->run ? run->snapshot->dataset != NULL : run->snapshot->origin->source != NULL;
}

void
ts_stage_restart (TsStage *stage, const TsSettings *settings)
{
  gboolean amends = ts_stage_get_edited_run (stage) == NULL;
  gboolean typed = amends && stage->wanted->typed;
  gboolean starts_trained = amends && stage->wanted->starts_trained;
  TsRunRecord *run = ts_stage_want_new_run (stage, ts_stage_plan_restart (stage, settings));

  run->typed = typed && run->plan->weights != NULL;
  run->starts_trained = starts_trained;
}

TsPlan *
ts_stage_plan_branch (const TsStage *stage)
{
  TsCheckpoint *shown = ts_player_get_shown (stage->player);
  TsPlan *plan = ts_plan_new (TS_PLAN_RESUME, NULL, NULL);

  plan->checkpoint = shown != NULL ? ts_checkpoint_ref (shown) : NULL;
  return plan;
}

void
ts_stage_close (TsStage *stage)
{
  g_clear_object (&stage->run);
  ts_runs_clear (&stage->runs);
  ts_canvas_clear (stage->canvas, FALSE);
  ts_stage_want_new_run (stage, ts_plan_new (TS_PLAN_BLANK, NULL, NULL));
  show_blank (stage);
}

TsStage *
ts_stage_new (const TsStageClass *stage_class, gpointer owner)
{
  TsStage *stage = g_new0 (TsStage, 1);

  stage->class = stage_class;
  stage->owner = owner;
  stage->loader = ts_loader_new (on_loaded, stage);
  stage->player = ts_player_new (on_snapshot, stage);
  stage->canvas = ts_canvas_new (stage_class->changed, owner);
  ts_runs_init (&stage->runs);
  stage->wanted = create_blank ();
  stage->settings = g_rc_box_new (TsSettings);
  ts_settings_init (stage->settings);
  return stage;
}

void
ts_stage_free (TsStage *stage)
{
  ts_loader_free (stage->loader);
  ts_player_free (stage->player);
  ts_canvas_free (stage->canvas);
  g_object_unref (stage->runs.store);
  g_clear_object (&stage->run);
  g_object_unref (stage->wanted);
  g_clear_error (&stage->data_error);
  g_rc_box_release (stage->settings);
  g_clear_pointer (&stage->plan, ts_plan_free);
  g_free (stage);
}
