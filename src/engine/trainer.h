/* Moves weights downhill, a slice of work at a time. The caller owns the loop. A trainer is used
 * by one thread at a time, even for reading, and allocates nothing while it advances. */

#pragma once

#include "engine/objective.h"
#include "engine/optimizer.h"

typedef struct
{
  TsObjective objective;
  TsOptimizer optimizer;
  double rate;
  double momentum;
  double decay; /* each step first shrinks the weights, not the biases, by rate × decay */
  TsSchedule schedule;
  gint64 epochs; /* the schedule's length */
  gsize batch;   /* 0 for the whole set */
  gboolean shuffle;
  double dropout;
  guint64 seed;
  int threads; /* at most; 0 for every core */
} TsTrainerOptions;

/* All that resuming needs beside the weights. Random draws are functions of the seed and these
 * counters. Model files store this, so its meaning is fixed. */
typedef struct
{
  gint64 epoch;            /* epochs completed */
  gint64 step;             /* updates made by this optimizer */
  gsize row;               /* rows of the current epoch already used */
  double cost_sum;         /* of those rows */
  GBytes *optimizer_state; /* floats, its vectors laid out like the weights */
  double loss_sum;         /* as cost_sum, without the penalty; NAN if unknown */
  TsAdaptation adaptation;
} TsTrainerState;

typedef enum
{
  TS_ADVANCE_PARTIAL,   /* in mid-epoch */
  TS_ADVANCE_EPOCH,     /* an epoch has ended */
  TS_ADVANCE_CONVERGED, /* the line search can make no more progress */
  TS_ADVANCE_DIVERGED,  /* the weights and the epoch are back at the last finite ones */
} TsAdvance;

typedef struct _TsTrainer TsTrainer;

/* Copies @weights and borrows @rows' arrays. Fails if memory is short. */
TsTrainer *ts_trainer_new (const TsNetwork *network, const float *weights, const TsRows *rows,
                           const TsTrainerOptions *options, GError **error);
void ts_trainer_free (TsTrainer *self);

/* Works for some milliseconds, never past the end of an epoch. */
TsAdvance ts_trainer_advance (TsTrainer *self);

/* Makes one update, however long it takes, and adds its rows to @rows, an array of guint32. */
TsAdvance ts_trainer_update (TsTrainer *self, GArray *rows);

gint64 ts_trainer_get_epoch (const TsTrainer *self);

/* The rate of the next update, by the schedule. */
double ts_trainer_get_rate (const TsTrainer *self);

/* The last epoch's mean of J over its batches, and of the loss alone. */
double ts_trainer_get_epoch_cost (const TsTrainer *self);
double ts_trainer_get_epoch_loss (const TsTrainer *self);

/* The mean loss at the current weights, without dropout. */
double ts_trainer_measure_loss (TsTrainer *self, const TsRows *rows);

void ts_trainer_read_weights (const TsTrainer *self, float *weights);
void ts_trainer_write_weights (TsTrainer *self, const float *weights);

/* A new optimizer starts with zeroed state. If memory is short, changes nothing and returns FALSE.
 */
gboolean ts_trainer_set_options (TsTrainer *self, const TsTrainerOptions *options);

/* The caller releases state->optimizer_state. */
void ts_trainer_save_state (const TsTrainer *self, TsTrainerState *state);

/* FALSE if @state, which may come from a file, does not fit this trainer. */
gboolean ts_trainer_load_state (TsTrainer *self, const TsTrainerState *state);

/* The size that a saved optimizer_state would have. */
gsize ts_trainer_measure_state (const TsTrainer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTrainer, ts_trainer_free)
