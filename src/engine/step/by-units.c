/* Model parallelism. Each thread takes some of every layer's units, for all of a batch's rows. Its
 * weights and their optimizer state never leave its core; only the layers' values do, after each
 * layer.
 *
 * An output layer of few units ("narrow") is divided by its inputs instead: each thread computes
 * what its own hidden units add to every output, so the last hidden values need not be sent. Nor
 * need the z of a wide softmax: see kernels/shared-softmax.h. */

#include "engine/step/step-private.h"

#define NARROW_OUTPUTS 16

typedef struct
{
  const TsTrainStep *step;
  TsBatchChunk chunk;
  TsUpdate update;
  int n_layers; /* that are divided by units */
  gboolean alone;
  gboolean shares_softmax;
} Args;

G_STATIC_ASSERT (NARROW_OUTPUTS >= TS_MAX_SHARES); /* so that each has some of a wide layer */
G_STATIC_ASSERT (sizeof (Args) <= TS_MAX_ARGS_SIZE);

static gsize
get_output_part_size (const TsTrainStep *step)
{
  return (step->output_sums != NULL ? ts_network_count_outputs (step->network) : TS_SOFTMAX_SUMS)
         * step->passes->stride;
}

static gsize
locate_output_part (const TsTrainStep *step, int reader, int writer)
{
  return (reader * step->n_shares + writer) * (get_output_part_size (step) + TS_GUARD);
}

static gsize
get_output_sums_stride (const TsTrainStep *step)
{
  const TsNetwork *network = step->network;

  return ts_round_to_line (network->n_parameters - network->offsets[network->n_layers - 1])
         + TS_GUARD;
}

/* Zeros, but for the columns of the share's own hidden units. */
static float *
get_output_sums (const TsTrainStep *step, int share)
{
  return step->output_sums + share * get_output_sums_stride (step);
}

void
ts_by_units_prepare (TsTrainStep *step)
{
  const TsNetwork *network = step->network;
  const int last = network->n_layers - 1;
  const gsize n_parts = step->n_shares * step->n_shares;

  if (last > 0 && network->sizes[last + 1] <= NARROW_OUTPUTS
      && network->sizes[last] >= TS_LINE * step->n_shares)
    step->output_sums = g_aligned_alloc0 (step->n_shares * get_output_sums_stride (step),
                                          sizeof (float), TS_CACHE_LINE);
  step->output_parts = g_aligned_alloc0 (n_parts * (get_output_part_size (step) + TS_GUARD),
                                         sizeof (float), TS_CACHE_LINE);

  step->views = g_new (TsPass, step->n_shares);
  for (int share = 0; share < step->n_shares; share++)
    {
      step->views[share] = step->passes[0];
      for (int l = 0; l < step->network->n_layers - 1; l++)
        step->views[share].delta[l] = step->passes[share].delta[l];
    }
}

static const TsPass *
get_pass (const Args *args, int share)
{
  return args->alone ? &args->step->views[share] : &args->step->passes[share];
}

/* Every thread keeps its own copy of a layer's values. One that is alone makes just the first. */
static gboolean
needs_own_copy (const Args *args, int share)
{
  return share == 0 || !args->alone;
}

static gboolean
is_another_thread (const Args *args, int share, int other)
{
  return other != share && !args->alone;
}

/* What a layer sends to the other threads: a, or z for the outputs, since softmax needs all of
 * z. */
static float *
get_results (const TsPass *pass, TsUnits units)
{
  gboolean is_output = units.layer == pass->network->n_layers - 1;

  return (is_output ? pass->z[units.layer] : pass->a[units.layer + 1]) + units.first * pass->stride;
}

static void
send_results (const Args *args, int share, TsUnits units)
{
  const TsPass *passes = args->step->passes;

  for (int other = 0; other < args->step->n_shares; other++)
    if (is_another_thread (args, share, other))
      ts_send_floats (get_results (&passes[other], units), get_results (&passes[share], units),
                      units.n * passes->stride);
}

