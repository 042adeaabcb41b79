#include "run/training.h"

#include "base/memory.h"
#include "engine/forward.h"
#include "model/calibrate.h"
#include "run/early-stop.h"
#include "run/scores.h"
#include "run/timeline.h"
#include "settings/json.h"

#include <glib/gi18n.h>
#include <math.h>

/* Rows × parameters in one call of ts_training_advance(), where epochs are smaller than this. */
#define WORK_PER_SLICE 4000000
#define WORK_PER_ROW 200

/* A tiny epoch takes little longer than reading the clock, so that is not read after each. */
#define CLOCK_READINGS_PER_SLICE 64

struct _TsTraining
{
  TsDataset *dataset;
  TsOrigin *origin;
  TsModel *start;
  TsSettings settings;
  TsTrainer *trainer;
  TsRows rows;
  TsRows validation_rows;
  gint64 epochs_per_slice;
  TsGradientFunc checked_gradient;
  json_t *trials;

  double initial_cost;
  gboolean drawn_start;
  gboolean checked;
  TsGradientCheck check;
  TsStop stop;
  TsHistory *history;
  TsTimeline timeline;
  gboolean keeps_timeline;
  TsEarlyStop early;

  gint64 updates;
  double seconds;
  gint64 clock; /* when seconds was last brought up to date */

  /* All these are dropped whenever the weights or settings change. */
  TsCheckpoint *latest;
  GArray *update_rows;
  TsModel *before_update;
  double exact_cost;
  json_t *scores;
  TsCalibration *calibration;
};

static void
forget_measures (TsTraining *self)
{
  self->exact_cost = NAN;
  g_clear_pointer (&self->scores, json_decref);
  g_clear_pointer (&self->calibration, ts_calibration_unref);
}

static void
forget_latest (TsTraining *self)
{
  g_clear_pointer (&self->latest, ts_checkpoint_unref);
  g_clear_pointer (&self->update_rows, g_array_unref);
  g_clear_pointer (&self->before_update, ts_model_unref);
  forget_measures (self);
}

static float
measure_validation (TsTraining *self)
{
  return self->validation_rows.n > 0
             ? (float) ts_trainer_measure_loss (self->trainer, &self->validation_rows)
             : NAN;
}

static TsCheckpoint *
get_latest (TsTraining *self)
{
  if (self->latest == NULL)
    {
      gsize size = g_bytes_get_size (self->start->weight_bytes);
      float *weights = g_malloc (size);
      g_autoptr (GBytes) bytes = g_bytes_new_take (weights, size);
      g_autoptr (TsModel) model = NULL;
      TsTrainerState state;

      ts_trainer_read_weights (self->trainer, weights);
      ts_trainer_save_state (self->trainer, &state);
      model = ts_model_derive (self->start, &self->settings, bytes);
      self->latest = ts_checkpoint_new (model, &state, NAN);
      g_clear_pointer (&state.optimizer_state, g_bytes_unref);
    }
  return self->latest;
}

static TsCheckpoint *
take_checkpoint (TsTraining *self, float validation)
{
  TsCheckpoint *latest = get_latest (self);

  return ts_checkpoint_new (latest->model, &latest->state, validation);
}

static gboolean
returns_best (const TsTraining *self)
{
  return self->stop != TS_STOP_NONE && self->settings.patience > 0 && self->early.best != NULL;
}

static TsCheckpoint *
get_returned (TsTraining *self)
{
  return returns_best (self) ? self->early.best : get_latest (self);
}

static double
measure_cost (TsTraining *self)
{
  if (isnan (self->exact_cost))
    {
      const TsModel *model = get_returned (self)->model;
      TsObjective objective = ts_settings_get_objective (&self->settings);
      double loss = returns_best (self) ? ts_forward_loss (&model->network, model->weights,
                                                           objective.loss, &self->rows, NULL)
                                        : ts_trainer_measure_loss (self->trainer, &self->rows);

      self->exact_cost =
          ts_objective_cost (&objective, &model->network, model->weights, loss, self->rows.n);
    }
  return self->exact_cost;
}

static void
set_stop (TsTraining *self, TsStop stop)
{
  gboolean returned_best = returns_best (self);

  self->stop = stop;
  if (returned_best != returns_best (self))
    forget_measures (self);
  if (stop != TS_STOP_NONE && stop != TS_STOP_GRADIENT_CHECK && !isfinite (measure_cost (self)))
    self->stop = TS_STOP_DIVERGED;
}

