#include "document/document.h"

#include "document/player.h"
#include "document/work.h"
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
  PROP_FOCUS,
  PROP_FAILURE,
  PROP_LOADING,
  PROP_PATH,
  PROP_PLAYING,
  N_PROPERTIES,
};

struct _TsDocument
{
  GObject parent_instance;

  TsLoader *loader;
  TsPlayer *player;
  TsCanvas *canvas;
  GPtrArray *earlier_runs;
  TsWork work;
  gboolean blank;

  /* Each is a counted box that is replaced whole, so that a change shows in its address. */
  TsSettings *settings; /* ahead of the run's own while a change is under way */
  TsFocus *focus;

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

static void
want_settings (TsDocument *self, const TsSettings *settings)
{
  TsSettings *previous = self->settings;

  self->settings = g_rc_box_dup (sizeof *settings, (TsSettings *) settings);
  g_rc_box_release (previous);
}

/* What the document holds. */

TsSnapshot *
ts_document_get_snapshot (TsDocument *self)
{
  return ts_player_get_snapshot (self->player);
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
  return ts_document_get_snapshot (self) != NULL ? self->settings : NULL;
}

TsCheckpoint *
ts_document_get_shown_checkpoint (TsDocument *self)
{
  return ts_player_get_shown (self->player);
}

TsModel *
ts_document_get_model (TsDocument *self)
{
  return ts_player_get_model (self->player);
}

gint64
ts_document_get_epoch (TsDocument *self)
{
  return ts_player_get_epoch (self->player);
}

double
ts_document_get_cost (TsDocument *self)
{
  return ts_player_get_cost (self->player);
}

double
ts_document_get_pace (TsDocument *self)
{
  return ts_player_get_pace (self->player);
}

gboolean
ts_document_is_at_rest (TsDocument *self)
{
  return !ts_loader_is_busy (self->loader) && ts_player_is_at_rest (self->player);
}

gboolean
ts_document_is_playing (TsDocument *self)
{
  return ts_loader_is_busy (self->loader) ? ts_loader_get_follow_up (self->loader)->play
                                          : ts_player_is_playing (self->player);
}

TsStop
ts_document_get_stop (TsDocument *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self);

  if (snapshot == NULL || ts_player_get_shown (self->player) != NULL)
    return TS_STOP_NONE;
  return ts_document_is_at_rest (self) ? snapshot->stop : TS_STOP_NONE;
}

gboolean
ts_document_is_blank (TsDocument *self)
{
  return self->blank;
}

GPtrArray *
ts_document_get_earlier_runs (TsDocument *self)
{
  return self->earlier_runs;
}

TsPlane *
ts_document_get_plane (TsDocument *self)
{
  return ts_canvas_get_plane (self->canvas);
}

const TsBoundaryWish *
ts_document_get_wish (TsDocument *self)
{
  return ts_canvas_get_wish (self->canvas);
}

TsSketch *
ts_document_get_sketch (TsDocument *self)
{
  return ts_canvas_get_sketch (self->canvas);
}

const TsFocus *
ts_document_get_focus (TsDocument *self)
{
  return self->focus;
}

const char *
ts_document_get_path (TsDocument *self)
{
  return self->work.path;
}

const GError *
ts_document_get_data_error (TsDocument *self)
{
  return self->work.data_error;
}

TsJob *
ts_document_get_loading (TsDocument *self)
{
  return ts_loader_get_job (self->loader);
}

const TsLoadFailure *
ts_document_get_failure (TsDocument *self)
{
  return ts_loader_get_failure (self->loader);
}

gboolean
ts_document_has_unsaved_work (TsDocument *self)
{
  return ts_work_has_unsaved_run (&self->work, self->player)
         || ts_work_has_unsaved_data (&self->work, ts_document_get_data (self));
}

/* Replacing the run by the outcome of a plan. */

/* A plan waits for the old run to pause, so that the run can be resumed later. */
static void
launch_if_ready (gpointer owner)
{
  TsDocument *self = owner;

  announce (self);
  if (ts_player_is_at_rest (self->player) && ts_loader_launch (self->loader))
    announce (self);
}

