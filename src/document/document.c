#include "document/document.h"

#include "document/decider.h"
#include "document/undo.h"
#include "settings/edits.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>

enum
{
  PROP_DATA = 1,
  PROP_SETTINGS,
  PROP_DATASET,
  PROP_SKETCH,
  PROP_PLANE,
  PROP_MODEL,
  PROP_SNAPSHOT,
  PROP_PREDICTOR,
  PROP_TRIALS,
  PROP_FOCUS,
  PROP_FAILURE,
  PROP_LOADING,
  PROP_SAVING,
  PROP_PATH,
  PROP_PLAYING,
  PROP_INCLUDES_DATA,
  N_PROPERTIES,
};

struct _TsDocument
{
  GObject parent_instance;

  TsStage *stage;
  TsUndo undo;

  TsPlan *unconfirmed; /* would discard unsaved work, once the user agrees */
  guint n_openings;
  guint64 opened_at; /* these three are revisions */
  guint64 saved_at;
  guint64 given_up_at;
  char *path;
  char *version;
  gboolean includes_data;
  TsJob *saving;

  TsFocus *focus;      /* a counted box that is replaced whole, so a change moves it */
  json_t *trials_json; /* of the run on show when the trials were last asked for */
  TsTrials *trials;
  TsDecider *decider;

  GValue announced[N_PROPERTIES];
};

G_DEFINE_FINAL_TYPE (TsDocument, ts_document, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPERTIES];

/* Notifies each property that is no longer what listeners last heard. */
static void
announce (TsDocument *self)
{
  for (int id = 1; id < N_PROPERTIES; id++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (self), properties[id]->name, &value);
      if (g_param_values_cmp (properties[id], &value, &self->announced[id]) != 0)
        {
          g_value_copy (&value, &self->announced[id]);
          g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
        }
    }
  g_signal_emit_by_name (self, "changed");
}

static void
report (TsDocument *self, const char *heading, const GError *error)
{
  if (error != NULL)
    g_signal_emit_by_name (self, "problem", heading, error->message);
}

/* What the document holds. */

TsSnapshot *
ts_document_get_snapshot (TsDocument *self)
{
  return ts_player_get_snapshot (self->stage->player);
}

TsDataset *
ts_document_get_dataset (TsDocument *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self);

  return snapshot != NULL ? snapshot->dataset : NULL;
}

TsData *
ts_document_get_data (TsDocument *self)
{
  TsDataset *dataset = ts_document_get_dataset (self);

  return dataset != NULL ? dataset->data : NULL;
}

const TsSettings *
ts_document_get_settings (TsDocument *self)
{
  return ts_document_get_snapshot (self) != NULL ? self->stage->settings : NULL;
}

TsCheckpoint *
ts_document_get_shown_checkpoint (TsDocument *self)
{
  return ts_player_get_shown (self->stage->player);
}

TsModel *
ts_document_get_model (TsDocument *self)
{
  return ts_player_get_model (self->stage->player);
}

TsModel *
ts_document_get_predictor (TsDocument *self)
{
  TsModel *model = ts_document_get_model (self);
  TsDataset *dataset = ts_document_get_dataset (self);
  TsRunRecord *run = self->stage->run;
  gboolean lasts = ts_document_is_at_rest (self) && ts_document_get_epoch (self) > 0;

  return ts_decider_get_model (self->decider, model,
                               run != NULL ? &run->decision : &(TsDecision){ 0 },
                               lasts ? dataset : NULL);
}

gint64
ts_document_get_epoch (TsDocument *self)
{
  return ts_player_get_epoch (self->stage->player);
}

double
ts_document_get_cost (TsDocument *self)
{
  return ts_player_get_cost (self->stage->player);
}

double
ts_document_get_pace (TsDocument *self)
{
  return ts_player_get_pace (self->stage->player);
}

gboolean
ts_document_is_at_rest (TsDocument *self)
{
  return self->stage->plan == NULL && ts_player_is_at_rest (self->stage->player);
}

gboolean
ts_document_is_playing (TsDocument *self)
{
  return self->stage->plan != NULL ? self->stage->will_play
                                   : ts_player_is_playing (self->stage->player);
}

TsStop
ts_document_get_stop (TsDocument *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self);

  if (snapshot == NULL || ts_player_get_shown (self->stage->player) != NULL)
    return TS_STOP_NONE;
  return ts_document_is_at_rest (self) ? snapshot->stop : TS_STOP_NONE;
}

gboolean
ts_document_is_blank (TsDocument *self)
{
  return self->stage->blank;
}

GListModel *
ts_document_get_runs (TsDocument *self)
{
  return G_LIST_MODEL (self->stage->runs.store);
}

TsRunRecord *
ts_document_get_run (TsDocument *self)
{
  return self->stage->run;
}

gboolean
ts_document_is_busy (TsDocument *self)
{
  return self->stage->plan != NULL || self->saving != NULL;
}

guint
ts_document_count_openings (TsDocument *self)
{
  return self->n_openings;
}

gboolean
ts_document_is_trying (TsDocument *self)
{
  return self->stage->plan != NULL && self->stage->plan->tries;
}

