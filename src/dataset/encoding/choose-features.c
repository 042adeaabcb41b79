#include "dataset/encoding/choose-features.h"

#include "dataset/encoding/gain.h"
#include "dataset/encoding/sample.h"

#define SAMPLE_ROWS 2000

/* An input that spans the wide ratio always gives its logarithm. One that spans the narrow ratio
 * does if the logarithm follows the target better; otherwise it would only add noise. */
#define WIDE_RATIO 300
#define NARROW_RATIO 40
#define LEAST_GAIN 0.02

/* Two waves to a cycle can draw a lopsided peak, or two peaks. */
#define HARMONICS 2
#define MIN_WAVE_DEVIATION 0.1

/* 5 January 1970. */
#define FIRST_MONDAY (4 * TS_SECONDS_PER_DAY)

static const TsScaling unscaled = { 0, 1 };

static TsScaling
measure (const TsFeature *feature, const TsValueSample *sample)
{
  TsMoments moments;

  ts_moments_init (&moments, ts_feature_trace (feature, sample->values[sample->n / 2], FALSE));
  for (gsize i = 0; i < sample->n; i++)
    ts_moments_add (&moments, ts_feature_trace (feature, sample->values[i], FALSE));
  return ts_moments_get_scaling (&moments);
}

/* Below its unit the curve is a straight line, which lets it take 0 and negative values. */
static TsFeature
fit_logarithm (const TsValueSample *sample)
{
  TsFeature logarithm = { TS_FEATURE_LOG, 0, INFINITY };

  for (gsize i = 0; i < sample->n; i++)
    if (isnormal (sample->values[i]))
      logarithm.unit = MIN (logarithm.unit, fabs (sample->values[i]));

  /* Where the signs differ, the smallest size is mere chance, and would put a cliff at 0. */
  if (sample->values[0] < 0 && sample->values[sample->n - 1] > 0)
    logarithm.unit = MAX (logarithm.unit, (ts_value_sample_get_quantile (sample, 0.75)
                                           - ts_value_sample_get_quantile (sample, 0.25))
                                              / 100);
  logarithm.scaling = measure (&logarithm, sample);
  return logarithm;
}

/* Each range holds about as many rows, so ties make for fewer ranges. */
static void
add_ramps (GArray *features, const TsInput *input, const TsValueSample *sample, int n_bins)
{
  guint before = features->len;
  double start = input->min;
  gsize next = 0;

  for (int bin = 1; bin <= n_bins; bin++)
    {
      double quantile = ts_value_sample_get_quantile (sample, (double) bin / n_bins);
      double end = bin < n_bins ? CLAMP (quantile, input->min, input->max) : input->max;
      TsFeature ramp = { TS_FEATURE_RAMP, start, end - start, unscaled };
      double sum = 0;

      if (!isnormal (ramp.unit))
        continue;
      for (; next < sample->n && sample->values[next] < end; next++)
        sum += ts_feature_trace (&ramp, sample->values[next], FALSE);
      ramp.scaling.center = (sum + (double) (sample->n - next)) / (double) sample->n;
      g_array_append_val (features, ramp);
      start = end;
    }

  /* A single ramp would only repeat the column. */
  if (features->len == before + 1)
    g_array_set_size (features, before);
}

/* A wave that hardly moves is left out, as those of the time of day are for plain dates. */
static void
add_waves (GArray *features, const TsValueSample *sample, double cycle)
{
  for (int i = 0; i < 2 * HARMONICS; i++)
    {
      int turns = 1 + i / 2;
      double period = cycle / turns;
      TsFeature wave = {
        TS_FEATURE_WAVE, i % 2 == 0 ? 0 : -period / 4, period, { 0, G_SQRT2 / 2 }
      };
      double deviation = measure (&wave, sample).scale;

      /* The scale of a constant is 1, which no moving wave's deviation passes. */
      if (deviation > MIN_WAVE_DEVIATION && deviation != 1)
        g_array_append_val (features, wave);
    }
}

/* Weekly, monthly and yearly rows do not tell the weekdays apart. */
static gboolean
has_days_within_a_week (const TsValueSample *sample)
{
  for (gsize i = 1; i < sample->n; i++)
    {
      double days = floor (sample->values[i] / TS_SECONDS_PER_DAY)
                    - floor (sample->values[i - 1] / TS_SECONDS_PER_DAY);

      if (days > 0 && days < 7)
        return TRUE;
    }
  return FALSE;
}

static void
add_weekdays (GArray *features, const TsValueSample *sample)
{
  for (int day = 0; day < 7; day++)
    {
      TsFeature weekday = { TS_FEATURE_WEEKDAY, FIRST_MONDAY + day * TS_SECONDS_PER_DAY,
                            TS_SECONDS_PER_DAY, unscaled };

      if (measure (&weekday, sample).center > 0)
        g_array_append_val (features, weekday);
    }
}

/* A cycle that the rows do not go all the way round would be guesswork in its other part. */
static void
add_cycles (GArray *features, const TsInput *input, const TsValueSample *sample)
{
  double span = input->max - input->min;

  if (span >= 0.95 * TS_SECONDS_PER_YEAR)
    add_waves (features, sample, TS_SECONDS_PER_YEAR);
  if (span >= 13 * TS_SECONDS_PER_DAY && has_days_within_a_week (sample))
    add_weekdays (features, sample);
  if (span >= TS_SECONDS_PER_DAY || !input->reading.has_dates)
    add_waves (features, sample, TS_SECONDS_PER_DAY);
}

/* Spares most columns the sorting: one that spans magnitudes has a value far out. */
static gboolean
may_span_magnitudes (const TsColumn *column, const TsMoments *moments)
{
  double largest = MAX (fabs (moments->min), fabs (moments->max));

  return largest > 5 * fabs (moments->middle) && (!column->is_whole || largest >= 1000);
}

void
ts_input_choose_features (TsInput *input, const TsData *data, TsRowSet rows,
                          const TsMoments *moments, const TsPreparation *preparation)
{
  GArray *features = g_array_new (FALSE, FALSE, sizeof (TsFeature));
  gboolean is_date = input->type == TS_COLUMN_DATE;
  gboolean tries_log = preparation->log_inputs && !is_date
                       && !ts_column_is_one_of_many (data, input->position)
                       && may_span_magnitudes (&data->columns[input->position], moments);
  g_auto (TsValueSample) sample = { 0 };

  if (preparation->gap_inputs && moments->n > 0 && moments->n < rows.n)
    g_array_append_val (features, ((TsFeature){ TS_FEATURE_GAP, 0, 1, unscaled }));
  if (is_date || tries_log || preparation->bins > 0)
    sample = ts_value_sample_take (data, input->position, rows,
                                   SAMPLE_ROWS * rows.n / MAX (moments->n, 1));

  if (tries_log && ts_value_sample_spans_magnitudes (&sample, NARROW_RATIO))
    {
      TsFeature logarithm = fit_logarithm (&sample);

      if (isnormal (logarithm.unit) && isfinite (logarithm.scaling.center)
          && (ts_value_sample_spans_magnitudes (&sample, WIDE_RATIO)
              || ts_feature_measure_gain (&logarithm, data, input->position, rows,
                                          preparation->log_targets)
                     > LEAST_GAIN))
        g_array_append_val (features, logarithm);
    }
  if (sample.n > 0 && is_date)
    add_cycles (features, input, &sample);
  else if (sample.n > 0)
    add_ramps (features, input, &sample, preparation->bins);

  input->n_extras = (int) features->len;
  input->extras = (TsFeature *) g_array_free (features, FALSE);
}
