#include "engine/trainer.h"

#include "engine/optimizer-state.h"
#include "engine/random.h"
#include "engine/shuffle.h"
#include "engine/step/step.h"
#include "engine/step/team.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

/* The work of one call of ts_trainer_advance(), in rows × parameters. Each round of a step also has
 * a fixed cost, counted as some more rows. */
#define SLICE_WORK 5e7
#define ROUND_OVERHEAD_ROWS 16

struct _TsTrainer
{
  TsNetwork network;
  TsRows rows;
  TsTrainerOptions options;
  TsTrainerState state; /* its optimizer_state stays NULL */
  double epoch_cost;
  double epoch_loss;
  double losses[TS_MAX_SHARES][TS_LINE / 2]; /* not yet added to the state's sum */

  float *weights;
  float *last_finite; /* the weights when the epoch began */
  TsOptimizerState optimizer;

  TsTrainStep *step;
  gsize batch_size;
  gsize slice_rows;
  TsShuffle shuffle;
  TsBatch batch; /* under way, unless batch.done is 0 */
  TsUpdate update;
};

static gsize
get_batch_size (const TsTrainer *self, const TsTrainerOptions *options)
{
  gboolean whole = options->batch == 0 || ts_optimizer_needs_whole_set (options->optimizer);

  return whole ? self->rows.n : MIN (options->batch, self->rows.n);
}

/* Work on a batch that has not yet moved the weights can always be done again. */
static void
drop_batch (TsTrainer *self)
{
  self->batch.done = 0;
  if (self->optimizer.lbfgs != NULL)
    ts_lbfgs_restart (self->optimizer.lbfgs);
}

static double
add_up_losses (const TsTrainer *self)
{
  double sum = self->state.loss_sum;

  for (int share = 0; share < TS_MAX_SHARES; share++)
    sum += self->losses[share][0];
  return sum;
}

/* Only a penalty leaves anything in the threads' sums. */
static void
gather_losses (TsTrainer *self)
{
  if (self->update.losses == NULL)
    return;

  self->state.loss_sum = add_up_losses (self);
  for (int share = 0; share < TS_MAX_SHARES; share++)
    self->losses[share][0] = 0;
}

static void
begin_epoch (TsTrainer *self)
{
  self->state.row = 0;
  gather_losses (self);
  self->state.cost_sum = self->state.loss_sum = 0;
}

static gboolean
replace_optimizer (TsTrainer *self, TsOptimizer optimizer)
{
  g_auto (TsOptimizerState) spare = { 0 };
  TsOptimizerState old = self->optimizer;

  if (!ts_optimizer_state_init (&spare, optimizer, self->weights, self->network.n_parameters))
    return FALSE;
  self->optimizer = spare;
  self->state.step = 0;
  spare = old;
  return TRUE;
}

static void
prepare_update (TsTrainer *self)
{
  const TsTrainerOptions *options = &self->options;

  gather_losses (self);
  self->update = (TsUpdate){
    .optimizer = options->optimizer,
    .weights = self->weights,
    .state = { self->optimizer.parts[0], self->optimizer.parts[1] },
    .n_state_arrays = (self->optimizer.sizes[0] > 0) + (self->optimizer.sizes[1] > 0),
    .terms = ts_objective_get_terms (&options->objective, self->rows.n),
    .biases = options->objective.biases,
    .momentum = (float) options->momentum,
  };

  /* Without a penalty the loss is the cost, and need not be counted apart. */
  if (self->update.terms.loss != 1 || ts_cost_terms_have_penalty (&self->update.terms))
    self->update.losses = self->losses;
}

