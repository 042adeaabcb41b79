#include "analysis/plane/column-pair.h"

#include "base/sort.h"

#include <math.h>

#define MAX_BINS 6
#define MAX_CANDIDATES 20
#define MAX_OUTPUTS 24

/* An input that spreads the points out makes a better picture, so one that crowds them, with few
 * values or far outliers, must be clearly more telling. */
#define CROWDING_HANDICAP 0.7

typedef struct
{
  gsize n_rows;
  int n_outputs;
  float *y;     /* centred */
  guint8 *bins; /* by input, then row */
  double *handicaps;
} Survey;

/* Into bins that hold about as many rows each. Returns whether the values are well spread. */
static gboolean
bin_numbers (const double *values, gsize n, guint8 *bins)
{
  g_autofree double *sorted = g_memdup2 (values, n * sizeof *values);
  int n_bins = CLAMP ((int) sqrt (n / 4.0), 2, MAX_BINS);
  gsize n_distinct = 1;

  ts_sort_doubles (sorted, n);
  for (gsize i = 0; i < n; i++)
    {
      n_distinct += i > 0 && sorted[i] != sorted[i - 1];
      for (int bin = 1; bin < n_bins; bin++)
        bins[i] += values[i] > sorted[(n - 1) * bin / n_bins];
    }
  return n_distinct > 10 && 4 * (sorted[n * 9 / 10] - sorted[n / 10]) > sorted[n - 1] - sorted[0];
}

static void
bin_inputs (Survey *survey, const TsDataset *dataset, const guint32 *rows)
{
  const TsEncoder *encoder = dataset->encoder;
  gsize n = survey->n_rows;
  g_autofree double *record = g_new (double, encoder->n_inputs);
  g_autofree double *values = g_new (double, encoder->n_inputs *n);

  for (gsize i = 0; i < n; i++)
    {
      ts_dataset_read_record (dataset, rows[i], record);
      for (int input = 0; input < encoder->n_inputs; input++)
        values[input * n + i] =
            isnan (record[input]) ? encoder->inputs[input].typical : record[input];
    }

  for (int input = 0; input < encoder->n_inputs; input++)
    {
      survey->handicaps[input] = CROWDING_HANDICAP;
      if (encoder->inputs[input].type == TS_COLUMN_CATEGORICAL)
        for (gsize i = input * n; i < (input + 1) * n; i++)
          survey->bins[i] = CLAMP (values[i], 0, MAX_BINS - 1);
      else if (bin_numbers (values + input * n, n, survey->bins + input * n))
        survey->handicaps[input] = 1;
    }
}

static float *
centre_targets (const TsDataset *dataset, const guint32 *rows, gsize n, int n_outputs)
{
  gsize stride = dataset->encoder->n_outputs;
  float *y = g_new0 (float, n *n_outputs);

  for (int output = 0; output < n_outputs; output++)
    {
      double sum = 0;

      for (gsize i = 0; i < n; i++)
        sum += dataset->y[rows[i] * stride + output];
      for (gsize i = 0; i < n; i++)
        y[i * n_outputs + output] = dataset->y[rows[i] * stride + output] - sum / n;
    }
  return y;
}

/* How well the other rows of a row's cell foretell its target. Leaving the row itself out keeps
 * a pair from winning just by having more cells. */
static double
score_pair (const Survey *survey, int first, int second)
{
  double sums[MAX_BINS * MAX_BINS][MAX_OUTPUTS] = { 0 };
  double squares[MAX_BINS * MAX_BINS] = { 0 };
  int counts[MAX_BINS * MAX_BINS] = { 0 };
  double score = 0;

  for (gsize i = 0; i < survey->n_rows; i++)
    {
      const float *y = survey->y + i * survey->n_outputs;
      int cell = survey->bins[first * survey->n_rows + i] * MAX_BINS
                 + survey->bins[second * survey->n_rows + i];

      counts[cell]++;
      for (int output = 0; output < survey->n_outputs; output++)
        {
          sums[cell][output] += y[output];
          squares[cell] += (double) y[output] * y[output];
        }
    }

  for (int cell = 0; cell < MAX_BINS * MAX_BINS; cell++)
    {
      double agreement = -squares[cell];

      for (int output = 0; output < survey->n_outputs; output++)
        agreement += sums[cell][output] * sums[cell][output];
      score += agreement / MAX (counts[cell], 1);
    }
  return score;
}

/* All pairs are tried among the inputs that do best alone. Returns how many those are. */
static int
shortlist (const Survey *survey, int n_inputs, int chosen[MAX_CANDIDATES])
{
  g_autofree double *scores = g_new (double, n_inputs);
  g_autofree double *sorted = g_new (double, n_inputs);
  int n = 0;

  for (int i = 0; i < n_inputs; i++)
    scores[i] = sorted[i] = score_pair (survey, i, i);
  ts_sort_doubles (sorted, n_inputs);

  for (int i = 0; i < n_inputs && n < MAX_CANDIDATES; i++)
    if (scores[i] >= sorted[MAX (n_inputs - MAX_CANDIDATES, 0)])
      chosen[n++] = i;
  return n;
}

static void
compare_pairs (const Survey *survey, int n_inputs, int pair[2])
{
  int chosen[MAX_CANDIDATES];
  int n_chosen = shortlist (survey, n_inputs, chosen);
  double best = 0;

  for (int i = 0; i < n_chosen; i++)
    for (int j = i + 1; j < n_chosen; j++)
      {
        double score = score_pair (survey, chosen[i], chosen[j]) * survey->handicaps[chosen[i]]
                       * survey->handicaps[chosen[j]];

        if (score > best)
          {
            best = score;
            pair[0] = chosen[i];
            pair[1] = chosen[j];
          }
      }
}

void
ts_column_pair_choose (const TsDataset *dataset, const guint32 *rows, gsize n_rows, int pair[2])
{
  gsize n_inputs = dataset->encoder->n_inputs;
  int n_outputs = MIN (dataset->encoder->n_outputs, MAX_OUTPUTS);
  g_autofree float *y = centre_targets (dataset, rows, n_rows, n_outputs);
  g_autofree guint8 *bins = g_new0 (guint8, n_inputs * n_rows);
  g_autofree double *handicaps = g_new0 (double, n_inputs);
  Survey survey = { n_rows, n_outputs, y, bins, handicaps };

  pair[0] = 0;
  pair[1] = 1;
  bin_inputs (&survey, dataset, rows);
  compare_pairs (&survey, n_inputs, pair);
}

double
ts_column_pair_score (const TsDataset *dataset, const guint32 *rows, gsize n_rows,
                      const double *values)
{
  int n_outputs = MIN (dataset->encoder->n_outputs, MAX_OUTPUTS);
  g_autofree float *y = centre_targets (dataset, rows, n_rows, n_outputs);
  g_autofree guint8 *bins = g_new0 (guint8, 2 * n_rows);
  double handicap = 1;

  for (gsize axis = 0; axis < 2; axis++)
    if (!bin_numbers (values + axis * n_rows, n_rows, bins + axis * n_rows))
      handicap *= CROWDING_HANDICAP;
  return handicap * score_pair (&(Survey){ n_rows, n_outputs, y, bins }, 0, 1);
}
