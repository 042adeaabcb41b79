#include "analysis/explain/effect.h"

#include "analysis/explain/mixer.h"
#include "base/sort.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define BUDGET 6e9 /* in multiplications */
#define MIN_ROWS 100
#define MAX_POINTS 61
#define MAX_CATEGORIES 24
#define MAX_SINGLES 30
#define TAIL 0.01 /* of the rows at either end, which would stretch the axis */

static void
add_point (TsColumnEffect *effect, double value, double share)
{
  effect->values[effect->n_points] = value;
  effect->shares[effect->n_points++] = share;
}

/* The commonest that the model tells apart, in their own order. A gap counts as one more. */
static void
choose_categories (TsColumnEffect *effect, const TsCrowd *crowd)
{
  const TsInput *input = &crowd->encoder->inputs[effect->input];
  int gap = input->n_own_levels, n = gap + !!input->has_missing;
  g_autofree double *shares = g_new0 (double, gap + 1);
  g_autofree double *sorted = NULL;
  double least;
  int n_tied = MAX_CATEGORIES;

  for (gsize row = 0; row < crowd->n_rows; row++)
    {
      double level = crowd->records[row * crowd->encoder->n_inputs + effect->input];

      if (isnan (level) || (level >= 0 && level < gap))
        shares[isnan (level) ? gap : (int) level] += 1 / (double) crowd->n_rows;
    }
  n = MAX (n, 1);
  sorted = g_memdup2 (shares, n * sizeof *shares);
  ts_sort_doubles (sorted, n);
  least = sorted[MAX (n - MAX_CATEGORIES, 0)];
  for (int i = 0; i < n; i++)
    n_tied -= shares[i] > least;
  for (int i = 0; i < n; i++)
    if (shares[i] > least || (shares[i] == least && n_tied-- > 0))
      add_point (effect, i == gap ? (double) NAN : i, shares[i]);
}

/* Whole numbers stay whole. Dates keep to one time of day and, over a long span, to one day of the
 * week, or those cycles would show as a false zigzag. */
static double
choose_step (const TsInput *input, double span, gboolean whole)
{
  double step = span / (MAX_POINTS - 1), day = TS_SECONDS_PER_DAY;
  double unit = whole ? 1 : pow (10, floor (log10 (step)));

  if (input->type == TS_COLUMN_DATE)
    unit = step > day ? 7 * day : step > day / 8 ? day : step > 3600 ? 3600 : step > 60 ? 60 : unit;
  return ceil (step / unit) * unit;
}

/* Every value that occurs, if those are few; or else even steps. */
static void
choose_numbers (TsColumnEffect *effect, const TsInput *input, const double *sorted, gsize n)
{
  gsize n_distinct = 0, tail = (gsize) (TAIL * (double) n);
  gboolean whole = TRUE;
  double low, high, step;

  for (gsize i = 0; i < n; i++)
    {
      n_distinct += i == 0 || sorted[i] > sorted[i - 1];
      whole &= sorted[i] == floor (sorted[i]);
    }
  for (gsize i = 0; n_distinct <= MAX_POINTS && i < n; i++)
    if (i == 0 || sorted[i] > sorted[i - 1])
      add_point (effect, sorted[i], 0);
  if (n_distinct <= MAX_POINTS)
    return;

  tail = sorted[tail] < sorted[n - 1 - tail] ? tail : 0;
  low = sorted[tail];
  high = sorted[n - 1 - tail];
  step = choose_step (input, high - low, whole);
  add_point (effect, low, 0);
  for (int i = 1; i < MAX_POINTS && low + i * step <= high; i++)
    add_point (effect, ts_round_to_digits (low + i * step, 15), 0);
}

static void
choose_values (TsColumnEffect *effect, const TsCrowd *crowd)
{
  const TsInput *input = &crowd->encoder->inputs[effect->input];
  g_autofree double *sorted = g_new (double, crowd->n_rows);
  const double *values = effect->values;
  double reach;
  gsize n = 0;
  int point = 0;

  for (gsize row = 0; row < crowd->n_rows; row++)
    {
      sorted[n] = crowd->records[row * crowd->encoder->n_inputs + effect->input];
      n += isfinite (sorted[n]) != 0;
    }
  ts_sort_doubles (sorted, n);
  choose_numbers (effect, input, sorted, n);
  if (effect->n_points == 0)
    add_point (effect, input->typical, 0);

  reach = effect->n_points > 1 ? (values[1] - values[0]) / 2 : 0;
  for (gsize i = 0; i < n; i++)
    {
      /* A value that lies half way goes to the lower point, whatever rounding did to it. */
      while (point + 1 < effect->n_points
             && sorted[i] - values[point] > 0.500001 * (values[point + 1] - values[point]))
        point++;
      if (sorted[i] >= values[0] - reach && sorted[i] <= values[effect->n_points - 1] + reach)
        effect->shares[point] += 1 / (double) crowd->n_rows;
    }
}

/* A row of features for each value, of which only the column's own matter. */
static float *
encode_values (const TsColumnEffect *effect, const TsCrowd *crowd)
{
  const TsEncoder *encoder = effect->encoder;
  g_autofree double *record = g_memdup2 (crowd->records, encoder->n_inputs * sizeof (double));
  float *donors = g_new (float, (gsize) effect->n_points * encoder->n_features);

  for (int point = 0; point < effect->n_points; point++)
    {
      record[effect->input] = effect->values[point];
      ts_encoder_encode (encoder, record, donors + (gsize) point * encoder->n_features);
    }
  return donors;
}

