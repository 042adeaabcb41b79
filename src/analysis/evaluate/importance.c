#include "analysis/evaluate/importance.h"

#include "analysis/explain/mixer.h"
#include "base/display.h"
#include "base/text-rows.h"
#include "model/score.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

/* The rows and shuffles are as many as this many multiplications allow, within bounds. */
#define BUDGET 2e10
#define MIN_ROWS 250
#define MAX_ROWS 5000
#define MIN_SHUFFLES 2
#define MAX_SHUFFLES 20

typedef struct
{
  const TsModel *model;
  const TsDataset *dataset;
  TsMixer *mixer;
  GRand *random;
  gsize n_rows;
  int n_shuffles;
  gsize *rows;     /* of the dataset */
  gsize *partners; /* whose value each of them takes */
  double *sums;    /* the first layer's, for each of them and one more */
  float *features;
  float *batch;
  float *y;
  double *answers;
} Trial;

typedef struct
{
  double loss;
  double score;
} Outcome;

static const float *
get_features (const Trial *trial, gsize row)
{
  return trial->dataset->x + row * trial->model->encoder->n_features;
}

static void
plan_effort (Trial *trial, gsize available)
{
  const TsModel *model = trial->model;
  double affordable = BUDGET / model->encoder->n_inputs / ts_mixer_estimate_cost (model);

  trial->n_rows = MIN (available, (gsize) CLAMP (affordable / MIN_SHUFFLES, MIN_ROWS, MAX_ROWS));
  trial->n_shuffles = (int) CLAMP (affordable / trial->n_rows, MIN_SHUFFLES, MAX_SHUFFLES);
}

/* Every row has the same chance, whatever pattern the file's order has. */
static void
choose_rows (Trial *trial, TsSpan span)
{
  gsize n_chosen = 0;

  trial->rows = g_new0 (gsize, trial->n_rows);
  for (gsize i = 0; n_chosen < trial->n_rows; i++)
    if (g_rand_double (trial->random) * (span.n - i) < trial->n_rows - n_chosen)
      trial->rows[n_chosen++] = span.first + i;
  trial->partners = g_memdup2 (trial->rows, trial->n_rows * sizeof (gsize));
}

static Trial *
trial_new (const TsModel *model, const TsDataset *dataset, TsPart part)
{
  Trial *trial = g_new0 (Trial, 1);
  gsize width = model->network.sizes[1], n_outputs = model->encoder->n_outputs;

  trial->model = model;
  trial->dataset = dataset;
  trial->mixer = ts_mixer_new (model);
  trial->random = g_rand_new_with_seed ((guint32) model->settings.seed);
  plan_effort (trial, dataset->parts[part].n);
  choose_rows (trial, dataset->parts[part]);

  trial->sums = g_new (double, (trial->n_rows + 1) * width);
  trial->features = g_new (float, model->encoder->n_features);
  trial->batch = g_new (float, trial->n_rows *width);
  trial->y = g_new (float, trial->n_rows *n_outputs);
  trial->answers = g_new (double, trial->n_rows *ts_model_count_answers (model));
  for (gsize i = 0; i < trial->n_rows; i++)
    {
      ts_mixer_sum (trial->mixer, get_features (trial, trial->rows[i]), trial->sums + i * width);
      memcpy (trial->y + i * n_outputs, dataset->y + trial->rows[i] * n_outputs,
              n_outputs * sizeof (float));
    }
  return trial;
}

static void
trial_free (Trial *trial)
{
  ts_mixer_free (trial->mixer);
  g_rand_free (trial->random);
  g_free (trial->rows);
  g_free (trial->partners);
  g_free (trial->sums);
  g_free (trial->features);
  g_free (trial->batch);
  g_free (trial->y);
  g_free (trial->answers);
  g_free (trial);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_free)

/* Puts the trial's row @i in the batch, with its partner's value in @input unless that is −1. */
static void
mix_row (Trial *trial, gsize i, int input)
{
  const TsEncoder *encoder = trial->model->encoder;
  gsize width = trial->mixer->width;
  double *sums = memcpy (trial->sums + trial->n_rows * width, trial->sums + i * width,
                         width * sizeof (double));

  if (input >= 0)
    {
      /* Only derived features look at the other columns. */
      int first = encoder->n_derived > 0 ? 0 : encoder->inputs[input].first_feature;
      int n = encoder->n_derived > 0 ? encoder->n_features : encoder->inputs[input].n_features;

      memcpy (trial->features + first, get_features (trial, trial->rows[i]) + first,
              n * sizeof (float));
      ts_mixer_swap (trial->mixer, trial->features, sums, input,
                     get_features (trial, trial->partners[i]));
    }
  ts_mixer_store (trial->mixer, sums, trial->batch, i);
}