/* Keeps the current weights wherever they are wanted. */
static void
keep_checkpoint (TsTraining *self, gint64 epoch, float validation)
{
  gboolean is_best = ts_early_stop_observe (&self->early, epoch, validation);
  gboolean on_timeline = self->keeps_timeline && ts_timeline_wants (&self->timeline, epoch);
  g_autoptr (TsCheckpoint) checkpoint = NULL;

  if (self->keeps_timeline && ts_trail_wants (epoch, self->start->network.n_parameters))
    ts_waypoints_insert (self->history->trail, epoch, get_latest (self)->model->weight_bytes);
  if (is_best || on_timeline)
    checkpoint = take_checkpoint (self, validation);
  if (on_timeline)
    ts_timeline_add (&self->timeline, checkpoint);
  if (is_best)
    ts_early_stop_set_best (&self->early, checkpoint);
}

static void
note_rate (TsTraining *self)
{
  self->history->points[self->history->n_points - 1].rate =
      ts_optimizer_uses_rate (self->settings.optimizer)
          ? (float) ts_trainer_get_rate (self->trainer)
          : NAN;
}

static void
add_point (TsTraining *self, gint64 epoch, double cost, double loss, float validation)
{
  TsHistoryPoint *point = ts_history_append (self->history, epoch, cost, validation);

  point->updates = self->updates;
  point->loss = (float) loss;
  point->seconds = (float) self->seconds;
  note_rate (self);
}

/* Carries on counting from the end of the history. */
static void
recall_counts (TsTraining *self)
{
  const TsHistoryPoint *last = &self->history->points[self->history->n_points - 1];

  self->updates = last->updates;
  self->seconds = last->seconds;
}

static void
read_clock (TsTraining *self)
{
  gint64 now = g_get_monotonic_time ();

  self->seconds += (double) (now - self->clock) / G_TIME_SPAN_SECOND;
  self->clock = now;
}

/* Makes the current weights and settings the run's epoch 0. */
static void
begin (TsTraining *self)
{
  TsModel *start = ts_model_ref (get_latest (self)->model);
  float validation = measure_validation (self);
  TsObjective objective = ts_settings_get_objective (&self->settings);
  double loss = ts_trainer_measure_loss (self->trainer, &self->rows);

  ts_model_unref (self->start);
  self->start = start;
  self->drawn_start = ts_model_has_start_weights (start);
  self->initial_cost = self->exact_cost =
      ts_objective_cost (&objective, &start->network, start->weights, loss, self->rows.n);
  self->updates = 0;
  self->seconds = self->keeps_timeline ? 0 : NAN;
  ts_early_stop_set_best (&self->early, NULL);
  ts_history_truncate (self->history, -1, 0);
  add_point (self, 0, self->initial_cost, loss, validation);
  ts_early_stop_restart_wait (&self->early, 0);
  keep_checkpoint (self, 0, validation);
}

/* Besides the trainer's own: the best and the latest checkpoint, and room to save them. */
static double
estimate_memory (const TsTraining *self)
{
  gsize state = ts_trainer_measure_state (self->trainer);

  return 2.0 * (double) (g_bytes_get_size (self->start->weight_bytes) + state)
         + ts_checkpoint_measure_saving (self->start, state);
}

static TsTraining *
create (TsDataset *dataset, TsModel *start, const TsModel *current, GError **error)
{
  TsTrainerOptions options = ts_settings_get_trainer_options (&current->settings);
  g_autoptr (TsTraining) self = g_new0 (TsTraining, 1);

  self->dataset = ts_dataset_ref (dataset);
  self->origin = ts_origin_new_for_dataset (dataset);
  self->start = ts_model_ref (start);
  self->settings = current->settings;
  self->rows = ts_dataset_get_rows (dataset, TS_PART_TRAIN);
  self->validation_rows = ts_dataset_get_rows (dataset, TS_PART_VALIDATION);
  self->epochs_per_slice =
      1
      + (gint64) (WORK_PER_SLICE
                  / (dataset->n_rows * (start->network.n_parameters + WORK_PER_ROW)));
  self->checked_gradient = ts_gradient;
  self->exact_cost = NAN;
  self->history = ts_history_new ();
  ts_timeline_init (&self->timeline);
  self->trainer = ts_trainer_new (&start->network, current->weights, &self->rows, &options, error);

  /* Better refused now than lost at the end. */
  return self->trainer != NULL && ts_memory_check_free (estimate_memory (self), error)
             ? g_steal_pointer (&self)
             : NULL;
}

