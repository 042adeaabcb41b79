#include "engine/check/gradient-check.h"

#include "base/memory.h"
#include "engine/check/difference.h"
#include "engine/random.h"
#include "engine/step/step.h"

#include <math.h>

#define MAX_RELATIVE_ERROR 1e-4

/* What rounding to single precision can leave of a gradient whose terms cancel. */
#define NEGLIGIBLE_DISTANCE 2e-7

#define MAX_ROWS 8
#define BUDGET 5e6 /* multiplications, for each batch that is checked */
#define MIN_PER_LAYER 2
#define MAX_PER_LAYER 256

void
ts_gradient (const TsNetwork *network, const float *weights, const TsObjective *objective,
             const TsRows *batch, gsize n_training_rows, float *gradient)
{
  g_autoptr (TsTrainStep) step = ts_train_step_new (network, batch->n, 1);
  TsBatch progress = { { weights, batch, .n = (int) batch->n, .loss = objective->loss,
                         .learns = TRUE } };
  TsUpdate update = ts_update_for_gradient (objective, n_training_rows, weights, gradient);

  if (step == NULL)
    ts_memory_give_up ();
  ts_train_step_begin_slice (step);
  while (progress.done < progress.rows.n)
    ts_train_step_advance (step, &progress);
  ts_train_step_finish (step, &progress, &update);
  ts_train_step_end_slice (step);
}

static TsParameter
locate (const TsNetwork *network, gsize index)
{
  int layer = 0;
  gsize width;

  while (index >= network->offsets[layer + 1])
    layer++;
  index -= network->offsets[layer];
  width = network->sizes[layer] + 1;
  return (TsParameter){ layer, (int) (index / width), (int) (index % width) };
}

double
ts_gradient_numeric (const TsNetwork *network, const float *weights, const TsObjective *objective,
                     const TsRows *batch, gsize n_training_rows, gsize index)
{
  TsDifference difference = { locate (network, index) };

  if (difference.parameter.column == 0 && !objective->biases)
    return 0;
  ts_differences_measure (&(TsProblem){ network, weights, objective, batch, n_training_rows },
                          &difference, 1);
  return difference.slope;
}

gboolean
ts_gradient_check_applies (const TsNetwork *network)
{
  for (int l = 0; l < network->n_layers; l++)
    if (network->activations[l] == TS_ACTIVATION_STEP)
      return FALSE;
  return TRUE;
}

static float *
draw_weights (const TsNetwork *network, gboolean biases, guint64 key)
{
  float *weights = g_new (float, network->n_parameters);

  for (int l = 0; l < network->n_layers; l++)
    {
      double range = 1 / sqrt (MAX (network->sizes[l], 1));

      for (gsize i = network->offsets[l]; i < network->offsets[l + 1]; i++)
        weights[i] = (float) (range * ts_random_signed (key, i));
      for (int unit = 0; unit < network->sizes[l + 1] && !biases; unit++)
        weights[ts_network_index (network, l, unit, 0)] = 0;
    }
  return weights;
}

/* Cuts @total things into @n equal groups, and picks one from the @i-th group at random. */
static gsize
pick (gsize i, gsize n, gsize total, guint64 key)
{
  gsize first = i * total / n;

  return first + ts_random_below (key, i, (guint32) ((i + 1) * total / n - first));
}

/* Columns that reach past ±1 are scaled into it. */
static float *
sample_rows (const float *table, gsize n_rows, int width, gsize n, guint64 key)
{
  float *sample = g_new (float, n *width);

  for (int column = 0; column < width; column++)
    {
      float largest = 1;

      for (gsize i = 0; i < n; i++)
        {
          sample[i * width + column] = table[pick (i, n, n_rows, key) * width + column];
          largest = fmaxf (largest, fabsf (sample[i * width + column]));
        }
      for (gsize i = 0; i < n; i++)
        sample[i * width + column] /= largest;
    }
  return sample;
}

static GArray *
sample_parameters (const TsProblem *problem, guint64 key)
{
  const TsNetwork *network = problem->network;
  GArray *sample = g_array_new (FALSE, FALSE, sizeof (TsDifference));

  for (int l = 0; l < network->n_layers; l++)
    {
      gsize total = network->offsets[l + 1] - network->offsets[l];
      double affordable =
          BUDGET / network->n_layers / problem->batch->n / ts_difference_estimate_work (network, l);
      gsize n = MIN (total, (gsize) CLAMP (affordable, MIN_PER_LAYER, MAX_PER_LAYER));

      for (gsize i = 0; i < n; i++)
        {
          TsDifference difference = { locate (network,
                                              network->offsets[l] + pick (i, n, total, key + l)) };

          if (difference.parameter.column > 0 || problem->objective->biases)
            g_array_append_val (sample, difference);
        }
    }
  return sample;
}

/* Sums of squares. */
typedef struct
{
  double apart, analytic, numeric;
} Tally;

static void
compare (const TsProblem *problem, TsGradientFunc gradient, guint64 key, Tally *tally)
{
  const TsNetwork *network = problem->network;
  g_autofree float *analytic = g_new (float, network->n_parameters);
  g_autoptr (GArray) differences = sample_parameters (problem, key);

  gradient (network, problem->weights, problem->objective, problem->batch, problem->n_training_rows,
            analytic);
  ts_differences_measure (problem, (TsDifference *) differences->data, differences->len);
  for (guint i = 0; i < differences->len; i++)
    {
      const TsDifference *difference = &g_array_index (differences, TsDifference, i);
      TsParameter p = difference->parameter;
      double slope = analytic[ts_network_index (network, p.layer, p.unit, p.column)];

      if (difference->crosses_kink)
        continue;
      tally->apart += pow (slope - difference->slope, 2);
      tally->analytic += pow (slope, 2);
      tally->numeric += pow (difference->slope, 2);
    }
}

static TsGradientCheck
judge (Tally tally)
{
  double distance = sqrt (tally.apart);
  double error = distance == 0 ? 0 : distance / (sqrt (tally.analytic) + sqrt (tally.numeric));

  return (TsGradientCheck){ error <= MAX_RELATIVE_ERROR || distance <= NEGLIGIBLE_DISTANCE,
                            distance, error };
}

TsGradientCheck
ts_gradient_check (const TsNetwork *network, const TsObjective *objective, const TsRows *rows,
                   guint64 seed, TsGradientFunc gradient)
{
  guint64 key = ts_random_bits (seed, TS_STREAM_CHECK);
  guint64 row_key = ts_random_bits (key, 0);
  gsize n = MIN (rows->n, (gsize) CLAMP (BUDGET / 4 / network->n_parameters, 2, MAX_ROWS));
  g_autofree float *x = sample_rows (rows->x, rows->n, network->sizes[0], n, row_key);
  g_autofree float *y =
      sample_rows (rows->y, rows->n, ts_network_count_outputs (network), n, row_key);
  g_autofree float *row_weights =
      rows->weights != NULL ? sample_rows (rows->weights, rows->n, 1, n, row_key) : NULL;
  g_autofree float *weights = draw_weights (network, objective->biases, ts_random_bits (key, 1));
  TsRows sample = { n, x, y, row_weights };

  /* The sample stands for the whole set: divided by millions of rows, the penalty would vanish. */
  TsProblem problem = { network, weights, objective, &sample, n };
  Tally tally = { 0 };

  compare (&problem, gradient, ts_random_bits (key, 2), &tally);

  /* A batch of one row has products of its own. */
  sample.n = 1;
  if (n > 1)
    compare (&problem, gradient, ts_random_bits (key, 3), &tally);
  return judge (tally);
}
