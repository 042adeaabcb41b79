#include "analysis/advice/symptoms.h"

#include "analysis/row-sample.h"
#include "analysis/training/gradients.h"
#include "engine/forward.h"

#include <math.h>

#define MOST_ROWS 500
#define NEIGHBOURS 3

/* Multiplications to spend on the sample. */
#define BUDGET 2e8

/* Fewer say nothing of other rows: such a table is one to be learned by heart. */
#define FEWEST_ROWS 20

typedef struct
{
  const TsDataset *dataset;
  gsize n;
  guint32 *rows;
  float *x;
} Sample;

static void
clear_sample (Sample *sample)
{
  g_free (sample->rows);
  g_free (sample->x);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, clear_sample)

static double
average_cost (const TsHistoryPoint *points, gsize from, gsize to)
{
  double sum = 0;

  for (gsize i = from; i < to; i++)
    sum += points[i].cost;
  return sum / (double) (to - from);
}

static double
measure_overfitting (const TsHistory *history, const TsHistoryPoint *recent)
{
  const TsHistoryPoint *last = &history->points[history->n_points - 1];
  const TsHistoryPoint *best = history->points;
  double least = INFINITY;

  for (const TsHistoryPoint *point = history->points; point <= last; point++)
    {
      if (point->validation < best->validation)
        best = point;
      if (point >= recent)
        least = fmin (least, point->validation);
    }
  return isfinite (least) && last->cost < 0.9 * best->cost ? least / best->validation : 0;
}

TsTrend
ts_trend_measure (const TsHistory *history)
{
  gint64 since = ts_history_get_last_change (history);
  const TsHistoryPoint *points = ts_history_find (history, since);
  gsize n = points != NULL ? history->n_points - (gsize) (points - history->points) : 0;
  gsize half = n / 2, quarter = n * 3 / 4;
  TsTrend trend = { .blow_up = INFINITY };

  if (n < 4)
    return (TsTrend){ .progress = 1 };

  trend.epochs = points[n - 1].epoch - since;
  trend.progress = 1 - average_cost (points, quarter, n) / average_cost (points, half, quarter);
  trend.overfitting = measure_overfitting (history, points + quarter);
  for (gsize i = half; i < n; i++)
    trend.jitter += (points[i].high > 1.02 * points[i - 1].low) / (double) (n - half);
  for (gsize i = quarter; i < n; i++)
    trend.blow_up = fmin (trend.blow_up, points[i].low / history->points[0].cost);
  return trend;
}

static Sample
take_sample (const TsDataset *dataset, TsSpan part, const TsNetwork *network)
{
  double affordable = MIN (BUDGET / network->n_parameters, sqrt (BUDGET / network->sizes[0]));
  gsize n = MIN (part.n, (gsize) CLAMP (affordable, 50, MOST_ROWS));
  guint32 *rows = ts_row_sample_choose (part, n);

  return (Sample){ dataset, n, rows, ts_row_sample_gather (dataset, rows, n) };
}

static const float *
get_targets (const Sample *sample, gsize i)
{
  return sample->dataset->y + (gsize) sample->rows[i] * sample->dataset->encoder->n_outputs;
}

/* How wrong it would be to give these @outputs for row @i. */
static double
judge (const Sample *sample, gsize i, const float *outputs)
{
  int n_outputs = sample->dataset->encoder->n_outputs;
  const float *targets = get_targets (sample, i);
  double squares = 0;
  int largest = 0;

  for (int k = 0; k < n_outputs; k++)
    {
      squares += (double) (outputs[k] - targets[k]) * (outputs[k] - targets[k]);
      largest = outputs[k] > outputs[largest] ? k : largest;
    }

  if (sample->dataset->labels == NULL)
    return squares / n_outputs;
  return (n_outputs == 1 ? outputs[0] >= 0.5F : largest)
         != sample->dataset->labels[sample->rows[i]];
}

static void
average_targets (const Sample *sample, const gsize *members, gsize n_members, float *mean)
{
  for (int k = 0; k < sample->dataset->encoder->n_outputs; k++)
    {
      double sum = 0;

      for (gsize i = 0; i < n_members; i++)
        sum += get_targets (sample, members != NULL ? members[i] : i)[k];
      mean[k] = (float) (sum / n_members);
    }
}

static float
measure_distance (const float *a, const float *b, int width)
{
  float sum = 0;

  for (int k = 0; k < width; k++)
    sum += (a[k] - b[k]) * (a[k] - b[k]);
  return sum;
}

