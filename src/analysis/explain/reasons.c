#include "analysis/explain/reasons.h"

#include "analysis/explain/mixer.h"
#include "base/parallel.h"
#include "model/scan.h"

#include <stdlib.h>

/* In multiplications. Exact values are worth a little more waiting. */
#define BUDGET 8e8
#define EXACT_BUDGET 2e9
#define BASE_BUDGET 1e9
#define MAX_EXACT_INPUTS 14
#define MIN_BASE_ROWS 200
#define MIN_STARTS 16

/* The work is cut up in the same way on any number of cores, so that the sums are the same. */
#define N_SLICES 16
#define BATCH_ROWS 256

typedef struct
{
  gsize row; /* of the crowd */
  double answer;
} Start;

/* A walk starts from a row of the crowd and takes on the explained row's values, a column at a
 * time. Each column is credited with the change that it makes to the answer. */
typedef struct
{
  const TsCrowd *crowd;
  const TsMixer *mixer;
  const float *goal;
  int answer;
  gboolean exact;
  const Start *ranked; /* by their answers */
  gsize n_ranked;
  gsize n_starts;
  double *effects; /* N_SLICES × n_inputs, summed over the starts */
} Study;

/* A mixed row's answer goes, times @weight, to one column, and is taken from another. With exact
 * values it goes to each column in @set, and is taken from each other one in @differing. */
typedef struct
{
  int gainer, loser;
  double weight;
  guint set, differing;
} Credit;

typedef struct
{
  const Study *study;
  double *effects;
  float *features;
  double *sums;
  int *inputs; /* in which the start differs from the goal; no other can change the answer */
  int n_inputs;

  float *batch;
  double *answers;
  Credit credits[BATCH_ROWS];
  gsize n_waiting;
} Walker;

/* The chance that, in a random order of @n columns, a given one comes just after @before others. */
static double
weigh_set (int n, int before)
{
  double weight = 1.0 / n;

  for (int i = 1; i <= before; i++)
    weight *= (double) i / (n - i);
  return weight;
}

static void
credit_set (Walker *walker, const Credit *credit, double answer)
{
  int n = __builtin_popcount (credit->differing), size = __builtin_popcount (credit->set);
  double gain = size > 0 ? weigh_set (n, size - 1) : 0;
  double loss = size < n ? weigh_set (n, size) : 0;

  for (int input = 0; input < MAX_EXACT_INPUTS; input++)
    if (credit->differing >> input & 1)
      walker->effects[input] += answer * (credit->set >> input & 1 ? gain : -loss);
}

static void
flush (Walker *walker)
{
  const Study *study = walker->study;
  int n_answers = ts_model_count_answers (study->mixer->model);

  if (walker->n_waiting > 0)
    ts_mixer_predict (study->mixer, &(TsRows){ walker->n_waiting, walker->batch }, walker->answers);
  for (gsize i = 0; i < walker->n_waiting; i++)
    {
      const Credit *credit = &walker->credits[i];
      double answer = walker->answers[i * n_answers + study->answer];

      if (study->exact)
        credit_set (walker, credit, answer);
      if (credit->gainer >= 0)
        walker->effects[credit->gainer] += credit->weight * answer;
      if (credit->loser >= 0)
        walker->effects[credit->loser] -= credit->weight * answer;
    }
  walker->n_waiting = 0;
}

static void
visit (Walker *walker, Credit credit)
{
  ts_mixer_store (walker->study->mixer, walker->sums, walker->batch, walker->n_waiting);
  walker->credits[walker->n_waiting++] = credit;
  if (walker->n_waiting == BATCH_ROWS)
    flush (walker);
}

static void
take (Walker *walker, int input, const float *donor)
{
  ts_mixer_swap (walker->study->mixer, walker->features, walker->sums, input, donor);
}

/* In the order of a Gray code, in which each set differs from the last by one column. */
static void
visit_all_sets (Walker *walker, const float *start)
{
  Credit credit = { -1, -1 };

  for (int i = 0; i < walker->n_inputs; i++)
    credit.differing |= 1U << walker->inputs[i];
  visit (walker, credit);
  for (guint step = 1; step < 1U << walker->n_inputs; step++)
    {
      int input = walker->inputs[__builtin_ctz (step)];

      credit.set ^= 1U << input;
      take (walker, input, credit.set >> input & 1 ? walker->study->goal : start);
      visit (walker, credit);
    }
}

