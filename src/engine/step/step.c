#include "engine/step/step-private.h"

#include <stdlib.h>

/* Work is counted in rows × parameters; a core does some 15,000 in a microsecond. */
#define LEAST_SHARE 1.5e5
#define ROUND_WORK 3e7
#define MOST_STEP_SHARE 4e8 /* a step in one pass can't be interrupted */
#define MOST_STEP_ROWS 512
#define UPDATE_ROWS 8 /* an update costs about as much as this many more rows */

/* Two threads take as long to meet as to exchange this many floats. */
#define MEETING_FLOATS 600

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
    floats += batch_size * network->sizes[l + 1] + (l > 0 ? 2 * MEETING_FLOATS : 0);
  return floats < network->n_parameters;
}

/* Each of n threads has n − 1 others to exchange values with. */
static int
count_worthwhile_shares (double work)
{
  int n = 1;

  while (n < TS_MAX_SHARES && work >= LEAST_SHARE * (n + 1) * n)
    n++;
  return n;
}

static void
divide_work (TsSweep *sweep, gsize batch_size, int max_threads)
{
  const TsNetwork *network = sweep->network;
  double work = (double) (batch_size + UPDATE_ROWS) * (network->n_parameters + TS_ROW_OVERHEAD);
  int allowed = max_threads > 0 ? max_threads : (int) g_get_num_processors ();
  int n_shares = batch_size == 1 ? 1 : MIN (count_worthwhile_shares (work), allowed);
  gboolean is_short = batch_size <= MOST_STEP_ROWS && work <= MOST_STEP_SHARE * n_shares;

  sweep->by_units = n_shares > 1 && is_short && exchanges_less_by_units (network, batch_size);
  sweep->n_shares = sweep->by_units
                        ? n_shares
                        : (int) MIN ((gsize) n_shares, ts_round_to_line (batch_size) / TS_LINE);
  sweep->one_pass =
      sweep->by_units
      || (sweep->n_shares == 1 && batch_size <= (gsize) ts_pass_choose_capacity (network));
}

/* Copies cost memory, and save a time that only shows in short steps. */
static gboolean
suits_copies (const TsSweep *sweep, gsize batch_size)
{
  if (sweep->by_units)
    return sweep->network->n_parameters <= MOST_COPIED_BY_UNITS;
  return sweep->n_shares > 1 && batch_size <= (gsize) sweep->round_rows
         && sweep->network->n_parameters <= MOST_COPIED_BY_ROWS;
}

static gboolean
allocate (TsSweep *sweep, gsize batch_size)
{
  const TsNetwork *network = sweep->network;
  gsize share_rows =
      sweep->one_pass ? batch_size : (batch_size + sweep->n_shares - 1) / sweep->n_shares;
  int capacity = (int) ts_round_to_line (
      sweep->one_pass ? batch_size : MIN (share_rows, (gsize) ts_pass_choose_capacity (network)));
  int n_passes = (int) (ROUND_WORK / capacity / (network->n_parameters + TS_ROW_OVERHEAD)) + 1;

  sweep->round_rows = n_passes * capacity * sweep->n_shares;
  sweep->sums_stride =
      ts_round_to_line (sweep->one_pass ? get_largest_piece (network) : network->n_parameters)
      + TS_GUARD;
  sweep->sums = ts_floats_try_new (sweep->sums_stride * sweep->n_shares);
  sweep->passes = g_new0 (TsPass, sweep->n_shares);
  for (int share = 0; share < sweep->n_shares; share++)
    if (!ts_pass_init (&sweep->passes[share], network, capacity, TRUE))
      return FALSE;
  return sweep->sums != NULL && (!suits_copies (sweep, batch_size) || ts_copies_allocate (sweep));
}

