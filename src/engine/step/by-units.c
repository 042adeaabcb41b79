/* Each thread takes some of every layer's units, for all of a batch's rows. Its weights and the
 * optimizer's memory of them never leave its core; only the layers' values do, after each layer.
 * A narrow output layer is divided by its inputs instead, so that the last hidden values stay too.
 */

#include "engine/step/step-private.h"

#define NARROW_OUTPUTS 16

typedef struct
{
  const TsSweep *sweep;
  TsChunk chunk;
  TsUpdate update;
  int n_layers; /* that are divided by units */
  gboolean alone;
} Brief;

G_STATIC_ASSERT (sizeof (Brief) <= TS_MAX_BRIEF);

static gsize
get_output_part_size (const TsSweep *sweep)
{
  return ts_network_count_outputs (sweep->network) * sweep->passes->stride;
}

static gsize
locate_output_part (const TsSweep *sweep, int reader, int writer)
{
  return (reader * sweep->n_shares + writer) * (get_output_part_size (sweep) + TS_GUARD);
}

static gsize
get_output_sums_stride (const TsSweep *sweep)
{
  const TsNetwork *network = sweep->network;

  return ts_round_to_line (network->n_parameters - network->offsets[network->n_layers - 1])
         + TS_GUARD;
}

/* Zeros, but for the columns of the share's own hidden units. */
static float *
get_output_sums (const TsSweep *sweep, int share)
{
  return sweep->output_sums + share * get_output_sums_stride (sweep);
}

void
ts_by_units_prepare (TsSweep *sweep)
{
  const TsNetwork *network = sweep->network;
  const int last = network->n_layers - 1;

  if (last > 0 && network->sizes[last + 1] <= NARROW_OUTPUTS
      && network->sizes[last] >= TS_LINE * sweep->n_shares)
    {
      gsize n_parts = sweep->n_shares * sweep->n_shares;

      sweep->output_parts = g_aligned_alloc0 (n_parts * (get_output_part_size (sweep) + TS_GUARD),
                                              sizeof (float), TS_CACHE_LINE);
      sweep->output_sums = g_aligned_alloc0 (sweep->n_shares * get_output_sums_stride (sweep),
                                             sizeof (float), TS_CACHE_LINE);
    }

  sweep->views = g_new (TsPass, sweep->n_shares);
  for (int share = 0; share < sweep->n_shares; share++)
    {
      sweep->views[share] = sweep->passes[0];
      for (int l = 0; l < sweep->network->n_layers - 1; l++)
        sweep->views[share].delta[l] = sweep->passes[share].delta[l];
    }
}

static const TsPass *
get_pass (const Brief *brief, int share)
{
  return brief->alone ? &brief->sweep->views[share] : &brief->sweep->passes[share];
}

/* What every thread needs a copy of is made just once by a thread that is alone. */
static gboolean
needs_own_copy (const Brief *brief, int share)
{
  return share == 0 || !brief->alone;
}

static gboolean
is_another_thread (const Brief *brief, int share, int other)
{
  return other != share && !brief->alone;
}

/* The output layer has only its z so far. */
static float *
get_results (const TsPass *pass, TsUnits units)
{
  gboolean is_output = units.layer == pass->network->n_layers - 1;

  return (is_output ? pass->z[units.layer] : pass->a[units.layer + 1]) + units.first * pass->stride;
}

static void
send_results (const Brief *brief, int share, TsUnits units)
{
  const TsPass *passes = brief->sweep->passes;

  for (int other = 0; other < brief->sweep->n_shares; other++)
    if (is_another_thread (brief, share, other))
      ts_send_floats (get_results (&passes[other], units), get_results (&passes[share], units),
                      units.n * passes->stride);
}

static void
receive_results (const Brief *brief, int share, int layer)
{
  const TsPass *pass = get_pass (brief, share);

  for (int other = 0; other < brief->sweep->n_shares; other++)
    {
      TsUnits units = ts_shares_get_units (brief->sweep, other, layer);

      if (is_another_thread (brief, share, other))
        ts_claim_floats (get_results (pass, units), units.n * pass->stride);
    }
}

static gboolean
feeds_narrow_outputs (const Brief *brief, int layer)
{
  return ts_shares_is_narrow_output (brief->sweep, layer + 1);
}

static void
send_output_part (const Brief *brief, int share, TsUnits hidden)
{
  const TsSweep *sweep = brief->sweep;
  float *part = sweep->output_parts + locate_output_part (sweep, brief->alone ? 0 : share, share);

  if (is_another_thread (brief, share, 0) && ts_copies_are_used (sweep, &brief->update))
    {
      TsStretch outputs = ts_shares_get_stretch (sweep, 0, hidden.layer + 1);

      ts_claim_floats (brief->update.weights + outputs.first, outputs.n);
    }
  sweep->kernels->feed_outputs (get_pass (brief, share), &brief->chunk, hidden, part);
  for (int other = 0; other < sweep->n_shares; other++)
    if (is_another_thread (brief, share, other))
      ts_send_floats (sweep->output_parts + locate_output_part (sweep, other, share), part,
                      get_output_part_size (sweep));
}