gboolean
ts_trainer_set_options (TsTrainer *self, const TsTrainerOptions *options)
{
  gsize batch_size = get_batch_size (self, options);
  gboolean is_new = self->step == NULL;
  gboolean replans =
      is_new || batch_size != self->batch_size || options->threads != self->options.threads;
  g_autoptr (TsTrainStep) step =
      replans ? ts_train_step_new (&self->network, batch_size, options->threads) : NULL;

  if (replans && step == NULL)
    return FALSE;
  if (!is_new)
    ts_train_step_drop_copies (self->step, &self->update);
  if ((is_new || options->optimizer != self->options.optimizer)
      && !replace_optimizer (self, options->optimizer))
    return FALSE;
  if (replans)
    {
      g_clear_pointer (&self->step, ts_train_step_free);
      self->step = g_steal_pointer (&step);
    }

  if (options->rate != self->options.rate || options->schedule != self->options.schedule)
    self->state.adaptation = (TsAdaptation){ 0 };
  self->options = *options;
  self->batch_size = batch_size;
  prepare_update (self);
  drop_batch (self);
  if (batch_size == self->rows.n)
    begin_epoch (self);
  return TRUE;
}

TsTrainer *
ts_trainer_new (const TsNetwork *network, const float *weights, const TsRows *rows,
                const TsTrainerOptions *options, GError **error)
{
  g_autoptr (TsTrainer) self = NULL;

  g_return_val_if_fail (rows->n > 0, NULL);

  self = g_new0 (TsTrainer, 1);
  self->network = *network;
  self->rows = *rows;
  self->epoch_cost = NAN;
  self->slice_rows = (gsize) (SLICE_WORK / (network->n_parameters + TS_ROW_OVERHEAD));
  self->weights = ts_floats_try_new (network->n_parameters);
  self->last_finite = ts_floats_try_new (network->n_parameters);
  self->shuffle = (TsShuffle){ g_try_new (guint32, rows->n), rows->n };

  if (self->weights == NULL || self->last_finite == NULL || self->shuffle.order == NULL
      || !ts_trainer_set_options (self, options))
    {
      g_set_error_literal (error, TS_ENGINE_ERROR, TS_ENGINE_ERROR_MEMORY,
                           _ ("There is not enough memory to train this network."));
      return NULL;
    }
  ts_trainer_write_weights (self, weights);
  return g_steal_pointer (&self);
}

void
ts_trainer_free (TsTrainer *self)
{
  g_clear_pointer (&self->step, ts_train_step_free);
  ts_optimizer_state_clear (&self->optimizer);
  g_free (self->shuffle.order);
  free (self->last_finite);
  free (self->weights);
  g_free (self);
}

static guint64
get_epoch_key (const TsTrainer *self, TsStream stream)
{
  return ts_random_bits (ts_random_bits (self->options.seed, stream), self->state.epoch);
}

static void
begin_batch (TsTrainer *self)
{
  TsBatch *batch = &self->batch;

  batch->loss = 0;
  batch->rows = (TsBatchChunk){
    .weights =
        self->optimizer.lbfgs != NULL ? ts_lbfgs_get_trial (self->optimizer.lbfgs) : self->weights,
    .rows = &self->rows,
    .first = self->state.row,
    .n = (int) MIN (self->batch_size, self->rows.n - self->state.row),
    .loss = self->options.objective.loss,
    .learns = TRUE,
  };

  /* A line search needs J to be the same function each time. */
  if (self->options.dropout > 0 && self->optimizer.lbfgs == NULL)
    {
      batch->rows.dropout = (float) self->options.dropout;
      batch->rows.dropout_key = get_epoch_key (self, TS_STREAM_DROPOUT);
    }
  if (self->options.shuffle && self->batch_size < self->rows.n)
    {
      ts_shuffle_draw (&self->shuffle, get_epoch_key (self, TS_STREAM_SHUFFLE),
                       self->state.row + batch->rows.n);
      batch->rows.order = self->shuffle.order;
    }
}

double
ts_trainer_get_rate (const TsTrainer *self)
{
  const TsTrainerOptions *options = &self->options;
  double epochs;

  if (options->schedule == TS_SCHEDULE_CONSTANT)
    return options->rate;
  if (self->state.adaptation.factor > 0)
    return options->rate * self->state.adaptation.factor;
  epochs = self->state.epoch + (double) self->state.row / self->rows.n;
  return options->rate
         * ts_schedule_get_factor (options->schedule, epochs / MAX (options->epochs, 1));
}