TsSweep *
ts_sweep_new (const TsNetwork *network, gsize batch_size, int max_threads)
{
  g_autoptr (TsSweep) sweep = g_aligned_alloc0 (1, sizeof (TsSweep), G_ALIGNOF (TsSweep));

  sweep->network = network;
  sweep->kernels = ts_kernels_get ();
  divide_work (sweep, batch_size, max_threads);
  sweep->team = ts_team_new (sweep->n_shares);
  if (!allocate (sweep, batch_size))
    return NULL;
  if (sweep->by_units)
    ts_by_units_prepare (sweep);
  if (batch_size == 1)
    ts_by_columns_prepare (sweep);
  return g_steal_pointer (&sweep);
}

void
ts_sweep_free (TsSweep *sweep)
{
  ts_team_free (sweep->team);
  for (int share = 0; share < sweep->n_shares; share++)
    ts_pass_clear (&sweep->passes[share]);
  g_free (sweep->passes);
  g_free (sweep->views);
  free (sweep->copies);
  g_aligned_free (sweep->output_parts);
  g_aligned_free (sweep->output_sums);
  g_clear_pointer (&sweep->columns, ts_columns_free);
  free (sweep->sums);
  g_aligned_free (sweep);
}

void
ts_sweep_begin_slice (TsSweep *sweep)
{
  sweep->float_mode = ts_denormals_flush ();
  if (sweep->n_shares > 1)
    ts_team_note_core (sweep->team);
}

void
ts_sweep_end_slice (TsSweep *sweep)
{
  ts_denormals_restore (sweep->float_mode);
}

int
ts_sweep_advance (TsSweep *sweep, TsBatch *batch)
{
  int n_rows = MIN (batch->rows.n - batch->done, sweep->round_rows);

  /* The last round is left to ts_sweep_finish(), so that the threads meet once less. */
  if (batch->done + n_rows < batch->rows.n || !batch->rows.learns)
    batch->loss += ts_by_rows_advance (sweep, batch, n_rows);
  batch->done += n_rows;
  return n_rows;
}

/* Reading back what was only just stored in other pieces is slow, so all the stores come first. */
static double
update_at_once (const TsSweep *sweep, const TsChunk *chunk, const TsUpdate *update)
{
  const TsNetwork *network = sweep->network;
  double penalty = 0;

  for (int l = 0; l < network->n_layers; l++)
    ts_shares_sum_gradient (sweep, sweep->passes, chunk, ts_units_all (network, l),
                  sweep->sums + network->offsets[l]);
  for (int l = 0; l < network->n_layers; l++)
    penalty += ts_shares_update_units (sweep, ts_units_all (network, l), update,
                                      sweep->sums + network->offsets[l]);
  return penalty;
}

static double
step_undivided (const TsSweep *sweep, const TsChunk *chunk, const TsUpdate *update)
{
  const TsKernels *kernels = sweep->kernels;
  double loss =
      (ts_shares_is_lone_row (sweep, chunk) ? kernels->run_lone_row : kernels->run) (sweep->passes, chunk);
  double cost = update->terms.loss / chunk->n * loss;

  if (sweep->network->n_parameters <= SMALL_GRADIENT)
    return cost + update_at_once (sweep, chunk, update);
  for (int l = sweep->network->n_layers - 1; l >= 0; l--)
    cost += ts_shares_update_layer (sweep, 0, l, sweep->passes, chunk, update);
  return cost;
}

double
ts_sweep_finish (TsSweep *sweep, const TsBatch *batch, TsUpdate *update)
{
  update->loss_scale = (float) (update->terms.loss / batch->rows.n);
  if (sweep->columns != NULL && batch->rows.dropout == 0)
    return ts_by_columns_step (sweep, &batch->rows, update);
  if (sweep->by_units)
    return ts_by_units_step (sweep, batch, update);
  if (sweep->one_pass)
    return step_undivided (sweep, &batch->rows, update);
  return ts_by_rows_finish (sweep, batch, update);
}

TsUpdate
ts_update_for_gradient (const TsObjective *objective, gsize n_training_rows, const float *weights,
                        float *gradient)
{
  return (TsUpdate){
    .optimizer = TS_OPTIMIZER_LBFGS,
    .weights = (float *) weights,
    .memory = { gradient, gradient },
    .terms = ts_objective_get_terms (objective, n_training_rows),
    .biases = objective->biases,
  };
}
