#include "model/calibrate.h"

#include "base/sort.h"
#include "base/text.h"

#include <math.h>

#define MOST_ROWS 20000
#define FEWEST_ROWS 2000
#define MOST_CELLS 1000000
#define BLOCK_ROWS 256
#define DIGITS 6

/* With fewer validation rows, a regression calibrates on its test rows as well. */
#define ENOUGH_VALIDATION_ROWS 500

/* For two classes: one over the variance of what is believed before any row is seen. */
#define SLOPE_PRECISION 16.0
#define SHIFT_PRECISION 25.0
#define LEAST_SLOPE 0.05
#define LEAST_CHANCE 1e-6
#define NEWTON_STEPS 40

/* For regression. Of more inputs, such as pixels, no single one tells much. */
#define MOST_INPUT_CUES 128
#define N_CUTS 31
#define CUT_SAMPLE 1024
#define N_PASSES 5
#define STEPS_PER_TURN 8
#define FEWEST_IN_STEP 15
#define ERROR_CAP 4.0 /* times the usual error, so that one wild row makes no step */
#define CAUTION 0.7   /* the power of a measured ratio that a step takes */

/* The standard errors that a step must stand out by. There are many inputs to find one in by
 * chance, and only one output. */
#define OUTPUT_GATE 2.5
#define INPUT_GATE 3.5

/* The bands of the output whose large errors are levelled, and the rows that a band needs for its
 * own to be believed halfway. */
#define TRAINED_BANDS 8
#define HELD_OUT_BANDS 3
#define HALF_BELIEVED 100.0

/* Quantiles lie this fraction of their distance from the largest error apart. */
#define QUANTILE_SPACING 12

typedef struct
{
  const TsDataset *dataset;
  gsize n;
  gsize *rows;
  int n_answers;
  double *answers;
} Sample;