TsTraining *
ts_training_new (TsDataset *dataset, TsModel *model, GError **error)
{
  TsTraining *self = create (dataset, model, model, error);

  if (self != NULL)
    begin (self);
  return self;
}

TsTraining *
ts_training_new_resumed (const TsSnapshot *snapshot, GError **error)
{
  g_autoptr (TsTraining) self =
      create (snapshot->dataset, snapshot->start, snapshot->latest->model, error);

  if (self == NULL)
    return NULL;
  if (!ts_trainer_load_state (self->trainer, &snapshot->latest->state))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           _ ("The saved state of the optimizer does not fit the model."));
      return NULL;
    }

  self->initial_cost = snapshot->initial_cost;
  self->drawn_start = ts_model_has_start_weights (snapshot->start);
  self->checked = snapshot->checked;
  self->check = snapshot->check;
  self->stop = snapshot->stop;
  self->trials = json_incref (snapshot->trials);
  ts_early_stop_set_best (&self->early, snapshot->best);
  ts_history_free (self->history);
  self->history = ts_history_copy (snapshot->history);
  recall_counts (self);
  for (guint i = 0; i < snapshot->timeline->len; i++)
    ts_timeline_add (&self->timeline, g_ptr_array_index (snapshot->timeline, i));
  ts_early_stop_recall (&self->early, snapshot->epoch, self->history, self->timeline.checkpoints);
  return g_steal_pointer (&self);
}

void
ts_training_free (TsTraining *training)
{
  g_clear_pointer (&training->trainer, ts_trainer_free);
  ts_early_stop_set_best (&training->early, NULL);
  forget_latest (training);
  ts_timeline_clear (&training->timeline);
  ts_history_free (training->history);
  ts_model_unref (training->start);
  ts_origin_unref (training->origin);
  ts_dataset_unref (training->dataset);
  json_decref (training->trials);
  g_free (training);
}

void
ts_training_keep_timeline (TsTraining *training)
{
  training->keeps_timeline = TRUE;
  if (ts_training_get_epoch (training) == 0)
    training->seconds = training->history->points[0].seconds = 0;
  if (training->timeline.checkpoints->len == 0)
    keep_checkpoint (training, ts_training_get_epoch (training), measure_validation (training));
}

void
ts_training_set_trials (TsTraining *training, json_t *trials)
{
  json_incref (trials);
  json_decref (training->trials);
  training->trials = trials;
}

void
ts_training_set_checked_gradient (TsTraining *training, TsGradientFunc gradient)
{
  training->checked_gradient = gradient;
}

gint64
ts_training_get_epoch (const TsTraining *training)
{
  return ts_trainer_get_epoch (training->trainer);
}

gboolean
ts_training_has_begun (TsTraining *training)
{
  return ts_training_get_epoch (training) > 0 || get_latest (training)->state.row > 0;
}

const TsSettings *
ts_training_get_settings (const TsTraining *training)
{
  return &training->settings;
}

static void
check_gradient (TsTraining *self)
{
  TsObjective objective = ts_settings_get_objective (&self->settings);

  if (!self->settings.gradient_check || !ts_gradient_check_applies (&self->start->network))
    return;
  if (!self->checked)
    self->check = ts_gradient_check (&self->start->network, &objective, &self->rows,
                                     (guint64) self->settings.seed, self->checked_gradient);
  self->checked = TRUE;
  if (!self->check.passed)
    set_stop (self, TS_STOP_GRADIENT_CHECK);
}

static void
end_epoch (TsTraining *self, gint64 epoch)
{
  const TsSettings *settings = &self->settings;
  double cost = ts_trainer_get_epoch_cost (self->trainer);
  float validation = measure_validation (self);

  self->updates += ts_settings_count_updates (settings, self->rows.n);
  if (epoch % (1 + self->epochs_per_slice / CLOCK_READINGS_PER_SLICE) == 0)
    read_clock (self);
  add_point (self, epoch, cost, ts_trainer_get_epoch_loss (self->trainer), validation);
  keep_checkpoint (self, epoch, validation);

  if (cost < settings->precision && measure_cost (self) < settings->precision)
    set_stop (self, TS_STOP_PRECISION);
  else if (ts_early_stop_is_due (&self->early, epoch, settings->patience))
    set_stop (self, TS_STOP_EARLY);
}