static void
begin (TsDocument *self, TsPlan *plan)
{
  gboolean play = plan->kind == TS_PLAN_EDIT && ts_document_is_playing (self);

  ts_player_pause (self->player);
  ts_loader_set_plan (self->loader, plan);
  ts_loader_get_follow_up (self->loader)->play = play;
  launch_if_ready (self);
}

static void
adopt (TsDocument *self, const TsPlan *plan, TsOutcome *outcome)
{
  TsSnapshot *next = outcome->snapshot;
  TsFocus focus = *self->focus;

  if (next->dataset == NULL || focus.row >= next->dataset->n_rows)
    focus.row = 0;
  focus.layer = MIN (focus.layer, next->model->network.n_layers - 1);

  ts_earlier_runs_follow (self->earlier_runs, plan, ts_document_get_snapshot (self), next);
  ts_work_follow (&self->work, plan, outcome, self->player);
  self->blank = FALSE;
  want_settings (self, &next->model->settings);
  ts_player_load (self->player, g_steal_pointer (&outcome->training), next);
  if (next->dataset == NULL)
    ts_canvas_clear (self->canvas, FALSE);
  ts_canvas_set_dataset (self->canvas, next->dataset);
  ts_document_set_focus (self, &focus);
}

static void
abandon (TsDocument *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self);

  if (snapshot != NULL)
    want_settings (self, &snapshot->model->settings);
  announce (self);
}

static void
on_loaded (gpointer owner, const TsPlan *plan, TsOutcome *outcome, const GError *error)
{
  TsDocument *self = owner;
  TsFollowUp follow_up = *ts_loader_get_follow_up (self->loader);

  if (outcome == NULL)
    {
      abandon (self);
      if (plan->kind == TS_PLAN_OPEN_MODEL)
        report (self, _ ("Could Not Open the Model"), error);
      else if (!ts_plan_reads_data (plan))
        report (self, _ ("Could Not Make That Change"), error);
      return;
    }

  adopt (self, plan, outcome);
  report (self, _ ("Opened With Other Settings"), outcome->setback);
  for (guint i = 0; i < follow_up.steps; i++)
    ts_document_step (self);
  if (follow_up.play)
    ts_document_set_playing (self, TRUE);
}

void
ts_document_cancel_loading (TsDocument *self)
{
  if (!ts_loader_is_busy (self->loader))
    return;

  ts_loader_set_plan (self->loader, NULL);
  abandon (self);
}

void
ts_document_dismiss_failure (TsDocument *self)
{
  ts_loader_dismiss_failure (self->loader);
  announce (self);
}

static void
unload (TsDocument *self)
{
  ts_loader_set_plan (self->loader, NULL);
  ts_loader_dismiss_failure (self->loader);
  ts_player_unload (self->player);
  ts_canvas_set_dataset (self->canvas, NULL);
  g_ptr_array_set_size (self->earlier_runs, 0);
  ts_work_clear (&self->work);
  self->blank = TRUE;
}

void
ts_document_close (TsDocument *self)
{
  unload (self);
  ts_canvas_clear (self->canvas, FALSE);
  announce (self);
}

/* Opening, which asks first where work would be lost. */

static void
go_ahead (TsDocument *self, TsPlan *plan)
{
  if (plan->kind != TS_PLAN_CLEAR)
    {
      begin (self, plan);
      return;
    }

  ts_settings_carry_over (self->settings, NULL, NULL);
  unload (self);
  ts_canvas_clear (self->canvas, TRUE);
  announce (self);
  g_signal_emit_by_name (self, "cleared");
}

/* Trying a failed source again does not ask again about the same work. */
static void
begin_unless_losing (TsDocument *self, TsPlan *plan, gboolean loses_work)
{
  const TsLoadFailure *failure = ts_document_get_failure (self);

  if (!loses_work || (self->work.given_up && failure != NULL && failure->source == plan->source))
    {
      go_ahead (self, plan);
      return;
    }

  g_clear_pointer (&self->work.unconfirmed, ts_plan_unref);
  self->work.unconfirmed = ts_plan_ref (plan);
  g_signal_emit_by_name (self, "confirm-discard");

  /* The control that asked shows a choice that has not been made yet. */
  if (plan->kind == TS_PLAN_REINTERPRET)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DATA]);
}

