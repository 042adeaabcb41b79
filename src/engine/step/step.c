#include "base/system.h"
#include "engine/step/step-private.h"

#include <stdlib.h>

/* Work is counted in rows × parameters; a core does some 15,000 in a microsecond. */
#define LEAST_SHARE 1.5e5 /* that is worth a thread */
#define ROUND_WORK 3e7
#define MOST_STEP_SHARE 4e8 /* a step in one pass can't be interrupted */
#define MOST_STEP_ROWS 512
#define UPDATE_ROWS 8 /* an update costs about as much as this many more rows */

/* For two threads to wait for each other takes as long as to exchange this many floats. */
#define BARRIER_FLOATS 600

#define MOST_COPIED_BY_UNITS 1000000 /* parameters */
#define MOST_COPIED_BY_ROWS 65536

#define SMALL_GRADIENT 1024

static gsize
get_largest_piece (const TsNetwork *network)
{
  gsize largest = MIN (network->n_parameters, SMALL_GRADIENT);

  for (int l = 0; l < network->n_layers; l++)
    {
      gsize n_units = MIN (ts_shares_count_piece_units (network, l), network->sizes[l + 1]);

      largest = MAX (largest, n_units * (network->sizes[l] + 1));
    }
  return largest + TS_LINE;
}

/* By rows, the weights and their gradients pass between cores; by units, the layers' values do,
 * and each thread copies the inputs. */
static gboolean
exchanges_less_by_units (const TsNetwork *network, gsize batch_size)
{
  gsize floats = batch_size * network->sizes[0] / 8;

  for (int l = 0; l < network->n_layers; l++)
    floats += batch_size * network->sizes[l + 1] + (l > 0 ? 2 * BARRIER_FLOATS : 0);
  return floats < network->n_parameters;
}

/* Each of n threads exchanges values with n − 1 others, so more threads need larger shares. */
static int
count_worthwhile_shares (double work)
{
  int n = 1;

  while (n < TS_MAX_SHARES && work >= LEAST_SHARE * (n + 1) * n)
    n++;
  return n;
}

static void
divide_work (TsTrainStep *step, gsize batch_size, int max_threads)
{
  const TsNetwork *network = step->network;
  double work = (double) (batch_size + UPDATE_ROWS) * (network->n_parameters + TS_ROW_OVERHEAD);
  int allowed = max_threads > 0 ? max_threads : ts_system_count_processors ();
  int n_shares = batch_size == 1 ? 1 : MIN (count_worthwhile_shares (work), allowed);
  gboolean is_short = batch_size <= MOST_STEP_ROWS && work <= MOST_STEP_SHARE * n_shares;

  step->by_units = n_shares > 1 && is_short && exchanges_less_by_units (network, batch_size);
  step->n_shares = step->by_units
                       ? n_shares
                       : (int) MIN ((gsize) n_shares, ts_round_to_line (batch_size) / TS_LINE);
  step->one_pass =
      step->by_units
      || (step->n_shares == 1 && batch_size <= (gsize) ts_pass_choose_capacity (network));
}

/* Copies take memory, and the time that they save only shows in short steps. */
static gboolean
suits_copies (const TsTrainStep *step, gsize batch_size)
{
  if (step->by_units)
    return step->network->n_parameters <= MOST_COPIED_BY_UNITS;
  return step->n_shares > 1 && batch_size <= (gsize) step->round_rows
         && step->network->n_parameters <= MOST_COPIED_BY_ROWS;
}

static gboolean
allocate (TsTrainStep *step, gsize batch_size)
{
  const TsNetwork *network = step->network;
  gsize share_rows =
      step->one_pass ? batch_size : (batch_size + step->n_shares - 1) / step->n_shares;
  int capacity = (int) ts_round_to_line (
      step->one_pass ? batch_size : MIN (share_rows, (gsize) ts_pass_choose_capacity (network)));
  int n_passes = (int) (ROUND_WORK / capacity / (network->n_parameters + TS_ROW_OVERHEAD)) + 1;

  step->round_rows = n_passes * capacity * step->n_shares;
  step->sums_stride =
      ts_round_to_line (step->one_pass ? get_largest_piece (network) : network->n_parameters)
      + TS_GUARD;
  step->sums = ts_floats_try_new (step->sums_stride * step->n_shares);
  step->passes = g_new0 (TsPass, step->n_shares);
  for (int share = 0; share < step->n_shares; share++)
    if (!ts_pass_init (&step->passes[share], network, capacity, TRUE))
      return FALSE;
  return step->sums != NULL && (!suits_copies (step, batch_size) || ts_copies_allocate (step));
}