/* With @rows, for only one update. */
static gboolean
advance_to (TsTraining *training, gint64 last_epoch, GArray *rows)
{
  gint64 epoch = ts_training_get_epoch (training);
  TsAdvance advance = TS_ADVANCE_EPOCH;

  if (training->stop == TS_STOP_INTERRUPTED)
    set_stop (training, TS_STOP_NONE);
  if (training->stop == TS_STOP_NONE)
    check_gradient (training);

  training->clock = g_get_monotonic_time ();
  last_epoch =
      MIN (last_epoch, MIN (epoch + training->epochs_per_slice, training->settings.epochs));
  while (training->stop == TS_STOP_NONE && advance == TS_ADVANCE_EPOCH && epoch < last_epoch)
    {
      forget_latest (training);
      advance = rows != NULL ? ts_trainer_update (training->trainer, rows)
                             : ts_trainer_advance (training->trainer);
      if (advance == TS_ADVANCE_EPOCH)
        end_epoch (training, ++epoch);
      else if (advance != TS_ADVANCE_PARTIAL)
        set_stop (training, advance == TS_ADVANCE_CONVERGED ? TS_STOP_CONVERGED : TS_STOP_DIVERGED);
    }

  read_clock (training);
  if (advance == TS_ADVANCE_EPOCH && epoch > 0)
    training->history->points[training->history->n_points - 1].seconds = (float) training->seconds;
  if (training->stop == TS_STOP_NONE && epoch >= training->settings.epochs)
    set_stop (training, TS_STOP_EPOCHS);
  return training->stop == TS_STOP_NONE;
}

gboolean
ts_training_advance (TsTraining *training, gint64 last_epoch)
{
  return advance_to (training, last_epoch, NULL);
}

gint64
ts_training_count_updates (const TsTraining *training)
{
  return ts_settings_count_updates (&training->settings, training->rows.n);
}

gboolean
ts_training_update (TsTraining *training)
{
  g_autoptr (TsModel) before = ts_model_ref (get_latest (training)->model);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  gboolean going = advance_to (training, ts_training_get_epoch (training) + 1, rows);

  if (rows->len > 0 && training->stop != TS_STOP_DIVERGED && !returns_best (training))
    {
      training->update_rows = g_steal_pointer (&rows);
      training->before_update = g_steal_pointer (&before);
    }
  return going;
}

void
ts_training_finish (TsTraining *training, TsJob *job)
{
  while (ts_training_advance (training, G_MAXINT64))
    if (!ts_job_report (job, (double) ts_training_get_epoch (training) / training->settings.epochs,
                        NULL))
      {
        set_stop (training, TS_STOP_INTERRUPTED);
        return;
      }
}

/* Records a change by the user, after which the run is open again. Takes @change. */
static void
note_change (TsTraining *self, const char *label, json_t *change)
{
  const TsTrainerState *state = &get_latest (self)->state;

  json_object_set_new (change, "row", json_integer ((json_int_t) state->row));
  if (!ts_training_has_begun (self))
    begin (self);
  else if (label != NULL)
    {
      ts_history_mark (self->history, state->epoch, label, change);
      ts_early_stop_restart_wait (&self->early, state->epoch);
    }
  json_decref (change);
}

/* Whether a run that had these settings from the start would be where this one is now. */
static gboolean
leaves_no_trace (const TsTraining *self, const TsSettings *settings)
{
  TsSettings same_length = *settings;

  same_length.epochs = self->settings.epochs;
  if (ts_settings_compare (&self->settings, &same_length) != TS_EFFECT_NONE)
    return FALSE;
  return settings->epochs == self->settings.epochs
         || ((settings->schedule == TS_SCHEDULE_CONSTANT
              || settings->schedule == TS_SCHEDULE_ADAPTIVE)
             && settings->epochs >= ts_training_get_epoch (self)
             && (self->stop == TS_STOP_NONE || self->stop == TS_STOP_EPOCHS));
}

void
ts_training_apply_settings (TsTraining *training, const TsSettings *settings)
{
  TsTrainerOptions options = ts_settings_get_trainer_options (settings);
  g_autofree char *label = NULL;

  g_return_if_fail (ts_settings_compare (&training->settings, settings) <= TS_EFFECT_LIVE);

  /* Short of memory, the run keeps its settings, which the next snapshot shows. */
  if (!ts_trainer_set_options (training->trainer, &options))
    return;

  if (!leaves_no_trace (training, settings))
    label = ts_settings_describe_change (&training->settings, settings);
  else if (training->stop == TS_STOP_EARLY || training->stop == TS_STOP_PRECISION)
    label = g_strdup (_ ("Carried on"));

  training->settings = *settings;
  training->stop = TS_STOP_NONE;
  forget_latest (training);
  note_rate (training);
  note_change (training, label, json_pack ("{so}", "settings", ts_settings_to_json (settings)));
}