static void
set_rate (TsTrainer *self)
{
  double rate = self->options.optimizer == TS_OPTIMIZER_RPROP ? 0 : ts_trainer_get_rate (self);

  self->update.shrink = (float) MIN (rate * self->options.decay, 1);
  if (self->options.optimizer == TS_OPTIMIZER_ADAM)
    {
      double t = self->state.step + 1.0;
      double root = sqrt (-expm1 (t * log (TS_ADAM_BETA2)));

      rate *= root / -expm1 (t * log (TS_ADAM_BETA1));
      self->update.epsilon = (float) (TS_ADAM_EPSILON * root);
    }
  self->update.rate = (float) rate;
}

static gboolean
are_finite (const float *values, gsize n)
{
  int finite = TRUE;

  for (gsize i = 0; i < n; i++)
    finite &= fabsf (values[i]) <= G_MAXFLOAT;
  return finite;
}

static TsAdvance
diverge (TsTrainer *self)
{
  ts_trainer_write_weights (self, self->last_finite);
  begin_epoch (self);
  ts_optimizer_state_reset (&self->optimizer);
  self->state.adaptation = (TsAdaptation){ 0 };
  self->state.step = 0;
  return TS_ADVANCE_DIVERGED;
}

static TsAdvance
end_epoch (TsTrainer *self, double cost)
{
  ts_train_step_sync_weights (self->step, &self->update);
  if (!are_finite (self->weights, self->network.n_parameters))
    return diverge (self);
  ts_trainer_read_weights (self, self->last_finite);
  self->epoch_cost = cost;
  self->epoch_loss =
      self->update.losses != NULL ? add_up_losses (self) / (double) self->rows.n : cost;
  if (self->options.schedule == TS_SCHEDULE_ADAPTIVE)
    ts_adaptation_observe (&self->state.adaptation, (float) cost);
  self->state.epoch++;
  begin_epoch (self);
  return TS_ADVANCE_EPOCH;
}

static TsAdvance
take_step (TsTrainer *self)
{
  TsTrainerState *state = &self->state;
  double cost;

  set_rate (self);
  cost = ts_train_step_finish (self->step, &self->batch, &self->update) * self->batch.rows.n;
  state->cost_sum += cost;
  state->loss_sum += self->update.losses == NULL ? cost : 0;
  state->row += self->batch.rows.n;
  state->step++;
  if (!isfinite (state->cost_sum))
    return diverge (self);
  return state->row < self->rows.n ? TS_ADVANCE_PARTIAL
                                   : end_epoch (self, state->cost_sum / self->rows.n);
}

static TsAdvance
search_line (TsTrainer *self)
{
  TsUpdate update = ts_update_for_gradient (&self->options.objective, self->rows.n,
                                            ts_lbfgs_get_trial (self->optimizer.lbfgs),
                                            ts_lbfgs_get_trial_gradient (self->optimizer.lbfgs));
  double cost;

  /* Only the last trial of a line search counts. */
  gather_losses (self);
  self->state.loss_sum = 0;
  update.losses = self->update.losses;
  cost = ts_train_step_finish (self->step, &self->batch, &update);

  switch (ts_lbfgs_report (self->optimizer.lbfgs, cost))
    {
    case TS_LBFGS_MOVED:
      self->state.step++;
      return end_epoch (self, cost);
    case TS_LBFGS_CONVERGED:
      return TS_ADVANCE_CONVERGED;
    case TS_LBFGS_DIVERGED:
      return diverge (self);
    default:
      return TS_ADVANCE_PARTIAL;
    }
}