TsTrials *
ts_document_get_trials (TsDocument *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self);
  json_t *json = snapshot != NULL ? snapshot->trials : NULL;

  if (json == self->trials_json)
    return self->trials;

  json_decref (self->trials_json);
  self->trials_json = json_incref (json);
  g_clear_pointer (&self->trials, ts_trials_unref);
  self->trials = ts_trials_from_json (json);
  return self->trials;
}

TsPlane *
ts_document_get_plane (TsDocument *self)
{
  return ts_canvas_get_plane (self->stage->canvas);
}

const TsBoundaryWish *
ts_document_get_wish (TsDocument *self)
{
  return ts_canvas_get_wish (self->stage->canvas);
}

TsSketch *
ts_document_get_sketch (TsDocument *self)
{
  return ts_canvas_get_sketch (self->stage->canvas);
}

const TsFocus *
ts_document_get_focus (TsDocument *self)
{
  return self->focus;
}

const char *
ts_document_get_path (TsDocument *self)
{
  return self->path;
}

const GError *
ts_document_get_data_error (TsDocument *self)
{
  return self->stage->data_error;
}

TsJob *
ts_document_get_loading (TsDocument *self)
{
  return ts_loader_get_job (self->stage->loader);
}

const TsLoadFailure *
ts_document_get_failure (TsDocument *self)
{
  return ts_loader_get_failure (self->stage->loader);
}

/* Following the stage. */

static void
on_replacing (gpointer owner, const TsPlan *plan, const TsProject *project)
{
  TsDocument *self = owner;

  ts_undo_clear (&self->undo);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->version, g_free);
  self->includes_data = project != NULL && project->includes_data;
  self->opened_at = self->stage->runs.revision;
  self->saved_at = plan != NULL && plan->is_draft ? 0 : self->opened_at;
  if (plan == NULL || project == NULL)
    return;

  self->path = g_strdup (plan->is_draft ? plan->saved_path : plan->model_path);
  self->version = g_strdup (plan->is_draft ? plan->saved_version : project->version);
}

static TsFocus
keep_within (TsFocus focus, const TsSnapshot *snapshot)
{
  if (snapshot == NULL || snapshot->dataset == NULL || focus.row >= snapshot->dataset->n_rows)
    focus.row = 0;
  focus.layer = snapshot != NULL ? MIN (focus.layer, snapshot->model->network.n_layers - 1) : 0;
  return focus;
}

static void
on_arrived (gpointer owner, const TsPlan *plan, const TsOutcome *outcome, const GError *error,
            guint steps, gboolean play)
{
  TsDocument *self = owner;
  gboolean fleeting = self->stage->wanted->fleeting;
  TsFocus focus = keep_within (*self->focus, ts_document_get_snapshot (self));

  if (outcome == NULL)
    {
      ts_undo_abandon (&self->undo, self->stage);
      if (plan->kind == TS_PLAN_OPEN_MODEL)
        report (self, _ ("Could Not Open the Model"), error);
      else if (!ts_plan_reads_data (plan))
        report (self, _ ("Could Not Make That Change"), error);
      return;
    }

  ts_document_set_focus (self, &focus);
  if (plan->kind == TS_PLAN_CLEAR)
    g_signal_emit_by_name (self, "cleared");
  report (self, _ ("Opened With Other Settings"), outcome->setback);
  for (guint i = 0; i < steps; i++)
    (self->stage->steps_by_update ? ts_document_step_update : ts_document_step) (self);
  if (play)
    ts_document_set_playing (self, TRUE);
  self->stage->wanted->fleeting = play && fleeting;
  if (ts_document_is_trying (self))
    ts_stage_proceed (self->stage);
}

void
ts_document_cancel_loading (TsDocument *self)
{
  if (ts_document_is_trying (self))
    {
      /* Settings that were edited meanwhile are kept. */
      TsPlan *plan = ts_plan_copy (self->stage->plan);

      plan->tries = FALSE;
      ts_stage_want_new_run (self->stage, plan);
      ts_stage_proceed (self->stage);
    }
  else if (self->stage->plan != NULL)
    ts_undo_abandon (&self->undo, self->stage);
}

void
ts_document_dismiss_failure (TsDocument *self)
{
  ts_loader_dismiss_failure (self->stage->loader);
  announce (self);
}

void
ts_document_show_run (TsDocument *self, TsRunRecord *run)
{
  if (run == self->stage->wanted)
    return;

  ts_stage_want_run (self->stage, run, &run->snapshot->model->settings);
  ts_stage_proceed (self->stage);
}

void
ts_document_locate_data (TsDocument *self, TsSource *source)
{
  ts_stage_want_data (self->stage, source);
  ts_stage_proceed (self->stage);
}

/* Saving. */

const char *
ts_document_get_version (TsDocument *self)
{
  return self->version;
}

gboolean
ts_document_get_includes_data (TsDocument *self)
{
  return self->includes_data;
}

void
ts_document_set_includes_data (TsDocument *self, gboolean includes_data)
{
  self->stage->runs.revision += self->path != NULL && includes_data != self->includes_data;
  self->includes_data = includes_data;
  announce (self);
}