static gboolean
trace_rows (TsColumnEffect *effect, const TsModel *model, const TsCrowd *crowd, TsJob *job,
            GError **error)
{
  gsize n_features = model->encoder->n_features;
  gsize size = (gsize) effect->n_points * effect->n_answers;
  g_autoptr (TsMixer) mixer = ts_mixer_new (model);
  g_autofree float *donors = encode_values (effect, crowd);
  g_autofree float *features = g_new (float, n_features);
  g_autofree double *sums = g_new (double, mixer->width);
  g_autofree float *batch = g_new (float, (gsize) effect->n_points * mixer->width);
  g_autofree double *spare = g_new (double, size);

  effect->n_singles = (int) MIN (effect->n_rows, MAX_SINGLES);
  effect->singles = g_new (double, effect->n_singles *size);
  effect->means = g_new0 (double, size);
  for (gsize row = 0; row < effect->n_rows; row++)
    {
      double *answers = row < MAX_SINGLES ? effect->singles + row * size : spare;

      if (!ts_job_report (job, (double) row / (double) effect->n_rows, error))
        return FALSE;
      memcpy (features, crowd->x + row * n_features, n_features * sizeof (float));
      ts_mixer_sum (mixer, features, sums);
      for (int point = 0; point < effect->n_points; point++)
        {
          ts_mixer_swap (mixer, features, sums, effect->input, donors + point * n_features);
          ts_mixer_store (mixer, sums, batch, point);
        }
      ts_mixer_predict (mixer, &(TsRows){ effect->n_points, batch }, answers);
      for (gsize i = 0; i < size; i++)
        effect->means[i] += answers[i] / (double) effect->n_rows;
    }
  return TRUE;
}

/* Returns how far the mean moves between those two points. */
static double
find_extremes (const TsColumnEffect *effect, int answer, int *lowest, int *highest)
{
  *lowest = *highest = 0;
  for (int i = 1; i < effect->n_points; i++)
    {
      if (ts_column_effect_get_mean (effect, i, answer)
          < ts_column_effect_get_mean (effect, *lowest, answer))
        *lowest = i;
      if (ts_column_effect_get_mean (effect, i, answer)
          > ts_column_effect_get_mean (effect, *highest, answer))
        *highest = i;
    }
  return ts_column_effect_get_mean (effect, *highest, answer)
         - ts_column_effect_get_mean (effect, *lowest, answer);
}

static int
choose_answer (const TsColumnEffect *effect)
{
  int best = 0, lowest, highest;

  if (effect->encoder->n_classes == 2 || effect->encoder->task == TS_TASK_REGRESS)
    return effect->encoder->n_classes == 2;
  for (int answer = 1; answer < effect->n_answers; answer++)
    if (find_extremes (effect, answer, &lowest, &highest)
        > find_extremes (effect, best, &lowest, &highest))
      best = answer;
  return best;
}

TsColumnEffect *
ts_column_effect_new (const TsModel *model, const TsCrowd *crowd, int input, int answer, TsJob *job,
                      GError **error)
{
  g_autoptr (TsColumnEffect) effect = g_new0 (TsColumnEffect, 1);

  effect->encoder = ts_encoder_ref (model->encoder);
  effect->input = input;
  effect->n_answers = ts_model_count_answers (model);
  effect->values = g_new0 (double, MAX_POINTS);
  effect->shares = g_new0 (double, MAX_POINTS);
  if (model->encoder->inputs[input].type == TS_COLUMN_CATEGORICAL)
    choose_categories (effect, crowd);
  else
    choose_values (effect, crowd);

  effect->n_rows = ts_crowd_afford (crowd, BUDGET,
                                    (double) model->network.offsets[1]
                                        + effect->n_points * ts_mixer_estimate_cost (model),
                                    MIN_ROWS);
  if (!trace_rows (effect, model, crowd, job, error))
    return NULL;
  effect->answer = answer != TS_ANY_ANSWER ? answer : choose_answer (effect);
  return g_steal_pointer (&effect);
}

void
ts_column_effect_free (TsColumnEffect *effect)
{
  ts_encoder_unref (effect->encoder);
  g_free (effect->values);
  g_free (effect->shares);
  g_free (effect->means);
  g_free (effect->singles);
  g_free (effect);
}

char *
ts_column_effect_summarize (const TsColumnEffect *effect)
{
  const TsEncoder *encoder = effect->encoder;
  const TsInput *input = &encoder->inputs[effect->input];
  g_autofree char *subject = ts_wording_name_answer (encoder, effect->answer);
  g_autofree char *column = ts_text_quote (ts_column_get_title (input));
  g_auto (GStrv) words = g_new0 (char *, 5);
  int ends[2];

  find_extremes (effect, effect->answer, &ends[0], &ends[1]);
  for (int i = 0; i < 2; i++)
    {
      words[i] = ts_wording_format_answer (
          encoder, effect->answer, ts_column_effect_get_mean (effect, ends[i], effect->answer));
      words[2 + i] = ts_wording_format_value (input, effect->values[ends[i]]);
    }
  /* Translators: what is predicted; its lowest mean, a column and its value there; and the same for
   * the highest. */
  return g_strdup_printf (_ ("%s: the mean runs from %s, where %s is %s, to %s, where it is %s."),
                          subject, words[0], column, words[2], words[1], words[3]);
}