TsAdvance
ts_trainer_advance (TsTrainer *self)
{
  TsAdvance result = TS_ADVANCE_PARTIAL;
  gsize n_rows = 0;

  ts_train_step_begin_slice (self->step);
  while (result == TS_ADVANCE_PARTIAL && n_rows <= self->slice_rows)
    {
      if (self->batch.done == 0)
        begin_batch (self);
      n_rows += ts_train_step_advance (self->step, &self->batch) + ROUND_OVERHEAD_ROWS;
      if (self->batch.done < self->batch.rows.n)
        continue;
      result = self->optimizer.lbfgs != NULL ? search_line (self) : take_step (self);
      self->batch.done = 0;
    }
  ts_train_step_end_slice (self->step);
  return result;
}

TsAdvance
ts_trainer_update (TsTrainer *self, GArray *rows)
{
  const TsBatchChunk *batch = &self->batch.rows;
  TsAdvance result;

  ts_train_step_begin_slice (self->step);
  if (self->batch.done == 0)
    begin_batch (self);
  while (self->batch.done < batch->n)
    ts_train_step_advance (self->step, &self->batch);
  for (guint32 i = batch->first; i < batch->first + batch->n; i++)
    g_array_append_vals (rows, batch->order != NULL ? &batch->order[i] : &i, 1);
  result = self->optimizer.lbfgs != NULL ? search_line (self) : take_step (self);
  self->batch.done = 0;
  ts_train_step_end_slice (self->step);
  return result;
}

gint64
ts_trainer_get_epoch (const TsTrainer *self)
{
  return self->state.epoch;
}

double
ts_trainer_get_epoch_cost (const TsTrainer *self)
{
  return self->epoch_cost;
}

double
ts_trainer_get_epoch_loss (const TsTrainer *self)
{
  return self->epoch_loss;
}

double
ts_trainer_measure_loss (TsTrainer *self, const TsRows *rows)
{
  TsBatch batch = { { self->weights, rows, .n = (int) rows->n,
                      .loss = self->options.objective.loss } };

  ts_train_step_sync_weights (self->step, &self->update);
  ts_train_step_begin_slice (self->step);
  while (batch.done < batch.rows.n)
    ts_train_step_advance (self->step, &batch);
  ts_train_step_end_slice (self->step);
  return batch.loss / MAX (rows->n, 1);
}

void
ts_trainer_read_weights (const TsTrainer *self, float *weights)
{
  ts_train_step_sync_weights (self->step, &self->update);
  memcpy (weights, self->weights, self->network.n_parameters * sizeof (float));
}

void
ts_trainer_write_weights (TsTrainer *self, const float *weights)
{
  ts_train_step_drop_copies (self->step, &self->update);
  memcpy (self->weights, weights, self->network.n_parameters * sizeof (float));
  ts_trainer_read_weights (self, self->last_finite);
  drop_batch (self);
}

gsize
ts_trainer_measure_state (const TsTrainer *self)
{
  return self->optimizer.sizes[0] + self->optimizer.sizes[1];
}

void
ts_trainer_save_state (const TsTrainer *self, TsTrainerState *state)
{
  ts_train_step_sync_all (self->step, &self->update);
  *state = self->state;
  state->loss_sum = add_up_losses (self);
  state->optimizer_state = ts_optimizer_state_save (&self->optimizer);
}

static gboolean
counters_fit (const TsTrainer *self, const TsTrainerState *state)
{
  return state->epoch >= 0 && state->epoch < G_MAXINT64 / 2 && state->step >= 0
         && state->step < G_MAXINT64 / 2 && state->row < self->rows.n && isfinite (state->cost_sum);
}

gboolean
ts_trainer_load_state (TsTrainer *self, const TsTrainerState *state)
{
  ts_train_step_drop_copies (self->step, &self->update);
  if (!counters_fit (self, state)
      || !ts_optimizer_state_load (&self->optimizer, state->optimizer_state))
    return FALSE;

  gather_losses (self);
  self->state = *state;
  self->state.optimizer_state = NULL;
  drop_batch (self);
  if (self->batch_size == self->rows.n)
    begin_epoch (self);
  return TRUE;
}