void
ts_training_set_weight (TsTraining *training, gsize index, float value)
{
  g_autofree float *weights = NULL;

  g_return_if_fail (index < training->start->network.n_parameters);

  /* The edit is to the weights on show. */
  if (returns_best (training))
    ts_training_rewind (training, training->early.best);

  weights = g_new (float, training->start->network.n_parameters);
  ts_trainer_read_weights (training->trainer, weights);
  weights[index] = value;
  ts_trainer_write_weights (training->trainer, weights);
  training->stop = TS_STOP_NONE;
  forget_latest (training);
  note_change (training, _ ("Weights edited"),
               json_pack ("{sI sf}", "weight", (json_int_t) index, "value", (double) value));

  /* Early stopping must not undo the edit. */
  ts_early_stop_set_best (&training->early, NULL);
  keep_checkpoint (training, ts_training_get_epoch (training), measure_validation (training));
}

void
ts_training_rewind (TsTraining *training, TsCheckpoint *checkpoint)
{
  g_autoptr (TsCheckpoint) held = ts_checkpoint_ref (checkpoint);
  TsTrainerOptions options = ts_settings_get_trainer_options (&held->model->settings);
  gint64 epoch = held->state.epoch;

  if (!ts_trainer_set_options (training->trainer, &options))
    return;
  ts_trainer_write_weights (training->trainer, held->model->weights);

  /* Only a damaged file gives a state that does not fit; its weights are still good. */
  if (!ts_trainer_load_state (training->trainer, &held->state))
    epoch = ts_training_get_epoch (training);

  ts_history_truncate (training->history, epoch, held->state.row);
  recall_counts (training);
  ts_timeline_truncate (&training->timeline, epoch);
  ts_early_stop_recall (&training->early, epoch, training->history, training->timeline.checkpoints);
  training->settings = held->model->settings;
  note_rate (training);
  training->stop = TS_STOP_NONE;
  forget_latest (training);
}

TsSnapshot *
ts_training_take_snapshot (TsTraining *training, gboolean running)
{
  const TsHistory *history = training->history;
  TsSnapshot *snapshot = ts_snapshot_new ();

  snapshot->dataset = ts_dataset_ref (training->dataset);
  snapshot->model = ts_model_derive (get_returned (training)->model, &training->settings, NULL);
  snapshot->origin = ts_origin_ref (training->origin);
  snapshot->start = ts_model_ref (training->start);
  snapshot->epoch = ts_training_get_epoch (training);
  snapshot->initial_cost = training->initial_cost;
  snapshot->cost = running ? history->points[history->n_points - 1].cost : measure_cost (training);
  snapshot->stop = training->stop;
  snapshot->success =
      ts_stop_is_success (training->stop, snapshot->cost, training->settings.precision);
  snapshot->running = running;
  snapshot->repeatable = training->drawn_start && history->marks->len == 0;
  snapshot->checked = training->checked;
  snapshot->check = training->check;
  if (!running && training->keeps_timeline && training->scores == NULL
      && (snapshot->epoch > 0 || !snapshot->repeatable))
    {
      training->scores = ts_scores_new (snapshot->model, training->dataset, NULL);
      training->calibration = ts_calibration_measure (snapshot->model, training->dataset);
    }
  if (training->calibration != NULL)
    {
      g_autoptr (TsModel) bare = snapshot->model;

      snapshot->model = ts_model_calibrate (bare, training->calibration);
    }
  snapshot->scores = json_incref (training->scores);
  snapshot->trials = json_incref (training->trials);
  snapshot->history = ts_history_copy (history);
  snapshot->best = training->early.best != NULL ? ts_checkpoint_ref (training->early.best) : NULL;
  snapshot->latest = ts_checkpoint_ref (get_latest (training));
  if (training->update_rows != NULL)
    {
      snapshot->update_rows = g_array_ref (training->update_rows);
      snapshot->before_update = ts_model_ref (training->before_update);
    }
  snapshot->timeline = ts_checkpoints_new ();
  for (guint i = 0; i < training->timeline.checkpoints->len; i++)
    ts_checkpoints_insert (snapshot->timeline,
                           g_ptr_array_index (training->timeline.checkpoints, i));
  ts_checkpoints_insert (snapshot->timeline, snapshot->latest);
  ts_checkpoints_insert (snapshot->timeline, snapshot->best);
  return snapshot;
}