static void
sample_clear (Sample *sample)
{
  g_free (sample->rows);
  g_free (sample->answers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static const float *
get_inputs (const Sample *sample, gsize index)
{
  return sample->dataset->x + sample->rows[index] * sample->dataset->encoder->n_features;
}

/* FALSE if an answer is not finite. */
static gboolean
take_sample (Sample *sample, const TsModel *model, const TsDataset *dataset, TsSpan span)
{
  gsize width = model->encoder->n_features;
  gsize most = MOST_CELLS / MAX (width * model->encoder->n_targets, 1);
  g_autofree guint32 *storage = NULL;
  TsRowSet chosen = ts_row_set_sample ((TsRowSet){ NULL, span.n, span.first },
                                       CLAMP (most, FEWEST_ROWS, MOST_ROWS), &storage);
  g_autofree float *block = g_new (float, MIN (chosen.n, BLOCK_ROWS) * width);
  gboolean finite = TRUE;

  *sample = (Sample){ dataset, chosen.n, g_new (gsize, chosen.n), ts_model_count_answers (model) };
  sample->answers = g_new0 (double, chosen.n * sample->n_answers);
  for (gsize i = 0; i < chosen.n; i++)
    {
      gsize place = i % BLOCK_ROWS;

      sample->rows[i] = ts_row_set_get (chosen, i);
      memcpy (block + place * width, get_inputs (sample, i), width * sizeof *block);
      if (place == BLOCK_ROWS - 1 || i == chosen.n - 1)
        ts_model_predict (model, block, place + 1,
                          sample->answers + (i - place) * sample->n_answers);
    }
  for (gsize i = 0; i < chosen.n * sample->n_answers; i++)
    finite &= fabs (sample->answers[i]) <= G_MAXFLOAT;
  return finite;
}

/* Logistic regression of the class on the network's log-odds, drawn towards the line that
 * @calibration holds now. An infinite precision keeps the slope. */
static void
fit_line (TsCalibration *calibration, const Sample *sample, double slope_precision,
          double shift_precision)
{
  g_autofree double *log_odds = g_new (double, sample->n);
  double slope = calibration->slope, shift = calibration->shift, reach = 2, moved = 1;

  for (gsize i = 0; i < sample->n; i++)
    {
      double chance = CLAMP (sample->answers[2 * i + 1], LEAST_CHANCE, 1 - LEAST_CHANCE);

      log_odds[i] = log (chance / (1 - chance));
    }

  /* Far from the answer Newton's method overshoots, so its reach is bounded, and shrinks. */
  for (int step = 0; step < NEWTON_STEPS && moved > 1e-6; step++)
    {
      double by_slope =
          isinf (slope_precision) ? 0 : slope_precision * (slope - calibration->slope);
      double by_shift = shift_precision * (shift - calibration->shift);
      double slope_slope = slope_precision, slope_shift = 0, shift_shift = shift_precision;
      double slope_move, shift_move;

      for (gsize i = 0; i < sample->n; i++)
        {
          double z = log_odds[i], p = 1 / (1 + exp (-slope * z - shift));
          double error = p - sample->dataset->labels[sample->rows[i]], weight = p * (1 - p);

          by_slope += error * z;
          by_shift += error;
          slope_slope += weight * z * z;
          slope_shift += weight * z;
          shift_shift += weight;
        }
      slope_move = (by_slope - slope_shift * by_shift / shift_shift)
                   / (slope_slope - slope_shift * slope_shift / shift_shift);
      shift_move = (by_shift - slope_shift * slope_move) / shift_shift;
      moved = hypot (slope_move, shift_move);
      slope = fmax (slope - slope_move * fmin (1, reach / moved), LEAST_SLOPE);
      shift -= shift_move * fmin (1, reach / moved);
      reach *= 0.8;
    }
  calibration->slope = ts_round_to_digits (slope, DIGITS);
  calibration->shift = ts_round_to_digits (shift, DIGITS);
}

/* The errors of one target in a sample, and which of its cuts each row's cues are above. */
typedef struct
{
  gsize n;
  int n_cues; /* the output, and then the inputs */
  float *cues;
  float (*cuts)[N_CUTS];
  guint8 *bins;
  double *errors; /* divided by the steps so far */
  double usual;
} Errors;

static void
errors_clear (Errors *errors)
{
  g_free (errors->cues);
  g_free (errors->cuts);
  g_free (errors->bins);
  g_free (errors->errors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Errors, errors_clear)

static void
cut_cue (Errors *errors, int cue)
{
  const float *values = errors->cues + cue * errors->n;
  float *cuts = errors->cuts[cue];
  gsize n = MIN (errors->n, CUT_SAMPLE);
  double sorted[CUT_SAMPLE] = { 0 };

  for (gsize i = 0; i < n; i++)
    sorted[i] = values[i * errors->n / n];
  ts_sort_doubles (sorted, n);
  for (int i = 0; i < N_CUTS; i++)
    cuts[i] = (float) sorted[(i + 1) * n / (N_CUTS + 1)];

  for (gsize i = 0; i < errors->n; i++)
    {
      int bin = 0;

      for (int stride = (N_CUTS + 1) / 2; stride > 0; stride /= 2)
        bin += values[i] > cuts[bin + stride - 1] ? stride : 0;
      errors->bins[cue * errors->n + i] = bin;
    }
}

static void
apply_step (Errors *errors, TsSpreadStep step)
{
  const float *values = errors->cues + (step.cue - TS_CUE_OUTPUT) * errors->n;

  for (gsize i = 0; i < errors->n; i++)
    errors->errors[i] /= values[i] > step.cut ? step.ratio : 1;
}

/* The usual error is the mean of the errors once they are capped at a multiple of it. */
static void
find_usual_error (Errors *errors, int n_rounds)
{
  for (int round = 0; round < n_rounds; round++)
    {
      double sum = 0, cap = ERROR_CAP * errors->usual;

      for (gsize i = 0; i < errors->n; i++)
        sum += MIN (errors->errors[i], cap);
      errors->usual = sum / errors->n;
    }
}

static void
gather_errors (Errors *errors, const Sample *sample, int target, TsSpread *spread)
{
  const TsEncoder *encoder = sample->dataset->encoder;
  gsize n = sample->n;

  errors->n = n;
  errors->n_cues = 1 + (encoder->n_features <= MOST_INPUT_CUES ? encoder->n_features : 0);
  errors->cues = g_new0 (float, n * errors->n_cues);
  errors->cuts = g_malloc_n (errors->n_cues, sizeof *errors->cuts);
  errors->bins = g_new0 (guint8, n * errors->n_cues);
  errors->errors = g_new0 (double, n);
  for (gsize i = 0; i < n; i++)
    {
      const TsTarget *scale = &encoder->targets[target];
      double actual = ts_dataset_get_target (sample->dataset, sample->rows[i], target);
      double output = ts_target_encode (scale, sample->answers[i * sample->n_answers + target]);

      spread->never_negative &= actual >= 0;
      errors->errors[i] = fabs (ts_target_encode (scale, actual) - output);
      errors->cues[i] = (float) CLAMP (output, -TS_MAX_FEATURE, TS_MAX_FEATURE);
      for (int cue = 1; cue < errors->n_cues; cue++)
        errors->cues[cue * n + i] = get_inputs (sample, i)[cue - 1];
    }

  for (int cue = 0; cue < errors->n_cues; cue++)
    cut_cue (errors, cue);
  for (guint i = 0; i < spread->steps->len; i++)
    apply_step (errors, g_array_index (spread->steps, TsSpreadStep, i));
  errors->usual = INFINITY;
  find_usual_error (errors, 10);
}

/* The cut of @cue on whose two sides the errors differ most surely, if that is beyond chance. */
static gboolean
find_step (const Errors *errors, int cue, TsSpreadStep *step)
{
  double sums[N_CUTS + 1] = { 0 }, counts[N_CUTS + 1] = { 0 };
  double n = errors->n, total = 0, squares = 0, cap = ERROR_CAP * errors->usual;
  double sum_below = 0, n_below = 0, best = cue == 0 ? OUTPUT_GATE : INPUT_GATE, deviation;
  gboolean found = FALSE;

  for (gsize i = 0; i < errors->n; i++)
    {
      double error = MIN (errors->errors[i], cap);

      sums[errors->bins[cue * errors->n + i]] += error;
      counts[errors->bins[cue * errors->n + i]]++;
      total += error;
      squares += error * error;
    }
  deviation = sqrt (fmax (squares / n - total * total / (n * n), 0));

  for (int cut = 0; cut < N_CUTS && deviation > 0; cut++)
    {
      double below, above, sureness;

      sum_below += sums[cut];
      n_below += counts[cut];
      if (fmin (n_below, n - n_below) < FEWEST_IN_STEP)
        continue;

      below = sum_below / n_below;
      above = (total - sum_below) / (n - n_below);
      sureness = fabs (above - below) / (deviation * sqrt (1 / n_below + 1 / (n - n_below)));
      if (sureness > best)
        {
          double ratio = pow (fmin (fmax (above / below, 1 / ERROR_CAP), ERROR_CAP), CAUTION);

          *step = (TsSpreadStep){ cue + TS_CUE_OUTPUT, errors->cuts[cue][cut],
                                  ts_round_to_digits (ratio, DIGITS) };
          best = sureness;
          found = TRUE;
        }
    }
  return found;
}

/* Adds steps until the errors, divided by them, no longer depend on any cue. */
static void
add_steps (TsSpread *spread, Errors *errors)
{
  guint n_before = G_MAXUINT;
  TsSpreadStep step;

  for (int pass = 0; pass < N_PASSES && spread->steps->len != n_before; pass++)
    {
      n_before = spread->steps->len;
      for (int cue = 0; cue < errors->n_cues; cue++)
        for (int turn = 0; turn < STEPS_PER_TURN && find_step (errors, cue, &step); turn++)
          {
            g_array_append_val (spread->steps, step);
            apply_step (errors, step);
            find_usual_error (errors, 2);
          }
    }
}

/* The mean of the errors from the 85th to the 95th percentile, among the @n_rows whose output lies
 * in the bins from @first up to @end. */
static double
measure_tail (const Errors *errors, int first, int end, gsize *n_rows)
{
  g_autofree double *sorted = g_new0 (double, errors->n);
  double sum = 0;
  gsize n = 0, from, to;

  for (gsize i = 0; i < errors->n; i++)
    if (errors->bins[i] >= first && errors->bins[i] < end)
      sorted[n++] = errors->errors[i];
  ts_sort_doubles (sorted, n);

  from = n * 85 / 100;
  to = n * 95 / 100;
  for (gsize i = from; i <= to; i++)
    sum += sorted[i];
  *n_rows = n;
  return sum / (to - from + 1);
}

/* Steps even out the mean error, and stop once what is left could be chance. But intervals end near
 * the large errors, and must hold as often for low predictions as for high ones. */
static void
level_tails (TsSpread *spread, Errors *errors, int n_bands)
{
  guint n_before = spread->steps->len;
  double below = NAN;
  gsize n;
  double whole = measure_tail (errors, 0, N_CUTS + 1, &n);

  for (int band = 0; band < n_bands && whole > 0; band++)
    {
      int first = (band * (N_CUTS + 1) + n_bands / 2) / n_bands;
      int end = ((band + 1) * (N_CUTS + 1) + n_bands / 2) / n_bands;
      double ratio =
          fmin (fmax (measure_tail (errors, first, end, &n) / whole, 1 / ERROR_CAP), ERROR_CAP);

      if (n < FEWEST_IN_STEP)
        continue;

      ratio = pow (ratio, n / (n + HALF_BELIEVED));
      if (!isnan (below))
        {
          TsSpreadStep step = { TS_CUE_OUTPUT, errors->cuts[0][first - 1],
                                ts_round_to_digits (ratio / below, DIGITS) };

          g_array_append_val (spread->steps, step);
        }
      below = ratio;
    }
  for (guint i = n_before; i < spread->steps->len; i++)
    apply_step (errors, g_array_index (spread->steps, TsSpreadStep, i));
}

/* The training rows are many, and show the shape of the errors. The held-out rows mend that where
 * it misleads, and they alone give the errors' size. */
static void
fit_spread (TsSpread *spread, const Sample *trained, const Sample *held_out, int target)
{
  g_auto (Errors) known = { 0 };
  g_auto (Errors) fresh = { 0 };

  spread->never_negative = TRUE;
  gather_errors (&known, trained, target, spread);
  add_steps (spread, &known);
  level_tails (spread, &known, TRAINED_BANDS);
  gather_errors (&fresh, held_out, target, spread);
  add_steps (spread, &fresh);
  level_tails (spread, &fresh, HELD_OUT_BANDS);

  ts_sort_doubles (fresh.errors, fresh.n);
  for (gsize larger = 0; larger < fresh.n; larger += 1 + larger / QUANTILE_SPACING)
    {
      TsSpreadQuantile quantile = {
        fresh.n - larger,
        ts_round_to_digits (fmin (fresh.errors[fresh.n - larger - 1], G_MAXFLOAT), DIGITS),
      };

      g_array_prepend_val (spread->quantiles, quantile);
    }
}

TsCalibration *
ts_calibration_measure (const TsModel *model, const TsDataset *dataset)
{
  const TsEncoder *encoder = model->encoder;
  gboolean regress = encoder->task == TS_TASK_REGRESS;
  TsSpan span = dataset->parts[TS_PART_VALIDATION];
  gsize n_test = regress && span.n < ENOUGH_VALIDATION_ROWS ? dataset->parts[TS_PART_TEST].n : 0;
  g_auto (Sample) trained = { 0 };
  g_auto (Sample) held_out = { 0 };
  TsCalibration *calibration;

  span.n += n_test;
  if ((regress ? span.n == 0 : encoder->task != TS_TASK_CLASSIFY || encoder->n_classes != 2)
      || !take_sample (&trained, model, dataset, dataset->parts[TS_PART_TRAIN]) || trained.n == 0
      || !take_sample (&held_out, model, dataset, span))
    return NULL;

  calibration = ts_calibration_new (regress ? encoder->n_targets : 0);
  calibration->n_rows = held_out.n;
  calibration->uses_test = n_test > 0;
  for (int i = 0; i < calibration->n_spreads; i++)
    fit_spread (&calibration->spreads[i], &trained, &held_out, i);

  /* The training rows show a lean to one class, such as class weights give. Only held-out rows can
   * show that the network is too sure of itself. */
  if (!regress)
    {
      fit_line (calibration, &trained, INFINITY, 1);
      fit_line (calibration, &held_out, SLOPE_PRECISION, SHIFT_PRECISION);
    }
  return calibration;
}

TsModel *
ts_model_ensure_calibration (TsModel *model, const TsDataset *dataset)
{
  g_autoptr (TsCalibration) calibration = model->calibration == NULL && dataset != NULL
                                              ? ts_calibration_measure (model, dataset)
                                              : NULL;

  return calibration != NULL ? ts_model_calibrate (model, calibration) : ts_model_ref (model);
}
