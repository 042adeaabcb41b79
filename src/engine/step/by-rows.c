/* Data parallelism. Each thread takes some of a batch's rows and sums a gradient of its own. Then
 * each adds up those gradients for its part of the parameters, and updates that part. Where steps
 * are short, each also has a copy of the weights, into which the others write their updated
 * parts. */

#include "engine/step/step-private.h"

/* Parameters whose penalty is summed in single precision before it joins the total. */
#define LONGEST_RANGE 65536

typedef struct
{
  const TsTrainStep *step;
  TsBatchChunk round;
  gboolean adds;      /* to the sums of earlier rounds */
  double loss_factor; /* from the round's losses to the result */
  TsUpdate update;
  gboolean alone;
  gboolean hands_over;         /* whether weights pass from copy to copy */
  gboolean follows_step_alone; /* which updated only the original weights */
} Args;

G_STATIC_ASSERT (sizeof (Args) <= TS_MAX_ARGS_SIZE);

static const float *
receive_weights (const Args *args, int share)
{
  const gsize n = args->step->network->n_parameters;
  const TsPart own = ts_shares_get_part (args->step, share);
  float *weights = ts_copies_get_weights (args->step, &args->update, share);

  if (!args->follows_step_alone)
    {
      ts_claim_floats (weights, own.first);
      ts_claim_floats (weights + own.first + own.n, n - own.first - own.n);
    }
  else if (share > 0)
    memcpy (weights, args->update.weights, n * sizeof (float));
  return weights;
}

static double
run_chunks (const TsTrainStep *step, const TsPass *pass, TsBatchChunk chunk, gboolean adds,
            float *sums)
{
  const TsNetwork *network = step->network;
  double loss = 0;

  if (chunk.n == 0 && chunk.learns && !adds)
    memset (sums, 0, network->n_parameters * sizeof (float));
  for (int n_rows = chunk.n; n_rows > 0; n_rows -= chunk.n, chunk.first += chunk.n, adds = TRUE)
    {
      chunk.n = MIN (n_rows, pass->capacity);
      loss += step->kernels->run (pass, &chunk);
      for (int l = 0; l < network->n_layers && chunk.learns; l++)
        step->kernels->sum_gradient (pass, ts_units_all (network, l), chunk.n, adds,
                                     sums + network->offsets[l]);
    }
  return loss;
}

static double
run_rows (const Args *args, int share)
{
  const TsTrainStep *step = args->step;
  TsBatchChunk chunk = args->round;
  int start = ts_shares_get_boundary (step, share, chunk.n, TS_LINE);

  chunk.first += start;
  chunk.n = ts_shares_get_boundary (step, share + 1, chunk.n, TS_LINE) - start;
  if (args->hands_over)
    chunk.weights = receive_weights (args, share);
  return run_chunks (step, &step->passes[args->alone ? 0 : share], chunk, args->adds,
                     ts_shares_get_sums (step, share));
}

static double
update_long_range (const TsTrainStep *step, TsParameterRange range, const TsUpdate *update)
{
  double penalty = 0;

  for (int left = range.n; left > 0; left -= range.n, range.first += range.n)
    {
      range.n = MIN (left, LONGEST_RANGE);
      penalty += step->kernels->update (
          update, &range,
          &(TsGradientSums){ step->sums + range.first, step->n_shares, step->sums_stride });
      range.column = (range.column + range.n) % range.width;
    }
  return penalty;
}

static double
move_weights (const Args *args, int share)
{
  const TsTrainStep *step = args->step;
  const TsPart part = ts_shares_get_part (step, share);
  TsUpdate update = ts_copies_get_update (step, &args->update, share);
  double penalty = 0;

  /* A thread that is alone needs only the original weights, but the optimizer state of a part stays
   * in its share's copy. */
  if (args->alone)
    update.weights = args->update.weights;
  for (int other = 0; other < step->n_shares && args->hands_over; other++)
    if (other != share)
      ts_claim_floats (ts_shares_get_sums (step, other) + part.first, part.n);
  for (int l = 0; l < step->network->n_layers; l++)
    penalty += update_long_range (step, ts_shares_get_range (step, share, l), &update);
  for (int other = 0; other < step->n_shares && args->hands_over; other++)
    if (other != share)
      ts_send_floats (ts_copies_get_weights (step, &args->update, other) + part.first,
                      update.weights + part.first, part.n);
  return penalty;
}

static double
work (gconstpointer data, int stage, int share)
{
  const Args *args = data;
  double loss;

  if (stage > 0)
    return move_weights (args, share);

  loss = run_rows (args, share);
  ts_update_count_loss (&args->update, share, loss);
  return args->loss_factor * loss;
}

static Args
describe_round (const TsTrainStep *step, const TsBatch *batch, int start, int n_rows)
{
  Args args = { step, batch->rows, .adds = start > 0, .loss_factor = 1,
                .alone = ts_team_is_alone (step->team) };

  args.round.first += start;
  args.round.n = n_rows;
  return args;
}

double
ts_by_rows_advance (const TsTrainStep *step, const TsBatch *batch, int n_rows)
{
  Args args = describe_round (step, batch, batch->done, n_rows);

  return ts_team_run (step->team, &(TsTeamJob){ work, 1, &args, sizeof args, args.alone });
}

double
ts_by_rows_finish (TsTrainStep *step, const TsBatch *batch, const TsUpdate *update)
{
  int start = (batch->rows.n - 1) / step->round_rows * step->round_rows;
  Args args = describe_round (step, batch, start, batch->rows.n - start);

  args.update = *update;
  args.loss_factor = update->terms.loss / batch->rows.n;
  ts_update_count_loss (update, 0, batch->loss);
  if (ts_copies_are_used (step, update))
    {
      ts_copies_begin_step (step, update);
      step->weights_are_stale = FALSE; /* the first share is sent every part */
      args.hands_over = !args.alone;
      args.follows_step_alone = step->stepped_alone;
      step->stepped_alone = args.alone;
    }
  return args.loss_factor * batch->loss
         + ts_team_run (step->team, &(TsTeamJob){ work, 2, &args, sizeof args, args.alone });
}