void
ts_document_confirm_discard (TsDocument *self)
{
  g_autoptr (TsPlan) plan = g_steal_pointer (&self->work.unconfirmed);

  if (plan == NULL)
    return;

  self->work.given_up = TRUE;
  go_ahead (self, plan);
}

static TsPlan *
plan_for_data (TsDocument *self, TsPlanKind kind, TsSource *source, const TsDataOptions *options)
{
  TsPlan *plan = ts_plan_new (kind);
  TsData *data = ts_document_get_data (self);

  plan->source = ts_source_ref (source);
  plan->data = data != NULL ? ts_data_ref (data) : NULL;
  plan->settings = *self->settings;
  if (options != NULL)
    ts_data_options_copy (&plan->options, options);
  return plan;
}

void
ts_document_open (TsDocument *self, TsSource *source, const TsDataOptions *options)
{
  g_autoptr (TsPlan) plan = plan_for_data (self, TS_PLAN_OPEN, source, options);

  /* With nothing open yet, the settings are a command line's, and were meant for this data. */
  plan->inherits = ts_document_get_snapshot (self) != NULL || self->blank;
  begin_unless_losing (self, plan, ts_document_has_unsaved_work (self));
}

void
ts_document_open_with (TsDocument *self, TsSource *source, const TsOptions *options)
{
  g_autoptr (TsPlan) plan = plan_for_data (self, TS_PLAN_OPEN, source, &options->data);

  if (ts_document_get_snapshot (self) == NULL)
    want_settings (self, &options->settings);
  plan->settings = options->settings;
  plan->thetas_path = g_strdup (options->thetas_path);
  begin_unless_losing (self, plan, ts_document_has_unsaved_work (self));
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

void
ts_document_mark_saved (TsDocument *self, const char *path, const TsSnapshot *saved)
{
  if (saved->dataset->data != ts_document_get_data (self))
    return;

  g_free (self->work.path);
  self->work.path = g_strdup (path);
  self->work.changed = saved != ts_document_get_snapshot (self) || ts_document_is_playing (self);
  announce (self);
  g_signal_emit_by_name (self, "saved");
}

/* Edits. */

typedef struct
{
  enum
  {
    EDIT_SETTINGS,
    EDIT_COLUMNS,
    EDIT_POINTS, /* with no source if too few are left */
    EDIT_WEIGHT,
  } kind;
  const TsSettings *settings;
  TsSource *source;
  const TsDataOptions *options;
  gsize index;
  float value;
} Edit;

/* Data on its way is not given up for a change of settings. */
static void
restart (TsDocument *self)
{
  const TsPlan *pending = ts_loader_get_plan (self->loader);
  gboolean amends = pending != NULL && !ts_plan_keeps_data (pending);
  g_autoptr (TsPlan) plan =
      amends ? ts_plan_copy (pending)
             : ts_plan_new_restart (ts_document_get_snapshot (self), self->settings);

  plan->settings = *self->settings;
  if (!amends && self->work.starts_trained)
    g_clear_pointer (&plan->weights, ts_model_unref);
  begin (self, plan);
}

static void
change_settings (TsDocument *self, const TsSettings *settings)
{
  TsEffect effect = ts_settings_compare (self->settings, settings);

  want_settings (self, settings);
  if (effect >= TS_EFFECT_RESTART || ts_loader_is_busy (self->loader))
    {
      restart (self);
      return;
    }

  ts_work_note_change (&self->work);
  ts_player_apply_settings (self->player, settings);
  ts_earlier_runs_rename (self->earlier_runs, settings);
}

/* Every edit goes through here. */
static void
apply (TsDocument *self, const Edit *edit)
{
  TsModel *model = ts_document_get_model (self);
  g_autoptr (TsPlan) plan = NULL;

  if (edit->kind == EDIT_SETTINGS)
    change_settings (self, edit->settings);
  else if (edit->kind == EDIT_WEIGHT)
    {
      ts_work_note_typed_weight (&self->work, ts_document_get_epoch (self));
      ts_player_set_weight (self->player, edit->index, edit->value);
    }
  else if (edit->kind == EDIT_COLUMNS)
    {
      plan = plan_for_data (self, TS_PLAN_REINTERPRET, edit->source, edit->options);
      begin_unless_losing (self, plan, ts_work_has_unsaved_run (&self->work, self->player));
    }
  else if (edit->source != NULL)
    {
      plan = plan_for_data (self, TS_PLAN_EDIT, edit->source, edit->options);
      plan->weights = model != NULL ? ts_model_ref (model) : NULL;
      begin (self, plan);
    }
  else
    unload (self);
  announce (self);
}

gboolean
ts_document_set_settings (TsDocument *self, const TsSettings *settings, GError **error)
{
  TsData *data = ts_document_get_data (self);
  TsSettings resolved = *settings;

  if (data == NULL)
    {
      g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_COMBINATION,
                           _ ("Settings can only change once there is data"));
      return FALSE;
    }
  if (!ts_recipe_resolve (&resolved, data, error))
    return FALSE;

  apply (self, &(Edit){ EDIT_SETTINGS, .settings = &resolved });
  return TRUE;
}