TsJob *
ts_document_get_saving (TsDocument *self)
{
  return self->saving;
}

void
ts_document_set_saving (TsDocument *self, TsJob *job)
{
  g_clear_pointer (&self->saving, ts_job_unref);
  self->saving = job != NULL ? ts_job_ref (job) : NULL;
  announce (self);
}

guint64
ts_document_get_revision (TsDocument *self)
{
  return self->stage->runs.revision;
}

gboolean
ts_document_is_modified (TsDocument *self)
{
  return self->stage->runs.revision != self->saved_at
         && ts_runs_choose (&self->stage->runs, self->stage->run) != NULL;
}

gboolean
ts_document_has_unsaved_work (TsDocument *self)
{
  const TsSource *source = self->stage->wanted->plan != NULL
                               ? self->stage->wanted->plan->source
                               : self->stage->wanted->snapshot->origin->source;

  return ts_document_is_modified (self)
         && (self->path != NULL || self->stage->wanted->typed
             || ts_runs_are_precious (&self->stage->runs)
             || (source != NULL && source->kind == TS_SOURCE_TEXT));
}

TsRunRecord *
ts_document_get_chosen_run (TsDocument *self)
{
  return ts_runs_choose (&self->stage->runs, self->stage->run);
}

static gboolean
shows_trained_moment (TsDocument *self)
{
  return ts_player_get_shown (self->stage->player) != NULL && ts_document_get_epoch (self) > 0
         && ts_document_get_dataset (self) != NULL;
}

TsModel *
ts_document_get_chosen_model (TsDocument *self)
{
  TsRunRecord *run = ts_document_get_chosen_run (self);

  if (shows_trained_moment (self))
    return ts_document_get_model (self);
  return run != NULL ? run->snapshot->model : NULL;
}

void
ts_document_keep_moment (TsDocument *self)
{
  if (self->stage->plan != NULL || !shows_trained_moment (self))
    return;

  ts_stage_want_new_run (self->stage, ts_stage_plan_branch (self->stage))->pinned = TRUE;
  ts_stage_proceed (self->stage);
}

/* Opening must not be waited for, or what it brings would be saved instead. */
gboolean
ts_document_is_up_to_date (TsDocument *self)
{
  return ts_player_has_answered (self->stage->player)
         && (self->stage->plan == NULL || ts_plan_replaces_all (self->stage->plan));
}

TsProject *
ts_document_dup_project (TsDocument *self)
{
  TsProject *project = ts_runs_dup_project (&self->stage->runs, self->stage->run);

  project->includes_data = self->includes_data;
  if (self->stage->run != NULL && self->stage->plan == NULL
      && ts_settings_compare (self->stage->settings, &self->stage->run->snapshot->model->settings)
             == TS_EFFECT_LIVE)
    project->pending = g_memdup2 (self->stage->settings, sizeof *self->stage->settings);
  return project;
}

void
ts_document_mark_saved (TsDocument *self, const char *path, const char *version, guint64 revision)
{
  if (revision < self->opened_at)
    return;

  g_free (self->path);
  g_free (self->version);
  self->path = g_strdup (path);
  self->version = g_strdup (version);
  self->saved_at = revision;
  announce (self);
  g_signal_emit_by_name (self, "saved");
}

/* Opening, which asks first where work would be lost. */

void
ts_document_close (TsDocument *self)
{
  on_replacing (self, NULL, NULL);
  ts_stage_close (self->stage);
  self->opened_at = self->saved_at = self->stage->runs.revision;
}

/* Takes @plan. Trying a failed source again does not ask again about the same work. */
static void
open_unless_losing (TsDocument *self, TsPlan *plan)
{
  const TsLoadFailure *failure = ts_document_get_failure (self);
  gboolean retries = failure != NULL && failure->source == plan->source
                     && self->given_up_at == self->stage->runs.revision;

  self->n_openings++;
  g_clear_pointer (&self->unconfirmed, ts_plan_free);
  self->unconfirmed = plan;
  if (ts_document_has_unsaved_work (self) && !retries)
    g_signal_emit_by_name (self, "confirm-discard");
  else
    ts_document_confirm_discard (self);
}

void
ts_document_confirm_discard (TsDocument *self)
{
  if (self->unconfirmed == NULL)
    return;

  self->given_up_at = self->stage->runs.revision;
  ts_stage_want_new_run (self->stage, g_steal_pointer (&self->unconfirmed));
  ts_stage_proceed (self->stage);
}

void
ts_document_open (TsDocument *self, TsSource *source, const TsDataOptions *options)
{
  TsPlan *plan = ts_plan_new (TS_PLAN_OPEN, source, options);

  /* With nothing open yet, the settings are a command line's, and were meant for this data. */
  plan->inherits = self->stage->run != NULL || self->stage->blank;
  plan->options.settings = *self->stage->settings;
  open_unless_losing (self, plan);
}