static void
find_neighbours (const Sample *sample, gsize row, gsize nearest[NEIGHBOURS])
{
  int width = sample->dataset->encoder->n_features;
  float distances[NEIGHBOURS];

  for (int k = 0; k < NEIGHBOURS; k++)
    {
      distances[k] = INFINITY;
      nearest[k] = row;
    }

  for (gsize i = 0; i < sample->n; i++)
    {
      float distance = measure_distance (sample->x + row * width, sample->x + i * width, width);
      int farthest = 0;

      for (int k = 1; k < NEIGHBOURS; k++)
        farthest = distances[k] > distances[farthest] ? k : farthest;
      if (i != row && distance < distances[farthest])
        {
          distances[farthest] = distance;
          nearest[farthest] = i;
        }
    }
}

static void
measure_errors (TsSymptoms *symptoms, const Sample *sample, const float *outputs)
{
  int n_outputs = sample->dataset->encoder->n_outputs;
  g_autofree float *mean = g_new (float, n_outputs);
  g_autofree float *local = g_new (float, n_outputs);

  average_targets (sample, NULL, sample->n, mean);
  for (gsize i = 0; i < sample->n; i++)
    {
      gsize nearest[NEIGHBOURS];

      symptoms->error += judge (sample, i, outputs + i * n_outputs) / sample->n;
      symptoms->guessing += judge (sample, i, mean) / sample->n;
      if (sample->n < FEWEST_ROWS)
        continue;

      find_neighbours (sample, i, nearest);
      average_targets (sample, nearest, NEIGHBOURS, local);
      symptoms->reachable += judge (sample, i, local) / sample->n;
    }
}

static gboolean
are_alike (const float *activations, gsize n_rows, int n_units)
{
  for (gsize i = 0; i < n_rows * n_units; i++)
    if (fabsf (activations[i] - activations[i - i % n_units]) > 1e-4F)
      return FALSE;
  return n_units > 1;
}

static void
measure_units (TsSymptoms *symptoms, const TsNetwork *network, float *const *activations,
               gsize n_rows)
{
  for (int layer = 0; layer < network->n_layers - 1; layer++)
    {
      TsActivation activation = network->activations[layer];
      int n_units = network->sizes[layer + 1];
      double *worst = activation == TS_ACTIVATION_RELU ? &symptoms->dead : &symptoms->saturated;

      if (layer == 0)
        symptoms->alike = are_alike (activations[0], n_rows, n_units);
      *worst =
          fmax (*worst, ts_units_measure_idle (activation, activations[layer], n_rows, n_units));
    }
}

static double
measure_test_error (const TsModel *model, const TsDataset *dataset)
{
  g_auto (Sample) sample = take_sample (dataset, dataset->parts[TS_PART_TEST], &model->network);
  gsize n_outputs = dataset->encoder->n_outputs;
  g_autofree float *outputs = g_new (float, sample.n *n_outputs);
  double error = 0;

  if (sample.n < FEWEST_ROWS)
    return 0;

  ts_forward (&model->network, model->weights, sample.x, sample.n, outputs);
  for (gsize i = 0; i < sample.n; i++)
    error += judge (&sample, i, outputs + i * n_outputs) / sample.n;
  return error;
}

TsSymptoms
ts_symptoms_measure (const TsModel *model, const TsDataset *dataset)
{
  const TsNetwork *network = &model->network;
  g_auto (Sample) sample = take_sample (dataset, dataset->parts[TS_PART_TRAIN], network);
  float *activations[TS_MAX_LAYERS] = { NULL };
  TsSymptoms symptoms = { .test_error = measure_test_error (model, dataset) };

  for (int layer = 0; layer < network->n_layers; layer++)
    activations[layer] = g_new (float, sample.n * network->sizes[layer + 1]);
  ts_forward_layers (network, model->weights, sample.x, sample.n, activations);

  measure_errors (&symptoms, &sample, activations[network->n_layers - 1]);
  measure_units (&symptoms, network, activations, sample.n);
  for (gsize i = 0; i < sample.n * network->sizes[0] && !model->settings.scale; i++)
    symptoms.unscaled |= fabsf (sample.x[i]) > 12;

  for (int layer = 0; layer < network->n_layers; layer++)
    g_free (activations[layer]);
  return symptoms;
}
