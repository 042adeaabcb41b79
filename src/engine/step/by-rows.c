/* Each thread takes some of a batch's rows and sums a gradient of its own. Then each adds up and
 * applies a part of those gradients. Where steps are short, each also has a copy of the weights,
 * into which the others write the parts that they have moved. */

#include "engine/step/step-private.h"

/* Parameters whose penalty is summed in single precision before it joins the total. */
#define LONGEST_STRETCH 65536

typedef struct
{
  const TsSweep *sweep;
  TsChunk round;
  gboolean adds;      /* to the sums of earlier rounds */
  double loss_factor; /* from the round's losses to the result */
  TsUpdate update;
  gboolean alone;
  gboolean hands_over;         /* whether weights pass from copy to copy */
  gboolean follows_step_alone; /* which moved only the real weights */
} Brief;

G_STATIC_ASSERT (sizeof (Brief) <= TS_MAX_BRIEF);

static const float *
receive_weights (const Brief *brief, int share)
{
  const gsize n = brief->sweep->network->n_parameters;
  const TsPart own = ts_shares_get_part (brief->sweep, share);
  float *weights = ts_copies_get_weights (brief->sweep, &brief->update, share);

  if (!brief->follows_step_alone)
    {
      ts_claim_floats (weights, own.first);
      ts_claim_floats (weights + own.first + own.n, n - own.first - own.n);
    }
  else if (share > 0)
    memcpy (weights, brief->update.weights, n * sizeof (float));
  return weights;
}

static double
run_chunks (const TsSweep *sweep, const TsPass *pass, TsChunk chunk, gboolean adds, float *sums)
{
  const TsNetwork *network = sweep->network;
  double loss = 0;

  if (chunk.n == 0 && chunk.learns && !adds)
    memset (sums, 0, network->n_parameters * sizeof (float));
  for (int n_rows = chunk.n; n_rows > 0; n_rows -= chunk.n, chunk.first += chunk.n, adds = TRUE)
    {
      chunk.n = MIN (n_rows, pass->capacity);
      loss += sweep->kernels->run (pass, &chunk);
      for (int l = 0; l < network->n_layers && chunk.learns; l++)
        sweep->kernels->sum_gradient (pass, ts_units_all (network, l), chunk.n, adds,
                                      sums + network->offsets[l]);
    }
  return loss;
}

static double
run_rows (const Brief *brief, int share)
{
  const TsSweep *sweep = brief->sweep;
  TsChunk chunk = brief->round;
  int start = ts_shares_get_boundary (sweep, share, chunk.n, TS_LINE);

  chunk.first += start;
  chunk.n = ts_shares_get_boundary (sweep, share + 1, chunk.n, TS_LINE) - start;
  if (brief->hands_over)
    chunk.weights = receive_weights (brief, share);
  return run_chunks (sweep, &sweep->passes[brief->alone ? 0 : share], chunk, brief->adds,
                     ts_shares_get_sums (sweep, share));
}

static double
update_long_stretch (const TsSweep *sweep, TsStretch stretch, const TsUpdate *update)
{
  double penalty = 0;

  for (int left = stretch.n; left > 0; left -= stretch.n, stretch.first += stretch.n)
    {
      stretch.n = MIN (left, LONGEST_STRETCH);
      penalty += sweep->kernels->update (
          update, &stretch,
          &(TsSums){ sweep->sums + stretch.first, sweep->n_shares, sweep->sums_stride });
      stretch.column = (stretch.column + stretch.n) % stretch.width;
    }
  return penalty;
}

static double
move_weights (const Brief *brief, int share)
{
  const TsSweep *sweep = brief->sweep;
  const TsPart part = ts_shares_get_part (sweep, share);
  TsUpdate update = ts_copies_get_update (sweep, &brief->update, share);
  double penalty = 0;

  /* One thread needs one set of weights, but a part's memory stays with its share. */
  if (brief->alone)
    update.weights = brief->update.weights;
  for (int other = 0; other < sweep->n_shares && brief->hands_over; other++)
    if (other != share)
      ts_claim_floats (ts_shares_get_sums (sweep, other) + part.first, part.n);
  for (int l = 0; l < sweep->network->n_layers; l++)
    penalty += update_long_stretch (sweep, ts_shares_get_stretch (sweep, share, l), &update);
  for (int other = 0; other < sweep->n_shares && brief->hands_over; other++)
    if (other != share)
      ts_send_floats (ts_copies_get_weights (sweep, &brief->update, other) + part.first,
                      update.weights + part.first, part.n);
  return penalty;
}

static double
work (gconstpointer data, int stage, int share)
{
  const Brief *brief = data;

  return stage == 0 ? brief->loss_factor * run_rows (brief, share) : move_weights (brief, share);
}

static Brief
describe_round (const TsSweep *sweep, const TsBatch *batch, int start, int n_rows)
{
  Brief brief = { sweep, batch->rows, .adds = start > 0, .loss_factor = 1,
                  .alone = ts_team_is_alone (sweep->team) };

  brief.round.first += start;
  brief.round.n = n_rows;
  return brief;
}

double
ts_by_rows_advance (const TsSweep *sweep, const TsBatch *batch, int n_rows)
{
  Brief brief = describe_round (sweep, batch, batch->done, n_rows);

  return ts_team_run (sweep->team, &(TsTeamJob){ work, 1, &brief, sizeof brief, brief.alone });
}

double
ts_by_rows_finish (TsSweep *sweep, const TsBatch *batch, const TsUpdate *update)
{
  int start = (batch->rows.n - 1) / sweep->round_rows * sweep->round_rows;
  Brief brief = describe_round (sweep, batch, start, batch->rows.n - start);

  brief.update = *update;
  brief.loss_factor = update->terms.loss / batch->rows.n;
  if (ts_copies_are_used (sweep, update))
    {
      ts_copies_begin_step (sweep, update);
      sweep->weights_are_behind = FALSE; /* the first share is sent every part */
      brief.hands_over = !brief.alone;
      brief.follows_step_alone = sweep->stepped_alone;
      sweep->stepped_alone = brief.alone;
    }
  return brief.loss_factor * batch->loss
         + ts_team_run (sweep->team, &(TsTeamJob){ work, 2, &brief, sizeof brief, brief.alone });
}