void
ts_document_open_with (TsDocument *self, TsSource *source, const TsOptions *options)
{
  TsPlan *plan = ts_plan_new (TS_PLAN_OPEN, source, &options->data);

  if (self->stage->run == NULL)
    ts_stage_set_settings (self->stage, &options->settings);
  plan->options.settings = options->settings;
  plan->options.thetas_path = g_strdup (options->thetas_path);
  open_unless_losing (self, plan);
}

void
ts_document_open_model (TsDocument *self, const char *path, int number)
{
  TsPlan *plan = ts_plan_new (TS_PLAN_OPEN_MODEL, NULL, NULL);

  plan->model_path = g_strdup (path);
  plan->run_number = number;
  open_unless_losing (self, plan);
}

void
ts_document_open_draft (TsDocument *self, const char *draft, const char *path, const char *version)
{
  TsPlan *plan = ts_plan_new (TS_PLAN_OPEN_MODEL, NULL, NULL);

  plan->model_path = g_strdup (draft);
  plan->is_draft = TRUE;
  plan->saved_path = g_strdup (path);
  plan->saved_version = g_strdup (version);
  open_unless_losing (self, plan);
}

void
ts_document_clear (TsDocument *self)
{
  open_unless_losing (self, ts_plan_new (TS_PLAN_CLEAR, NULL, NULL));
}

/* Edits. */

static gboolean
check_has_data (TsDocument *self, GError **error)
{
  if (!ts_stage_can_restart (self->stage))
    g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_COMBINATION,
                         _ ("Settings can only change once there is data"));
  return ts_stage_can_restart (self->stage);
}

gboolean
ts_document_set_settings (TsDocument *self, const TsSettings *settings, GError **error)
{
  TsData *data = ts_document_get_data (self);
  const TsPlan *plan = self->stage->plan;
  TsSettings resolved = *settings;
  TsEffect effect;
  TsEdit *edit;

  if (!check_has_data (self, error)
      || (data != NULL && (plan == NULL || plan->kind != TS_PLAN_OPEN)
          && !ts_recipe_resolve (&resolved, data, error)))
    return FALSE;

  effect = ts_settings_compare (self->stage->settings, &resolved);
  if (effect == TS_EFFECT_NONE && resolved.given == self->stage->settings->given)
    return TRUE;

  edit = ts_edit_begin (self->stage, TS_EDIT_SETTINGS);
  if (effect >= TS_EFFECT_RESTART || ts_stage_is_beginning (self->stage))
    ts_stage_restart (self->stage, &resolved);
  ts_stage_set_settings (self->stage, &resolved);
  ts_edit_end (edit, self->stage, &self->undo);
  return TRUE;
}

gboolean
ts_document_adopt_trial (TsDocument *self, const TsTrials *trials, int index, GError **error)
{
  TsSettings settings = *self->stage->settings;
  TsEdit *edit;
  TsPlan *plan;

  ts_trials_adopt (trials, index, &settings);
  if (!check_has_data (self, error)
      || !ts_recipe_resolve (&settings, ts_document_get_data (self), error))
    return FALSE;

  edit = ts_edit_begin (self->stage, TS_EDIT_SETTINGS);
  plan = ts_stage_plan_restart (self->stage, &settings);
  plan->tries = plan->leads_to_trials = FALSE;
  json_decref (plan->trials);
  plan->trials = ts_trials_to_json (trials);
  ts_stage_want_new_run (self->stage, plan);
  ts_stage_set_settings (self->stage, &settings);
  ts_edit_end (edit, self->stage, &self->undo);
  return TRUE;
}

/* Takes @plan, whose run goes on from the weights on show, and goes on training if they were. */
static void
change_points (TsDocument *self, TsPlan *plan)
{
  TsModel *model = ts_document_get_model (self);
  gboolean playing = ts_document_is_playing (self);
  TsRunRecord *run;

  plan->options.settings = *self->stage->settings;
  g_clear_pointer (&plan->weights, ts_model_unref);
  plan->weights = model != NULL ? ts_model_ref (model) : NULL;
  run = ts_stage_want_new_run (self->stage, plan);
  run->starts_trained = ts_document_get_epoch (self) > 0
                        || (self->stage->run != NULL && self->stage->run->starts_trained);
  run->fleeting = self->stage->will_play = playing && plan->kind != TS_PLAN_BLANK;
  self->stage->supersedes = run->fleeting && self->stage->run != NULL && self->stage->run->fleeting;
}

const TsDataOptions *
ts_document_get_data_options (TsDocument *self)
{
  TsRunRecord *run = ts_stage_get_edited_run (self->stage);

  return run != NULL ? &run->snapshot->origin->options : &self->stage->plan->options.data;
}

/* A sample with other noise, or of another size, is still the same problem. */
static gboolean
only_regenerates (const TsDataOptions *before, const TsDataOptions *after)
{
  TsDataOptions regenerated = *before;

  regenerated.values[TS_DATA_OPTION_NOISE] = after->values[TS_DATA_OPTION_NOISE];
  regenerated.values[TS_DATA_OPTION_ROWS] = after->values[TS_DATA_OPTION_ROWS];
  return ts_data_options_equal (&regenerated, after);
}

