#include "analysis/evaluate/error-profile.h"

#include "base/sort.h"

#include <math.h>

#define MOST_SAMPLED 1500
#define MOST_WORST 200

/* Enough to show the outliers, and too few to change how the sample looks. */
#define WORST_SAMPLED 10

/* The histogram reaches at least as far as this share of the errors. */
#define SHARE_IN_BINS 0.97

typedef struct
{
  double value;
  guint32 index;
} Ranked;

/* A diverged network's NAN comes last, and ties stay in the order of the rows. */
static int
compare_ranked (const void *a, const void *b)
{
  const Ranked *first = a, *second = b;
  int order = (first->value > second->value) - (first->value < second->value);

  if (order == 0)
    order = !!isnan (first->value) - !!isnan (second->value);
  return order != 0 ? order : (first->index > second->index) - (first->index < second->index);
}

static int
compare_predictions (gconstpointer a, gconstpointer b)
{
  const TsPredictedRow *first = a, *second = b;

  return compare_ranked (&(Ranked){ first->predicted, first->row },
                         &(Ranked){ second->predicted, second->row });
}

/* Each row's place among the predictions, from the lowest. */
static guint32 *
rank_predictions (const double *predicted, gsize n)
{
  g_autofree Ranked *order = g_new (Ranked, n);
  guint32 *ranks = g_new0 (guint32, n);

  for (gsize i = 0; i < n; i++)
    order[i] = (Ranked){ predicted[i], i };
  qsort (order, n, sizeof *order, compare_ranked);
  for (gsize i = 0; i < n; i++)
    ranks[order[i].index] = i;
  return ranks;
}

static double
get_size (const TsPredictedRow *row)
{
  return isnan (row->predicted) ? INFINITY : fabs (row->actual - row->predicted);
}

static void
keep_if_worst (GArray *worst, const TsPredictedRow *row)
{
  guint place = worst->len;

  while (place > 0 && get_size (&g_array_index (worst, TsPredictedRow, place - 1)) < get_size (row))
    place--;
  if (place == MOST_WORST)
    return;

  g_array_insert_vals (worst, place, row, 1);
  g_array_set_size (worst, MIN (worst->len, MOST_WORST));
}

/* Evenly spaced ranks, so that the sample's thirds are the part's. */
static gboolean
is_sampled (gsize rank, gsize n)
{
  return n <= MOST_SAMPLED || rank * MOST_SAMPLED % n < MOST_SAMPLED;
}

static void
add_interval (TsCoverage *coverage, const TsPredictedRow *row)
{
  coverage->rows++;
  coverage->coverage += row->actual >= row->interval.low && row->actual <= row->interval.high;
  coverage->width += row->interval.high - row->interval.low;
}

static void
finish_coverage (TsCoverage *coverage)
{
  coverage->coverage = coverage->rows > 0 ? coverage->coverage / coverage->rows : NAN;
  coverage->width = coverage->rows > 0 ? coverage->width / coverage->rows : NAN;
}

static double
choose_bin_width (double reach)
{
  static const double widths[] = { 0.001, 0.002, 0.005, 0.01, 0.02, 0.05 };

  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++)
    if (reach <= widths[i] * TS_PERCENT_BINS / 2)
      return widths[i];
  return 0.1;
}

static void
sum_up_relative (TsErrorProfile *profile, const GArray *relative)
{
  const double *errors = (const double *) relative->data;
  gsize n = relative->len;
  g_autofree double *sizes = g_new0 (double, n);
  int middle = TS_PERCENT_BINS / 2;

  profile->mean_relative = 0;
  for (gsize i = 0; i < n; i++)
    {
      sizes[i] = fabs (errors[i]);
      profile->mean_relative += sizes[i] / n;
    }
  ts_sort_doubles (sizes, n);
  profile->median_relative = (sizes[(n - 1) / 2] + sizes[n / 2]) / 2;
  profile->bin_width = choose_bin_width (sizes[(gsize) (SHARE_IN_BINS * n)]);
  for (gsize i = 0; i < n; i++)
    profile->bins[middle + (int) CLAMP (round (errors[i] / profile->bin_width), -middle, middle)]++;
}

TsErrorProfile *
ts_error_profile_new (const TsModel *model, const TsDataset *dataset, TsSpan span, int target,
                      const double *predicted, TsJob *job)
{
  g_autoptr (TsErrorProfile) profile = g_new0 (TsErrorProfile, 1);
  g_autoptr (GArray) relative = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree guint32 *ranks = rank_predictions (predicted, span.n);
  double share = ts_decision_get_share (&model->decision);
  gboolean ever_negative = FALSE;

  profile->sample = g_array_new (FALSE, FALSE, sizeof (TsPredictedRow));
  profile->worst = g_array_new (FALSE, FALSE, sizeof (TsPredictedRow));
  profile->share = ts_model_check_interval (model, share, NULL) ? share : 0;
  profile->median_relative = profile->mean_relative = NAN;

  for (gsize i = 0; i < span.n; i++)
    {
      gsize index = span.first + i;
      TsPredictedRow row = {
        index, ts_dataset_get_target (dataset, index, target), predicted[i], { NAN, NAN }
      };
      double error = 1 - row.predicted / row.actual;

      if (ts_job_is_cancelled (job))
        return NULL;
      if (profile->share > 0)
        {
          row.interval = ts_model_bound (model, dataset->x + index * model->encoder->n_features,
                                         target, row.predicted, share);
          add_interval (&profile->whole, &row);
          add_interval (&profile->thirds[(gsize) ranks[i] * TS_N_THIRDS / span.n], &row);
        }

      if (is_sampled (ranks[i], span.n))
        g_array_append_val (profile->sample, row);
      if (isfinite (error))
        g_array_append_val (relative, error);
      keep_if_worst (profile->worst, &row);
      profile->bias += (row.actual - row.predicted) / span.n;
      ever_negative |= row.actual < 0;
    }

  for (guint i = 0; i < MIN (profile->worst->len, WORST_SAMPLED); i++)
    {
      const TsPredictedRow *row = &g_array_index (profile->worst, TsPredictedRow, i);

      if (!is_sampled (ranks[row->row - span.first], span.n))
        g_array_append_vals (profile->sample, row, 1);
    }
  g_array_sort (profile->sample, compare_predictions);
  finish_coverage (&profile->whole);
  for (int i = 0; i < TS_N_THIRDS; i++)
    finish_coverage (&profile->thirds[i]);
  if (!ever_negative && relative->len > 0)
    sum_up_relative (profile, relative);
  return g_steal_pointer (&profile);
}

void
ts_error_profile_free (TsErrorProfile *profile)
{
  g_array_unref (profile->sample);
  g_array_unref (profile->worst);
  g_free (profile);
}