/* There in a random order, and back in the same one, which is the walk there in the opposite order.
 * The two together are exact for columns that act alone or in pairs. */
static void
walk_there_and_back (Walker *walker, const float *start, GRand *random)
{
  int *inputs = walker->inputs, n = walker->n_inputs;

  for (int i = 1; i < n; i++)
    {
      int other = g_rand_int_range (random, 0, i + 1), input = inputs[i];

      inputs[i] = inputs[other];
      inputs[other] = input;
    }
  for (int back = 0; back < 2; back++)
    for (int i = 0; i <= n; i++)
      {
        if (i > 0)
          take (walker, inputs[i - 1], back ? start : walker->study->goal);
        visit (walker,
               (Credit){ i > 0 ? inputs[i - 1] : -1, i < n ? inputs[i] : -1, back ? -0.5 : 0.5 });
      }
}

static void
set_out (Walker *walker, const float *start)
{
  const TsEncoder *encoder = walker->study->crowd->encoder;

  memcpy (walker->features, start, encoder->n_features * sizeof (float));
  ts_mixer_sum (walker->study->mixer, start, walker->sums);
  walker->n_inputs = 0;
  for (int i = 0; i < encoder->n_inputs; i++)
    {
      const TsInput *input = &encoder->inputs[i];
      gboolean differs = FALSE;

      for (int at = input->first_feature; at < input->first_feature + input->n_features; at++)
        differs |= start[at] != walker->study->goal[at];
      if (differs)
        walker->inputs[walker->n_inputs++] = i;
    }
}

/* The starts are spread evenly over the ranked rows, so their mean answer is close to the base. */
static void
walk_slice (gsize slice, gpointer data)
{
  const Study *study = data;
  const TsEncoder *encoder = study->crowd->encoder;
  const TsMixer *mixer = study->mixer;
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) slice);
  g_autofree float *features = g_new (float, encoder->n_features);
  g_autofree double *sums = g_new (double, mixer->width);
  g_autofree int *inputs = g_new (int, encoder->n_inputs);
  g_autofree float *batch = g_new (float, (gsize) BATCH_ROWS * mixer->width);
  g_autofree double *answers =
      g_new (double, (gsize) BATCH_ROWS *ts_model_count_answers (mixer->model));
  Walker walker = {
    study, study->effects + slice * encoder->n_inputs, features, sums, inputs, 0, batch, answers,
  };

  for (gsize i = slice; i < study->n_starts; i += N_SLICES)
    {
      gsize rank = (2 * i + 1) * study->n_ranked / (2 * study->n_starts);
      const float *start = study->crowd->x + study->ranked[rank].row * encoder->n_features;

      set_out (&walker, start);
      if (study->exact)
        visit_all_sets (&walker, start);
      else
        walk_there_and_back (&walker, start, random);
    }
  flush (&walker);
}

static int
compare_starts (const void *a, const void *b)
{
  const Start *first = a, *second = b;

  if (first->answer < second->answer || first->answer > second->answer)
    return first->answer < second->answer ? -1 : 1;
  return first->row < second->row ? -1 : 1;
}

/* Also sets the base. */
static Start *
rank_rows (TsReasons *reasons, const TsModel *model, const TsCrowd *crowd)
{
  gsize n =
      ts_crowd_afford (crowd, BASE_BUDGET, (double) model->network.n_parameters, MIN_BASE_ROWS);
  gsize n_answers = ts_model_count_answers (model), block = MIN (n, ts_scan_choose_block (model));
  g_autofree double *answers = g_new (double, block *n_answers);
  Start *ranked = g_new (Start, n);

  for (gsize i = 0; i < n; i++)
    {
      if (i % block == 0)
        ts_model_predict (model, crowd->x + i * model->encoder->n_features, MIN (block, n - i),
                          answers);
      ranked[i] = (Start){ i, answers[i % block * n_answers + reasons->answer] };
      reasons->base += ranked[i].answer / (double) n;
    }
  qsort (ranked, n, sizeof *ranked, compare_starts);
  reasons->n_rows = n;
  return ranked;
}