void
ts_document_set_data_options (TsDocument *self, const TsDataOptions *options)
{
  gboolean regenerates;
  TsEdit *edit;
  TsPlan *plan;

  if (!ts_stage_can_restart (self->stage))
    return;
  if (ts_data_options_equal (options, ts_document_get_data_options (self)))
    {
      ts_document_dismiss_failure (self);
      return;
    }

  regenerates = only_regenerates (ts_document_get_data_options (self), options);
  edit = ts_edit_begin (self->stage, regenerates ? TS_EDIT_SAMPLE : TS_EDIT_COLUMNS);
  plan = ts_stage_plan_restart (self->stage, self->stage->settings);
  ts_data_options_copy (&plan->options.data, options);
  plan->leads_to_trials |= plan->tries || !regenerates;
  plan->tries = FALSE;
  g_clear_pointer (&plan->weights, ts_model_unref);
  if (regenerates && plan->kind == TS_PLAN_BEGIN)
    change_points (self, plan);
  else
    ts_stage_want_new_run (self->stage, plan);
  ts_edit_end (edit, self->stage, &self->undo);
}

void
ts_document_set_decision (TsDocument *self, const TsDecision *decision, gboolean slides)
{
  TsRunRecord *run = self->stage->run;
  TsEdit *edit;

  if (run == NULL || ts_decision_equal (decision, &run->decision))
    return;

  edit = ts_edit_begin (self->stage, TS_EDIT_DECIDE);
  edit->decision = *decision;
  edit->slides = slides;
  g_ptr_array_add (edit->subjects, g_object_ref (run));
  ts_edit_end (edit, self->stage, &self->undo);
}

static gboolean
set_decision_option (TsDocument *self, const char *name, const char *value, GError **error)
{
  const TsEncoder *encoder = self->stage->run->snapshot->model->encoder;
  TsDecision decision = self->stage->run->decision;

  /* New costs end a threshold that was set by hand. */
  decision.has_threshold &= !g_str_equal (name, "costs");
  if (!ts_decision_set (&decision, name, value, error)
      || !ts_decision_check (&decision, encoder->task, encoder->n_classes, error))
    return FALSE;

  ts_document_set_decision (self, &decision, FALSE);
  return TRUE;
}

gboolean
ts_document_set_option (TsDocument *self, const char *name, const char *value, GError **error)
{
  g_auto (TsOptions) options = { .settings = *self->stage->settings };

  if (ts_decision_has_option (name) && self->stage->run != NULL)
    return set_decision_option (self, name, value, error);
  if (!check_has_data (self, error))
    return FALSE;

  ts_data_options_copy (&options.data, ts_document_get_data_options (self));
  if (!ts_options_edit (&options, name, value, error))
    return FALSE;
  if (ts_data_options_equal (&options.data, ts_document_get_data_options (self)))
    return ts_document_set_settings (self, &options.settings, error);

  ts_document_set_data_options (self, &options.data);
  return TRUE;
}