static void
receive_results (const Args *args, int share, int layer)
{
  const TsPass *pass = get_pass (args, share);

  for (int other = 0; other < args->step->n_shares; other++)
    {
      TsUnits units = ts_shares_get_units (args->step, other, layer);

      if (is_another_thread (args, share, other))
        ts_claim_floats (get_results (pass, units), units.n * pass->stride);
    }
}

static gboolean
feeds_narrow_outputs (const Args *args, int layer)
{
  return ts_shares_is_narrow_output (args->step, layer + 1);
}

static float *
get_output_part (const Args *args, int share, int writer)
{
  return args->step->output_parts
         + locate_output_part (args->step, args->alone ? 0 : share, writer);
}

static void
send_output_part (const Args *args, int share)
{
  for (int other = 0; other < args->step->n_shares; other++)
    if (is_another_thread (args, share, other))
      ts_send_floats (get_output_part (args, other, share), get_output_part (args, share, share),
                      get_output_part_size (args->step));
}

static void
feed_outputs (const Args *args, int share, TsUnits hidden)
{
  const TsTrainStep *step = args->step;

  if (is_another_thread (args, share, 0) && ts_copies_are_used (step, &args->update))
    {
      TsParameterRange outputs = ts_shares_get_range (step, 0, hidden.layer + 1);

      ts_claim_floats (args->update.weights + outputs.first, outputs.n);
    }
  step->kernels->feed_outputs (get_pass (args, share), &args->chunk, hidden,
                               get_output_part (args, share, share));
  send_output_part (args, share);
}

static void
add_output_parts (const TsTrainStep *step, int share, float *z)
{
  const gsize n = get_output_part_size (step);

  for (int writer = 0; writer < step->n_shares; writer++)
    {
      float *part = step->output_parts + locate_output_part (step, share, writer);

      ts_claim_floats (part, n);
      if (writer == 0)
        memcpy (z, part, n * sizeof (float));
      else
        for (gsize i = 0; i < n; i++)
          z[i] += part[i];
    }
}

static gboolean
is_shared_softmax (const Args *args, int layer)
{
  return args->shares_softmax && layer == args->n_layers - 1;
}

static void
load_rows (const Args *args, const TsPass *pass)
{
  TsBatchChunk chunk = args->chunk;
  TsRows rows = *chunk.rows;

  rows.y = args->shares_softmax ? NULL : rows.y;
  chunk.rows = &rows;
  args->step->kernels->load (pass, &chunk);
}

static void
go_forward (const Args *args, int share, int layer)
{
  const TsKernels *kernels = args->step->kernels;
  const TsPass *pass = get_pass (args, share);
  TsUnits units = ts_shares_get_units (args->step, share, layer);

  if (layer == 0 && needs_own_copy (args, share))
    load_rows (args, pass);
  else if (needs_own_copy (args, share))
    {
      receive_results (args, share, layer - 1);
      kernels->lay_out_by_row (pass, &args->chunk, layer);
    }
  if (is_shared_softmax (args, layer))
    {
      kernels->begin_softmax (pass, &args->chunk, units, get_output_part (args, share, share));
      send_output_part (args, share);
      return;
    }
  kernels->go_forward (pass, &args->chunk, units);
  if (feeds_narrow_outputs (args, layer))
    feed_outputs (args, share, units);
  else
    send_results (args, share, units);
}

/* Gives @hidden their δ, and returns the loss. */
static double
finish_narrow_outputs (const Args *args, int share, TsUnits hidden)
{
  const TsTrainStep *step = args->step;
  const TsPass *pass = get_pass (args, share);
  double loss = 0;

  if (needs_own_copy (args, share))
    {
      add_output_parts (step, share, pass->z[hidden.layer + 1]);
      loss = step->kernels->finish (pass, &args->chunk);
    }
  step->kernels->go_back_from_outputs (pass, &args->chunk, hidden, get_output_sums (step, share));
  step->kernels->apply_slopes (pass, &args->chunk, hidden, pass, 1);
  return loss;
}