static void
predict_goal (TsReasons *reasons, const TsModel *model, const float *goal, int answer)
{
  const TsEncoder *encoder = model->encoder;
  g_autofree double *answers = g_new (double, ts_model_count_answers (model));

  ts_model_predict (model, goal, 1, answers);
  reasons->answer = answer != TS_ANY_ANSWER ? answer : encoder->n_classes == 2;
  if (answer == TS_ANY_ANSWER && encoder->n_classes != 2 && encoder->task != TS_TASK_REGRESS)
    for (int i = 1; i < ts_model_count_answers (model); i++)
      if (answers[i] > answers[reasons->answer])
        reasons->answer = i;
  reasons->prediction = answers[reasons->answer];
}

static void
plan_effort (Study *study, const TsModel *model)
{
  int n_inputs = model->encoder->n_inputs;
  double step = ts_mixer_estimate_cost (model);
  double setting_out = (double) model->network.offsets[1];
  double all_sets = setting_out + ldexp (step, MIN (n_inputs, MAX_EXACT_INPUTS));
  double walk = setting_out + 2 * (n_inputs + 1) * step;

  study->exact =
      n_inputs <= MAX_EXACT_INPUTS && all_sets * (double) study->n_ranked <= EXACT_BUDGET;

  /* In a small table, each row is the start of several walks, and all of as many. */
  study->n_starts = study->exact ? study->n_ranked : (gsize) fmax (BUDGET / walk, MIN_STARTS);
  if (study->n_starts > study->n_ranked)
    study->n_starts -= study->n_starts % study->n_ranked;
}

/* Sampling leaves the effects' sum a little off. They share the difference by their sizes, so that
 * a column that changes nothing keeps an effect of zero. */
static void
gather_effects (TsReasons *reasons, const Study *study, const double *record)
{
  int n = reasons->encoder->n_inputs;
  double rest = reasons->prediction - reasons->base, size = 0;

  reasons->reasons = g_new (TsReason, n);
  for (int i = 0; i < n; i++)
    {
      double effect = 0;

      for (int slice = 0; slice < N_SLICES; slice++)
        effect += study->effects[slice * n + i] / (double) study->n_starts;
      reasons->reasons[i] = (TsReason){ i, record[i], effect };
      rest -= effect;
      size += fabs (effect);
    }
  for (int i = 0; i < n; i++)
    reasons->reasons[i].effect +=
        size > 0 ? rest * fabs (reasons->reasons[i].effect) / size : rest / n;
}

static int
compare_reasons (const void *a, const void *b)
{
  const TsReason *first = a, *second = b;
  double difference = fabs (second->effect) - fabs (first->effect);

  return difference < 0 ? -1 : difference > 0 ? 1 : first->input - second->input;
}

TsReasons *
ts_reasons_new (const TsModel *model, const TsCrowd *crowd, const double *record, int answer,
                TsJob *job, GError **error)
{
  TsEncoder *encoder = model->encoder;
  g_autoptr (TsReasons) reasons = g_new0 (TsReasons, 1);
  g_autoptr (TsMixer) mixer = ts_mixer_new (model);
  g_autofree float *goal = g_new (float, encoder->n_features);
  g_autofree double *effects = g_new0 (double, (gsize) N_SLICES * encoder->n_inputs);
  g_autofree Start *ranked = NULL;
  Study study;

  reasons->encoder = ts_encoder_ref (encoder);
  ts_encoder_encode (encoder, record, goal);
  predict_goal (reasons, model, goal, answer);
  ranked = rank_rows (reasons, model, crowd);
  study =
      (Study){ crowd, mixer, goal, reasons->answer, FALSE, ranked, reasons->n_rows, 0, effects };
  plan_effort (&study, model);
  if (!ts_parallel_run (N_SLICES, walk_slice, &study, job, 0, 1, error))
    return NULL;

  reasons->exact = study.exact && reasons->n_rows == crowd->n_all_rows;
  gather_effects (reasons, &study, record);
  qsort (reasons->reasons, encoder->n_inputs, sizeof (TsReason), compare_reasons);
  return g_steal_pointer (&reasons);
}

void
ts_reasons_free (TsReasons *reasons)
{
  ts_encoder_unref (reasons->encoder);
  g_free (reasons->reasons);
  g_free (reasons);
}

char *
ts_reasons_format_effect (const TsReasons *reasons, double effect)
{
  return ts_wording_format_change (reasons->encoder, effect, fabs (reasons->reasons[0].effect));
}