void
ts_document_set_data_options (TsDocument *self, const TsDataOptions *options)
{
  TsData *data = ts_document_get_data (self);

  if (data != NULL)
    apply (self, &(Edit){ EDIT_COLUMNS, .source = data->source, .options = options });
}

void
ts_document_regenerate (TsDocument *self, const TsDataOptions *options)
{
  apply (self,
         &(Edit){ EDIT_POINTS, .source = ts_document_get_data (self)->source, .options = options });
}

void
ts_document_set_weight (TsDocument *self, gsize index, float value)
{
  if (ts_document_get_dataset (self) != NULL && !ts_loader_is_busy (self->loader))
    apply (self, &(Edit){ EDIT_WEIGHT, .index = index, .value = value });
}

/* @change says whether it changed the points. */
static void
change_points (TsDocument *self, gboolean (*change) (TsSketch *sketch))
{
  TsSketch *sketch = ts_document_get_sketch (self);
  const TsDataOptions *options = NULL;
  g_autoptr (TsSource) source = NULL;

  if (sketch == NULL || !change (sketch))
    return;

  source = ts_sketch_publish (sketch, &options);
  apply (self, &(Edit){ EDIT_POINTS, .source = source, .options = options });
}

void
ts_document_end_stroke (TsDocument *self)
{
  change_points (self, ts_sketch_end_stroke);
}

void
ts_document_undo_stroke (TsDocument *self)
{
  change_points (self, ts_sketch_undo);
}

void
ts_document_redo_stroke (TsDocument *self)
{
  change_points (self, ts_sketch_redo);
}

/* Steering the run. */

void
ts_document_reset (TsDocument *self)
{
  if (ts_document_get_dataset (self) != NULL)
    restart (self);
}

static void
lift_limits (TsDocument *self)
{
  TsSettings settings = *self->settings;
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
  TsStop stop = ts_document_get_stop (self);

  if (ts_loader_is_busy (self->loader) || ts_document_get_dataset (self) == NULL)
    return ts_loader_is_busy (self->loader);
  if (!ts_settings_check_trainable (self->settings, &error))
    {
      report (self, _ ("This Network Cannot Be Trained"), error);
      return FALSE;
    }

  if (stop == TS_STOP_CONVERGED || stop == TS_STOP_DIVERGED || stop == TS_STOP_GRADIENT_CHECK)
    restart (self);
  else
    lift_limits (self);
  ts_work_note_change (&self->work);
  return TRUE;
}

void
ts_document_set_playing (TsDocument *self, gboolean playing)
{
  if (playing == ts_document_is_playing (self) || (playing && !prepare_to_train (self)))
    return;

  if (ts_loader_is_busy (self->loader))
    ts_loader_get_follow_up (self->loader)->play = playing;
  else if (playing)
    ts_player_play (self->player);
  else
    ts_player_pause (self->player);
  announce (self);
}