TsTrainStep *
ts_train_step_new (const TsNetwork *network, gsize batch_size, int max_threads)
{
  g_autoptr (TsTrainStep) step =
      g_aligned_alloc0 (1, sizeof (TsTrainStep), G_ALIGNOF (TsTrainStep));

  step->network = network;
  step->kernels = ts_kernels_get ();
  divide_work (step, batch_size, max_threads);
  step->team = ts_team_new (step->n_shares);
  if (!allocate (step, batch_size))
    return NULL;
  if (step->by_units)
    ts_by_units_prepare (step);
  if (batch_size == 1)
    ts_by_columns_prepare (step);
  return g_steal_pointer (&step);
}

void
ts_train_step_free (TsTrainStep *step)
{
  ts_team_free (step->team);
  for (int share = 0; share < step->n_shares; share++)
    ts_pass_clear (&step->passes[share]);
  g_free (step->passes);
  g_free (step->views);
  free (step->copies);
  g_aligned_free (step->output_parts);
  g_aligned_free (step->output_sums);
  g_clear_pointer (&step->columns, ts_columns_free);
  free (step->sums);
  g_aligned_free (step);
}

void
ts_train_step_begin_slice (TsTrainStep *step)
{
  step->float_mode = ts_denormals_flush ();
  if (step->n_shares > 1)
    ts_team_note_core (step->team);
}

void
ts_train_step_end_slice (TsTrainStep *step)
{
  ts_denormals_restore (step->float_mode);
}

int
ts_train_step_advance (TsTrainStep *step, TsBatch *batch)
{
  int n_rows = MIN (batch->rows.n - batch->done, step->round_rows);

  /* The last round is left to ts_train_step_finish(), which saves the threads one wait. */
  if (batch->done + n_rows < batch->rows.n || !batch->rows.learns)
    batch->loss += ts_by_rows_advance (step, batch, n_rows);
  batch->done += n_rows;
  return n_rows;
}

/* For a small network. Loading a vector that overlaps stores still in flight stalls the processor,
 * so every layer's gradient is stored before any is read. */
static double
update_at_once (const TsTrainStep *step, const TsBatchChunk *chunk, const TsUpdate *update)
{
  const TsNetwork *network = step->network;
  double penalty = 0;

  for (int l = 0; l < network->n_layers; l++)
    ts_shares_sum_gradient (step, step->passes, chunk, ts_units_all (network, l),
                            step->sums + network->offsets[l]);
  for (int l = 0; l < network->n_layers; l++)
    penalty += ts_shares_update_units (step, ts_units_all (network, l), update,
                                       step->sums + network->offsets[l]);
  return penalty;
}

static double
step_undivided (const TsTrainStep *step, const TsBatchChunk *chunk, const TsUpdate *update)
{
  const TsKernels *kernels = step->kernels;
  double loss = (ts_shares_is_single_row (step, chunk) ? kernels->run_single_row
                                                       : kernels->run) (step->passes, chunk);
  double cost = update->terms.loss / chunk->n * loss;

  ts_update_count_loss (update, 0, loss);
  if (step->network->n_parameters <= SMALL_GRADIENT)
    return cost + update_at_once (step, chunk, update);
  for (int l = step->network->n_layers - 1; l >= 0; l--)
    cost += ts_shares_update_layer (step, 0, l, step->passes, chunk, update);
  return cost;
}

double
ts_train_step_finish (TsTrainStep *step, const TsBatch *batch, TsUpdate *update)
{
  update->loss_scale = (float) (update->terms.loss / batch->rows.n);
  if (step->columns != NULL && batch->rows.dropout == 0)
    return ts_by_columns_step (step, &batch->rows, update);
  if (step->by_units)
    return ts_by_units_step (step, batch, update);
  if (step->one_pass)
    return step_undivided (step, &batch->rows, update);
  return ts_by_rows_finish (step, batch, update);
}

TsUpdate
ts_update_for_gradient (const TsObjective *objective, gsize n_training_rows, const float *weights,
                        float *gradient)
{
  return (TsUpdate){
    .optimizer = TS_OPTIMIZER_LBFGS,
    .weights = (float *) weights,
    .state = { gradient, gradient },
    .terms = ts_objective_get_terms (objective, n_training_rows),
    .biases = objective->biases,
  };
}
