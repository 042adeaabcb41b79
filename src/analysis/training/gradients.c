#include "analysis/training/gradients.h"

#include "analysis/row-sample.h"
#include "engine/check/trace.h"
#include "engine/forward.h"

#include <math.h>

/* Rows × parameters for one moment. */
#define BUDGET 1e7
#define FEWEST_ROWS 64
#define MOST_ROWS 500
#define TRACED_ROWS 16

#define FLAT_END 0.98F

static double
measure_dead (const float *activations, gsize n_rows, int n_units)
{
  int dead = 0;

  for (int unit = 0; unit < n_units; unit++)
    {
      gsize row = 0;

      while (row < n_rows && activations[row * n_units + unit] <= 0)
        row++;
      dead += row == n_rows;
    }
  return (double) dead / n_units;
}

double
ts_units_measure_idle (TsActivation activation, const float *activations, gsize n_rows, int n_units)
{
  gsize n = n_rows * n_units, saturated = 0;

  if (activation == TS_ACTIVATION_RELU)
    return measure_dead (activations, n_rows, n_units);
  if (activation != TS_ACTIVATION_SIGMOID && activation != TS_ACTIVATION_TANH)
    return NAN;

  for (gsize i = 0; i < n; i++)
    saturated +=
        fabsf (activation == TS_ACTIVATION_SIGMOID ? 2 * activations[i] - 1 : activations[i])
        > FLAT_END;
  return (double) saturated / n;
}

static double
add_squares (const float *values, int n)
{
  double sum = 0;

  for (int i = 0; i < n; i++)
    sum += (double) values[i] * values[i];
  return sum;
}

/* Of @model, but at @weights. The penalty is left out, since it reaches every layer directly. */
static void
measure_layers (TsLayerHealth *layers, const TsModel *model, const float *weights,
                const TsRows *rows)
{
  const TsNetwork *network = &model->network;
  TsObjective objective = { .loss = model->settings.loss, .biases = model->settings.biases };
  g_autofree float *gradient = g_new (float, network->n_parameters);
  float *activations[TS_MAX_LAYERS] = { NULL };

  for (int layer = 0; layer < network->n_layers; layer++)
    activations[layer] = g_new (float, rows->n * network->sizes[layer + 1]);
  ts_forward_layers (network, weights, rows->x, rows->n, activations);
  ts_gradient (network, weights, &objective, rows, rows->n, gradient);

  for (int layer = 0; layer < network->n_layers; layer++)
    {
      int n = (int) (network->offsets[layer + 1] - network->offsets[layer]);
      int n_fixed = objective.biases ? 0 : network->sizes[layer + 1];

      layers[layer].size =
          (float) sqrt (add_squares (gradient + network->offsets[layer], n) / (n - n_fixed));

      /* An output that is sure of itself is not at fault. */
      layers[layer].idle =
          layer == network->n_layers - 1
              ? NAN
              : (float) ts_units_measure_idle (network->activations[layer], activations[layer],
                                               rows->n, network->sizes[layer + 1]);
      g_free (activations[layer]);
    }
}

/* Row by row, since on a plateau the rows' errors cancel at the outputs too. */
double
ts_gradients_measure_gain (const TsModel *model, const TsDataset *dataset)
{
  const TsNetwork *network = &model->network;
  TsObjective objective = ts_settings_get_objective (&model->settings);
  g_auto (TsRowSample) sample = ts_row_sample_take (dataset, TRACED_ROWS);
  int n_outputs = ts_network_count_outputs (network);
  double first = 0, last = 0;

  for (gsize row = 0; row < sample.n; row++)
    {
      g_autoptr (TsTrace) trace =
          ts_trace_new (network, model->weights, &objective, sample.x + row * network->sizes[0],
                        sample.y + row * n_outputs);

      first += add_squares (trace->delta[0], network->sizes[1]);
      last += add_squares (trace->delta[network->n_layers - 1], n_outputs);
    }
  return last > 0 ? sqrt (first / last) : NAN;
}

const TsGradientMoment *
ts_gradients_find (const TsGradients *gradients, gint64 epoch)
{
  const TsGradientMoment *moments = (const TsGradientMoment *) gradients->moments->data;
  guint low = 0;

  for (guint high = gradients->moments->len - 1; low < high;)
    {
      guint middle = (low + high) / 2;

      if (moments[middle].waypoint.epoch < epoch)
        low = middle + 1;
      else
        high = middle;
    }
  return &moments[low];
}

static void
clear_moment (gpointer moment)
{
  g_bytes_unref (((TsGradientMoment *) moment)->waypoint.weights);
}

TsGradients *
ts_gradients_new (const TsSnapshot *snapshot, TsPathFinder *finder, const TsGradients *previous,
                  TsJob *job)
{
  g_autoptr (GArray) path = ts_path_finder_find (finder, snapshot, snapshot->dataset, job);
  g_autoptr (TsGradients) gradients = g_atomic_rc_box_new0 (TsGradients);
  g_auto (TsRowSample) sample = ts_row_sample_take (
      snapshot->dataset,
      (gsize) CLAMP (BUDGET / snapshot->start->network.n_parameters, FEWEST_ROWS, MOST_ROWS));

  gradients->start = ts_model_ref (snapshot->start);
  gradients->dataset = ts_dataset_ref (snapshot->dataset);
  gradients->moments = g_array_new (FALSE, FALSE, sizeof (TsGradientMoment));
  g_array_set_clear_func (gradients->moments, clear_moment);
  if (previous != NULL
      && (previous->start != gradients->start || previous->dataset != gradients->dataset))
    previous = NULL;

  for (guint i = 0; path != NULL && i < path->len && !ts_job_is_cancelled (job); i++)
    {
      TsGradientMoment moment = { g_array_index (path, TsWaypoint, i) };
      const TsGradientMoment *known =
          previous != NULL ? ts_gradients_find (previous, moment.waypoint.epoch) : NULL;

      if (known != NULL && known->waypoint.weights == moment.waypoint.weights)
        memcpy (moment.layers, known->layers, sizeof moment.layers);
      else
        measure_layers (moment.layers, snapshot->start,
                        g_bytes_get_data (moment.waypoint.weights, NULL), &sample);
      g_bytes_ref (moment.waypoint.weights);
      g_array_append_val (gradients->moments, moment);
    }
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&gradients);
}

static void
clear_gradients (TsGradients *gradients)
{
  ts_model_unref (gradients->start);
  ts_dataset_unref (gradients->dataset);
  g_array_unref (gradients->moments);
}

TS_DEFINE_COUNTED (TsGradients, ts_gradients, clear_gradients)