void
ts_document_step (TsDocument *self)
{
  TsFollowUp *follow_up = ts_loader_get_follow_up (self->loader);

  if (!prepare_to_train (self))
    return;

  follow_up->play = FALSE;
  if (ts_loader_is_busy (self->loader))
    follow_up->steps++;
  else
    ts_player_step (self->player);
  announce (self);
}

void
ts_document_restore_run (TsDocument *self, guint index)
{
  GPtrArray *runs = self->earlier_runs;
  g_autoptr (TsPlan) plan = ts_plan_new (TS_PLAN_RESTORE);

  g_return_if_fail (index < runs->len);

  plan->snapshot = ts_snapshot_ref (((TsEarlierRun *) g_ptr_array_index (runs, index))->snapshot);
  begin (self, plan);
}

void
ts_document_forget_runs (TsDocument *self)
{
  g_ptr_array_set_size (self->earlier_runs, 0);
  announce (self);
}

/* What the views show. */

void
ts_document_set_pace (TsDocument *self, double pace)
{
  ts_player_set_pace (self->player, pace);
  announce (self);
}

void
ts_document_show_checkpoint (TsDocument *self, TsCheckpoint *checkpoint)
{
  if (checkpoint == ts_player_get_shown (self->player) || ts_loader_is_busy (self->loader))
    return;

  ts_player_show (self->player, checkpoint);
  announce (self);
}

void
ts_document_set_wish (TsDocument *self, const TsBoundaryWish *wish)
{
  ts_canvas_set_wish (self->canvas, wish);
}

void
ts_document_draw_on (TsDocument *self, TsBoundary *boundary)
{
  gboolean begins = ts_document_get_sketch (self) == NULL;

  ts_canvas_draw_on (self->canvas, boundary);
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
  [PROP_SNAPSHOT] = BOXED (snapshot, TsSnapshot, ts_snapshot_ref, ts_snapshot_unref),
  [PROP_FOCUS] = BOXED (focus, TsFocus, g_rc_box_acquire, g_rc_box_release),
  [PROP_FAILURE] = BOXED (failure, TsLoadFailure, ts_load_failure_ref, ts_load_failure_unref),
  [PROP_LOADING] = BOXED (loading, TsJob, ts_job_ref, ts_job_unref),
};

static void
ts_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TsDocument *self = TS_DOCUMENT (object);

  if (id == PROP_PATH)
    g_value_set_string (value, ts_document_get_path (self));
  else if (id == PROP_PLAYING)
    g_value_set_boolean (value, ts_document_is_playing (self));
  else
    g_value_set_boxed (value, boxed[id].get (self));
}

static void
ts_document_finalize (GObject *object)
{
  TsDocument *self = TS_DOCUMENT (object);

  ts_loader_free (self->loader);
  ts_player_free (self->player);
  ts_canvas_free (self->canvas);
  g_ptr_array_unref (self->earlier_runs);
  ts_work_clear (&self->work);
  g_rc_box_release (self->settings);
  g_rc_box_release (self->focus);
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
    properties[id] = g_param_spec_boxed (
        boxed[id].name, NULL, NULL,
        g_boxed_type_register_static (boxed[id].type, boxed[id].ref, boxed[id].unref), flags);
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
  self->loader = ts_loader_new (on_loaded, self);
  self->player = ts_player_new (launch_if_ready, self);
  self->canvas = ts_canvas_new ((void (*) (gpointer)) announce, self);
  self->earlier_runs = ts_earlier_runs_new ();
  self->focus = g_rc_box_new0 (TsFocus);
  self->settings = g_rc_box_new (TsSettings);
  ts_settings_init (self->settings);
  for (int id = 1; id < N_PROPERTIES; id++)
    g_value_init (&self->announced[id], properties[id]->value_type);
}

TsDocument *
ts_document_new (void)
{
  return g_object_new (TS_TYPE_DOCUMENT, NULL);
}