static double
finish_softmax (const Args *args, int share, TsUnits units)
{
  const TsTrainStep *step = args->step;
  const TsSoftmaxSums sums = { get_output_part (args, share, 0), step->n_shares, share,
                               locate_output_part (step, 0, 1) };

  for (int other = 0; other < step->n_shares; other++)
    if (is_another_thread (args, share, other))
      ts_claim_floats (get_output_part (args, share, other), get_output_part_size (step));
  return step->kernels->finish_softmax (get_pass (args, share), &args->chunk, units, &sums);
}

static void
add_up_deltas (const Args *args, int share, TsUnits units)
{
  const TsTrainStep *step = args->step;
  const TsPass *passes = step->passes;

  for (int other = 0; other < step->n_shares; other++)
    if (is_another_thread (args, share, other))
      ts_claim_floats (passes[other].delta[units.layer] + units.first * passes->stride,
                       units.n * passes->stride);
  step->kernels->apply_slopes (get_pass (args, share), &args->chunk, units, passes, step->n_shares);
}

/* Returns the share's part of J. */
static double
go_backward (const Args *args, int share, int layer)
{
  const TsTrainStep *step = args->step;
  const TsPass *pass = get_pass (args, share);
  TsUnits units = ts_shares_get_units (step, share, layer);
  double loss = 0;

  if (feeds_narrow_outputs (args, layer))
    loss = finish_narrow_outputs (args, share, units);
  else if (is_shared_softmax (args, layer))
    loss = finish_softmax (args, share, units);
  else if (layer < step->network->n_layers - 1)
    add_up_deltas (args, share, units);
  else if (needs_own_copy (args, share))
    {
      receive_results (args, share, layer);
      loss = step->kernels->finish (pass, &args->chunk);
    }
  if (layer > 0)
    step->kernels->go_backward (pass, &args->chunk, units);
  if (share == 0)
    ts_update_count_loss (&args->update, 0, loss);

  return (share == 0 ? args->update.terms.loss * loss / args->chunk.n : 0)
         + ts_shares_update_layer (step, share, layer, pass, &args->chunk, &args->update);
}

/* A stage for each layer on the way forward, and another on the way back. */
static double
work (gconstpointer data, int stage, int share)
{
  Args args = *(const Args *) data;

  args.update = ts_copies_get_update (args.step, &args.update, share);
  args.chunk.weights = args.update.weights;
  if (stage >= args.n_layers)
    return go_backward (&args, share, 2 * args.n_layers - 1 - stage);
  go_forward (&args, share, stage);
  return 0;
}

/* Returns the penalty on the output weights. */
static double
update_narrow_outputs (const TsTrainStep *step, const TsUpdate *update)
{
  const TsParameterRange range = ts_shares_get_range (step, 0, step->network->n_layers - 1);
  double penalty;

  for (int share = 1; share < step->n_shares; share++)
    ts_claim_floats (get_output_sums (step, share), range.n);
  penalty = step->kernels->update (update, &range,
                                   &(TsGradientSums){ get_output_sums (step, 0), step->n_shares,
                                                      get_output_sums_stride (step) });
  for (int share = 1; share < step->n_shares && ts_copies_are_used (step, update); share++)
    ts_send_floats (ts_copies_get_weights (step, update, share) + range.first,
                    update->weights + range.first, range.n);
  return penalty;
}

double
ts_by_units_step (TsTrainStep *step, const TsBatch *batch, const TsUpdate *update)
{
  const TsNetwork *network = step->network;
  const gboolean narrow = step->output_sums != NULL;
  Args args = { step,
                batch->rows,
                *update,
                network->n_layers - narrow,
                ts_team_is_alone (step->team),
                .shares_softmax =
                    ts_network_count_outputs (network) > NARROW_OUTPUTS
                    && network->activations[network->n_layers - 1] == TS_ACTIVATION_SOFTMAX
                    && batch->rows.loss == TS_LOSS_CROSS_ENTROPY };
  double cost;

  if (ts_copies_are_used (step, update))
    ts_copies_begin_step (step, update);
  cost = ts_team_run (step->team,
                      &(TsTeamJob){ work, 2 * args.n_layers, &args, sizeof args, args.alone });
  return narrow ? cost + update_narrow_outputs (step, update) : cost;
}