static void
shuffle_partners (Trial *trial)
{
  for (gsize i = 1; i < trial->n_rows; i++)
    {
      gsize other = g_rand_int_range (trial->random, 0, (gint32) i + 1);
      gsize partner = trial->partners[i];

      trial->partners[i] = trial->partners[other];
      trial->partners[other] = partner;
    }
}

/* With @input shuffled, or with none if it is negative. */
static Outcome
score_shuffled (Trial *trial, int input)
{
  const TsModel *model = trial->model;
  g_autoptr (TsScore) score = ts_score_start (model);
  double loss;

  shuffle_partners (trial);
  for (gsize i = 0; i < trial->n_rows; i++)
    mix_row (trial, i, input);

  loss = ts_mixer_predict (trial->mixer, &(TsRows){ trial->n_rows, trial->batch, trial->y },
                           trial->answers);
  for (gsize i = 0; i < trial->n_rows; i++)
    ts_score_add (score, model, trial->dataset, trial->rows[i],
                  trial->answers + i * score->n_answers);
  ts_score_finish (score);
  return (Outcome){ loss, ts_score_get_headline (score) };
}

static TsReliance
measure_reliance (Trial *trial, int input, Outcome intact)
{
  TsReliance reliance = { input };
  double squares = 0;

  for (int i = 0; i < trial->n_shuffles; i++)
    {
      Outcome shuffled = score_shuffled (trial, input);
      double rise = shuffled.loss - intact.loss;

      reliance.rise += rise / trial->n_shuffles;
      reliance.score += (intact.score - shuffled.score) / trial->n_shuffles;
      squares += rise * rise / trial->n_shuffles;
    }
  reliance.deviation = sqrt (fmax (squares - reliance.rise * reliance.rise, 0));
  return reliance;
}

static int
compare_rises (const void *a, const void *b)
{
  double first = ((const TsReliance *) a)->rise, second = ((const TsReliance *) b)->rise;

  return (first < second) - (first > second);
}

TsImportance *
ts_importance_new (const TsModel *model, const TsDataset *dataset, TsPart part, TsJob *job,
                   GError **error)
{
  g_autoptr (TsImportance) importance = g_new0 (TsImportance, 1);
  g_autoptr (Trial) trial = trial_new (model, dataset, part);
  Outcome intact = score_shuffled (trial, -1);
  int n_inputs = model->encoder->n_inputs;

  importance->encoder = ts_encoder_ref (model->encoder);
  importance->inputs = g_new (TsReliance, n_inputs);
  importance->loss = intact.loss;
  importance->n_rows = trial->n_rows;
  importance->n_shuffles = trial->n_shuffles;
  importance->sampled = trial->n_rows < dataset->parts[part].n;
  for (int input = 0; input < n_inputs; input++)
    {
      if (!ts_job_report (job, (double) input / n_inputs, error))
        return NULL;
      importance->inputs[input] = measure_reliance (trial, input, intact);
    }

  qsort (importance->inputs, n_inputs, sizeof (TsReliance), compare_rises);
  return g_steal_pointer (&importance);
}

void
ts_importance_free (TsImportance *importance)
{
  ts_encoder_unref (importance->encoder);
  g_free (importance->inputs);
  g_free (importance);
}

char *
ts_importance_format (const TsImportance *importance, double rise)
{
  double greatest = importance->inputs[0].rise;

  return ts_display_fixed (rise, greatest >= 10 ? 1 : greatest >= 0.1 ? 3 : 4);
}

GPtrArray *
ts_importance_tabulate (const TsImportance *importance)
{
  gboolean regress = importance->encoder->task == TS_TASK_REGRESS;
  GPtrArray *table = ts_text_rows_new ();

  ts_text_rows_add (table, _ ("Column"), _ ("Rise in loss when shuffled"), "±",
                    regress ? _ ("R² lost") : _ ("Accuracy lost"), NULL);
  for (int rank = 0; rank < importance->encoder->n_inputs; rank++)
    {
      const TsReliance *reliance = &importance->inputs[rank];

      ts_text_rows_take (table, g_strdup (importance->encoder->inputs[reliance->input].name),
                         ts_importance_format (importance, reliance->rise),
                         ts_importance_format (importance, reliance->deviation),
                         (regress ? ts_display_ratio : ts_display_percent) (reliance->score), NULL);
    }
  return table;
}