gboolean
ts_document_can_reload_data (TsDocument *self)
{
  return self->stage->run != NULL && self->stage->plan == NULL
         && ts_origin_get_path (self->stage->run->snapshot->origin) != NULL
         && !g_error_matches (self->stage->data_error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

void
ts_document_reload_data (TsDocument *self)
{
  TsEdit *edit;
  TsPlan *plan;

  if (!ts_document_can_reload_data (self))
    return;

  edit = ts_edit_begin (self->stage, TS_EDIT_COLUMNS);
  plan = ts_stage_plan_restart (self->stage, self->stage->settings);
  plan->rereads = TRUE;
  ts_stage_want_new_run (self->stage, plan);
  ts_edit_end (edit, self->stage, &self->undo);
}

void
ts_document_end_stroke (TsDocument *self)
{
  TsSketch *sketch = ts_document_get_sketch (self);
  g_autoptr (TsEdit) edit = ts_edit_begin (self->stage, TS_EDIT_POINTS);
  const TsDataOptions *options;
  TsSource *source;

  if (sketch == NULL || !ts_sketch_end_stroke (sketch))
    return;

  source = ts_sketch_get_source (sketch, &options);
  change_points (self,
                 ts_plan_new (source != NULL ? TS_PLAN_BEGIN : TS_PLAN_BLANK, source, options));
  self->stage->runs.revision++;
  ts_edit_end (g_steal_pointer (&edit), self->stage, &self->undo);
}

/* Whether the run on its way is the one on show, but for typed weights. */
static gboolean
awaits_typed_weights (const TsStage *stage)
{
  const TsRunRecord *wanted = stage->wanted;
  const TsModel *shown = ts_player_get_model (stage->player);

  if (wanted->plan == NULL || !wanted->typed)
    return FALSE;
  if (wanted->plan->kind == TS_PLAN_RESUME)
    return wanted->trunk == stage->run;
  return wanted->plan->weights != NULL && wanted->plan->weights->encoder == shown->encoder
         && ts_settings_compare (&wanted->plan->weights->settings, &shown->settings)
                <= TS_EFFECT_LIVE
         && ts_settings_compare (stage->settings, &shown->settings) <= TS_EFFECT_LIVE;
}

/* The plan that sets a weight of the moment shown, after any others that are on their way. NULL if
 * the network on show is being replaced by another. */
static TsPlan *
plan_typing (TsDocument *self, TsTypedWeight weight)
{
  gboolean continues = awaits_typed_weights (self->stage);
  TsPlan *plan;

  if (self->stage->plan != NULL && !continues)
    return NULL;

  if (continues)
    plan = ts_plan_copy (self->stage->plan);
  else if (ts_document_get_epoch (self) > 0 || ts_document_is_playing (self))
    plan = ts_stage_plan_branch (self->stage);
  else
    {
      plan = ts_stage_plan_restart (self->stage, self->stage->settings);
      g_clear_pointer (&plan->weights, ts_model_unref);
      plan->weights = ts_model_ref (ts_document_get_model (self));
    }

  if (plan->kind == TS_PLAN_RESUME)
    g_array_append_val (plan->typed, weight);
  else
    {
      g_autoptr (TsModel) before = plan->weights;

      plan->weights = ts_model_new_with_weight (before, weight.index, weight.value);
    }
  return plan;
}

void
ts_document_set_weight (TsDocument *self, gsize index, float value)
{
  gboolean playing = ts_document_is_playing (self);
  TsPlan *plan = ts_document_get_dataset (self) != NULL
                     ? plan_typing (self, (TsTypedWeight){ index, value })
                     : NULL;
  TsEdit *edit;

  if (plan == NULL)
    return;

  edit = ts_edit_begin (self->stage, TS_EDIT_WEIGHT);
  ts_stage_want_new_run (self->stage, plan)->typed = TRUE;
  self->stage->will_play = playing;
  self->stage->supersedes = ts_player_get_shown (self->stage->player) == NULL
                            && (playing || ts_run_record_is_only_typed (self->stage->run));
  self->stage->runs.revision++;
  ts_edit_end (edit, self->stage, &self->undo);
}

void
ts_document_begin_run (TsDocument *self, const TsSettings *settings, TsModel *start)
{
  TsSettings copy = *settings;
  TsEdit *edit;
  TsPlan *plan;

  if (!ts_stage_can_restart (self->stage))
    return;

  edit = ts_edit_begin (self->stage, start != NULL ? TS_EDIT_WEIGHT : TS_EDIT_SETTINGS);
  plan = ts_stage_plan_restart (self->stage, &copy);
  plan->tries = plan->leads_to_trials = FALSE;
  ts_set_counted (&plan->weights, start, ts_model);
  ts_stage_want_new_run (self->stage, plan)->typed = start != NULL;
  self->stage->supersedes = start != NULL && ts_run_record_is_only_typed (self->stage->run);
  self->stage->runs.revision++;
  ts_edit_end (edit, self->stage, &self->undo);
}

void
ts_document_begin_swept_run (TsDocument *self, const TsSettings *settings, TsSetting swept)
{
  if (!ts_stage_can_restart (self->stage))
    return;

  ts_document_begin_run (self, settings, NULL);
  self->stage->wanted->swept = swept;
}

void
ts_document_load_thetas (TsDocument *self, const char *path)
{
  TsSettings settings = *self->stage->settings;
  TsEdit *edit;
  TsPlan *plan;

  if (!ts_stage_can_restart (self->stage))
    return;

  edit = ts_edit_begin (self->stage, TS_EDIT_WEIGHT);
  ts_settings_unset (&settings, TS_SETTING_HIDDEN);
  plan = ts_stage_plan_restart (self->stage, &settings);
  g_clear_pointer (&plan->weights, ts_model_unref);
  g_free (plan->options.thetas_path);
  plan->options.thetas_path = g_strdup (path);
  ts_stage_want_new_run (self->stage, plan);
  self->stage->runs.revision++;
  ts_edit_end (edit, self->stage, &self->undo);
}

void
ts_document_delete_runs (TsDocument *self, TsRunRecord *const *runs, guint n_runs)
{
  TsEdit *edit = ts_edit_begin (self->stage, TS_EDIT_DELETE);

  for (guint i = 0; i < n_runs; i++)
    g_ptr_array_add (edit->subjects, g_object_ref (runs[i]));
  ts_edit_end (edit, self->stage, &self->undo);
}

void
ts_document_rename_run (TsDocument *self, TsRunRecord *run, const char *name)
{
  g_autofree char *trimmed = g_strstrip (g_utf8_make_valid (name, -1));
  TsEdit *edit;

  if (*trimmed != '\0' ? g_strcmp0 (trimmed, run->name) == 0 : run->given_name == NULL)
    return;

  edit = ts_edit_begin (self->stage, TS_EDIT_RENAME);
  edit->name = *trimmed != '\0' ? g_steal_pointer (&trimmed) : NULL;
  g_ptr_array_add (edit->subjects, g_object_ref (run));
  ts_edit_end (edit, self->stage, &self->undo);
}

gboolean
ts_document_can_undo (TsDocument *self)
{
  return ts_undo_can_move (&self->undo, self->stage, TRUE);
}

gboolean
ts_document_can_redo (TsDocument *self)
{
  return ts_undo_can_move (&self->undo, self->stage, FALSE);
}

guint
ts_document_count_edits (TsDocument *self)
{
  return self->undo.n_moves;
}

void
ts_document_undo (TsDocument *self)
{
  ts_undo_move (&self->undo, self->stage, TRUE);
}

void
ts_document_redo (TsDocument *self)
{
  ts_undo_move (&self->undo, self->stage, FALSE);
}

/* Steering the run. */

void
ts_document_reset (TsDocument *self)
{
  if (!ts_stage_can_restart (self->stage))
    return;

  ts_stage_restart (self->stage, self->stage->settings);
  ts_stage_proceed (self->stage);
}

static void
lift_limits (TsDocument *self, TsStop stop)
{
  TsSettings settings = *self->stage->settings;
  double cost = ts_document_get_cost (self);
  g_autofree char *change =
      ts_settings_lift_limits (&settings, ts_document_get_epoch (self), cost,
                               stop == TS_STOP_PRECISION && cost < settings.precision);

  if (change == NULL && stop == TS_STOP_EARLY)
    change = g_strdup (_ ("Carrying on with fresh patience"));
  if (change == NULL || !ts_recipe_resolve (&settings, ts_document_get_data (self), NULL))
    return;

  /* A recipe may answer more epochs with a change that this run cannot take. */
  if (ts_settings_compare (self->stage->settings, &settings) > TS_EFFECT_LIVE)
    ts_stage_restart (self->stage, &settings);
  ts_stage_set_settings (self->stage, &settings);
  g_signal_emit_by_name (self, "message", change);
}

/* Makes sure that training has somewhere to go, which may be a branch or a new start. */
static gboolean
prepare_to_train (TsDocument *self)
{
  g_autoptr (GError) error = NULL;
  TsStop stop = ts_document_get_stop (self);

  if (self->stage->plan != NULL || ts_document_get_dataset (self) == NULL)
    return self->stage->plan != NULL;
  if (!ts_settings_check_trainable (self->stage->settings, &error))
    {
      report (self, _ ("This Network Cannot Be Trained"), error);
      return FALSE;
    }

  if (ts_player_get_shown (self->stage->player) != NULL)
    ts_stage_want_new_run (self->stage, ts_stage_plan_branch (self->stage));
  else if ((stop == TS_STOP_CONVERGED || stop == TS_STOP_DIVERGED || stop == TS_STOP_GRADIENT_CHECK)
           && ts_settings_compare (self->stage->settings,
                                   &self->stage->run->snapshot->model->settings)
                  == TS_EFFECT_NONE)
    ts_stage_restart (self->stage, self->stage->settings);
  else
    lift_limits (self, stop);
  return TRUE;
}

void
ts_document_set_playing (TsDocument *self, gboolean playing)
{
  if (playing == ts_document_is_playing (self) || (playing && !prepare_to_train (self)))
    return;

  self->stage->wanted->fleeting = FALSE;
  if (self->stage->plan != NULL)
    self->stage->will_play = playing;
  else if (playing)
    ts_player_play (self->stage->player);
  else
    ts_player_pause (self->stage->player);
  ts_stage_proceed (self->stage);
}

static void
step (TsDocument *self, gboolean one_update)
{
  if (!prepare_to_train (self))
    return;

  self->stage->will_play = FALSE;
  self->stage->steps_by_update = one_update;
  if (self->stage->plan != NULL)
    self->stage->steps_owed++;
  else
    ts_player_step (self->stage->player, one_update);
  ts_stage_proceed (self->stage);
}

void
ts_document_step (TsDocument *self)
{
  step (self, FALSE);
}

void
ts_document_step_update (TsDocument *self)
{
  step (self, TRUE);
}

TsSnapshot *
ts_document_get_update (TsDocument *self)
{
  TsSnapshot *snapshot = ts_player_get_snapshot (self->stage->player);

  return snapshot != NULL && snapshot->update_rows != NULL
                 && ts_player_get_shown (self->stage->player) == NULL
             ? snapshot
             : NULL;
}

/* What the views show. */

void
ts_document_set_pace (TsDocument *self, double pace)
{
  ts_player_set_pace (self->stage->player, pace);
  announce (self);
}

void
ts_document_show_checkpoint (TsDocument *self, TsCheckpoint *checkpoint)
{
  if (checkpoint == ts_player_get_shown (self->stage->player) || self->stage->plan != NULL)
    return;

  ts_player_show (self->stage->player, checkpoint);
  announce (self);
}

void
ts_document_set_wish (TsDocument *self, const TsBoundaryWish *wish)
{
  ts_canvas_set_wish (self->stage->canvas, wish);
}

void
ts_document_draw_on (TsDocument *self, TsBoundary *boundary)
{
  gboolean begins = ts_document_get_sketch (self) == NULL;

  ts_canvas_draw_on (self->stage->canvas, boundary);
  if (begins)
    announce (self);
}

void
ts_document_set_focus (TsDocument *self, const TsFocus *focus)
{
  TsFocus *previous = self->focus;

  self->focus = g_rc_box_dup (sizeof *focus, (TsFocus *) focus);
  g_rc_box_release (previous);
  announce (self);
}

/* The object. */

typedef gpointer (*Getter) (TsDocument *self);

#define BOXED(name, type, ref, unref)                                                              \
  {                                                                                                \
#name, #type, (Getter) ts_document_get_##name, (GBoxedCopyFunc) (ref),                         \
        (GBoxedFreeFunc) (unref)                                                                   \
  }

static const struct
{
  const char *name;
  const char *type;
  Getter get;
  GBoxedCopyFunc ref;
  GBoxedFreeFunc unref;
} boxed[] = {
  [PROP_DATA] = BOXED (data, TsData, ts_data_ref, ts_data_unref),
  [PROP_SETTINGS] = BOXED (settings, TsSettings, g_rc_box_acquire, g_rc_box_release),
  [PROP_DATASET] = BOXED (dataset, TsDataset, ts_dataset_ref, ts_dataset_unref),
  [PROP_SKETCH] = BOXED (sketch, TsSketch, ts_sketch_ref, ts_sketch_unref),
  [PROP_PLANE] = BOXED (plane, TsPlane, ts_plane_ref, ts_plane_unref),
  [PROP_MODEL] = BOXED (model, TsModel, ts_model_ref, ts_model_unref),
  [PROP_PREDICTOR] = BOXED (predictor, TsModel, ts_model_ref, ts_model_unref),
  [PROP_SNAPSHOT] = BOXED (snapshot, TsSnapshot, ts_snapshot_ref, ts_snapshot_unref),
  [PROP_TRIALS] = BOXED (trials, TsTrials, ts_trials_ref, ts_trials_unref),
  [PROP_FOCUS] = BOXED (focus, TsFocus, g_rc_box_acquire, g_rc_box_release),
  [PROP_FAILURE] = BOXED (failure, TsLoadFailure, ts_load_failure_ref, ts_load_failure_unref),
  [PROP_LOADING] = BOXED (loading, TsJob, ts_job_ref, ts_job_unref),
  [PROP_SAVING] = BOXED (saving, TsJob, ts_job_ref, ts_job_unref),
};

static void
ts_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TsDocument *self = TS_DOCUMENT (object);

  if (id == PROP_PATH)
    g_value_set_string (value, ts_document_get_path (self));
  else if (id == PROP_PLAYING)
    g_value_set_boolean (value, ts_document_is_playing (self));
  else if (id == PROP_INCLUDES_DATA)
    g_value_set_boolean (value, self->includes_data);
  else
    g_value_set_boxed (value, boxed[id].get (self));
}

static void
ts_document_finalize (GObject *object)
{
  TsDocument *self = TS_DOCUMENT (object);

  ts_undo_clear (&self->undo);
  ts_stage_free (self->stage);
  g_clear_pointer (&self->unconfirmed, ts_plan_free);
  g_clear_pointer (&self->saving, ts_job_unref);
  g_free (self->path);
  g_free (self->version);
  g_rc_box_release (self->focus);
  json_decref (self->trials_json);
  g_clear_pointer (&self->trials, ts_trials_unref);
  ts_decider_free (self->decider);
  for (int id = 1; id < N_PROPERTIES; id++)
    g_value_unset (&self->announced[id]);
  G_OBJECT_CLASS (ts_document_parent_class)->finalize (object);
}

static void
add_signal (const char *name, guint n_strings)
{
  g_signal_new (name, TS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                n_strings, G_TYPE_STRING, G_TYPE_STRING);
}

static void
ts_document_class_init (TsDocumentClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = ts_document_get_property;
  object_class->finalize = ts_document_finalize;

  for (gsize id = 1; id < G_N_ELEMENTS (boxed); id++)
    {
      GType type = g_type_from_name (boxed[id].type);

      if (type == 0)
        type = g_boxed_type_register_static (boxed[id].type, boxed[id].ref, boxed[id].unref);
      properties[id] = g_param_spec_boxed (boxed[id].name, NULL, NULL, type, flags);
    }
  properties[PROP_INCLUDES_DATA] = g_param_spec_boolean ("includes-data", NULL, NULL, FALSE, flags);
  properties[PROP_PATH] = g_param_spec_string ("path", NULL, NULL, NULL, flags);
  properties[PROP_PLAYING] = g_param_spec_boolean ("playing", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  add_signal ("changed", 0);
  add_signal ("saved", 0);
  add_signal ("cleared", 0);
  add_signal ("confirm-discard", 0);
  add_signal ("message", 1);
  add_signal ("problem", 2);
}

static void
ts_document_init (TsDocument *self)
{
  static const TsStageClass stage_class = { (void (*) (gpointer)) announce, on_replacing,
                                            on_arrived };

  self->decider = ts_decider_new ((void (*) (gpointer)) announce, self);
  self->stage = ts_stage_new (&stage_class, self);
  self->focus = g_rc_box_new0 (TsFocus);
  for (int id = 1; id < N_PROPERTIES; id++)
    g_value_init (&self->announced[id], properties[id]->value_type);
}

TsDocument *
ts_document_new (void)
{
  return g_object_new (TS_TYPE_DOCUMENT, NULL);
}