static void
add_output_parts (const TsSweep *sweep, int share, float *z)
{
  const gsize n = get_output_part_size (sweep);

  for (int writer = 0; writer < sweep->n_shares; writer++)
    {
      float *part = sweep->output_parts + locate_output_part (sweep, share, writer);

      ts_claim_floats (part, n);
      if (writer == 0)
        memcpy (z, part, n * sizeof (float));
      else
        for (gsize i = 0; i < n; i++)
          z[i] += part[i];
    }
}

static void
go_forward (const Brief *brief, int share, int layer)
{
  const TsKernels *kernels = brief->sweep->kernels;
  const TsPass *pass = get_pass (brief, share);
  TsUnits units = ts_shares_get_units (brief->sweep, share, layer);

  if (layer == 0 && needs_own_copy (brief, share))
    kernels->load (pass, &brief->chunk);
  else if (needs_own_copy (brief, share))
    {
      receive_results (brief, share, layer - 1);
      kernels->lay_out_by_row (pass, &brief->chunk, layer);
    }
  kernels->go_forward (pass, &brief->chunk, units);
  if (feeds_narrow_outputs (brief, layer))
    send_output_part (brief, share, units);
  else
    send_results (brief, share, units);
}

/* Gives @hidden their δ, and returns the loss. */
static double
finish_narrow_outputs (const Brief *brief, int share, TsUnits hidden)
{
  const TsSweep *sweep = brief->sweep;
  const TsPass *pass = get_pass (brief, share);
  double loss = 0;

  if (needs_own_copy (brief, share))
    {
      add_output_parts (sweep, share, pass->z[hidden.layer + 1]);
      loss = sweep->kernels->finish (pass, &brief->chunk);
    }
  sweep->kernels->go_back_from_outputs (pass, &brief->chunk, hidden,
                                        get_output_sums (sweep, share));
  sweep->kernels->apply_slopes (pass, &brief->chunk, hidden, pass, 1);
  return loss;
}

static void
add_up_blame (const Brief *brief, int share, TsUnits units)
{
  const TsSweep *sweep = brief->sweep;
  const TsPass *passes = sweep->passes;

  for (int other = 0; other < sweep->n_shares; other++)
    if (is_another_thread (brief, share, other))
      ts_claim_floats (passes[other].delta[units.layer] + units.first * passes->stride,
                       units.n * passes->stride);
  sweep->kernels->apply_slopes (get_pass (brief, share), &brief->chunk, units, passes,
                                sweep->n_shares);
}

/* Returns the share's part of J. */
static double
go_backward (const Brief *brief, int share, int layer)
{
  const TsSweep *sweep = brief->sweep;
  const TsPass *pass = get_pass (brief, share);
  TsUnits units = ts_shares_get_units (sweep, share, layer);
  double loss = 0;

  if (feeds_narrow_outputs (brief, layer))
    loss = finish_narrow_outputs (brief, share, units);
  else if (layer < sweep->network->n_layers - 1)
    add_up_blame (brief, share, units);
  else if (needs_own_copy (brief, share))
    {
      receive_results (brief, share, layer);
      loss = sweep->kernels->finish (pass, &brief->chunk);
    }
  if (layer > 0)
    sweep->kernels->go_backward (pass, &brief->chunk, units);

  return (share == 0 ? brief->update.terms.loss * loss / brief->chunk.n : 0)
         + ts_shares_update_layer (sweep, share, layer, pass, &brief->chunk, &brief->update);
}

/* A stage for each layer on the way forward, and another on the way back. */
static double
work (gconstpointer data, int stage, int share)
{
  Brief brief = *(const Brief *) data;

  brief.update = ts_copies_get_update (brief.sweep, &brief.update, share);
  brief.chunk.weights = brief.update.weights;
  if (stage >= brief.n_layers)
    return go_backward (&brief, share, 2 * brief.n_layers - 1 - stage);
  go_forward (&brief, share, stage);
  return 0;
}

/* Returns their penalty. */
static double
update_narrow_outputs (const TsSweep *sweep, const TsUpdate *update)
{
  const TsStretch stretch = ts_shares_get_stretch (sweep, 0, sweep->network->n_layers - 1);
  double penalty;

  for (int share = 1; share < sweep->n_shares; share++)
    ts_claim_floats (get_output_sums (sweep, share), stretch.n);
  penalty = sweep->kernels->update (
      update, &stretch,
      &(TsSums){ get_output_sums (sweep, 0), sweep->n_shares, get_output_sums_stride (sweep) });
  for (int share = 1; share < sweep->n_shares && ts_copies_are_used (sweep, update); share++)
    ts_send_floats (ts_copies_get_weights (sweep, update, share) + stretch.first,
                    update->weights + stretch.first, stretch.n);
  return penalty;
}

double
ts_by_units_step (TsSweep *sweep, const TsBatch *batch, const TsUpdate *update)
{
  const gboolean narrow = sweep->output_parts != NULL;
  Brief brief = { sweep, batch->rows, *update, sweep->network->n_layers - narrow,
                  ts_team_is_alone (sweep->team) };
  double cost;

  if (ts_copies_are_used (sweep, update))
    ts_copies_begin_step (sweep, update);
  cost = ts_team_run (sweep->team,
                      &(TsTeamJob){ work, 2 * brief.n_layers, &brief, sizeof brief, brief.alone });
  return narrow ? cost + update_narrow_outputs (sweep, update) : cost;
}
