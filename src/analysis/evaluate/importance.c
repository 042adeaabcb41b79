#include "analysis/evaluate/importance.h"

#include "base/display.h"
#include "engine/forward.h"
#include "model/score.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

/* The rows and shuffles are as many as this many multiplications allow, within bounds. */
#define BUDGET 2e10
#define ROW_OVERHEAD 2000
#define VALUE_OVERHEAD 300.0 /* of each output and derived input */
#define MIN_ROWS 250
#define MAX_ROWS 5000
#define MIN_SHUFFLES 2
#define MAX_SHUFFLES 20

/* A shuffle changes few features, so the first layer's sums are mended and not computed anew.
 * That keeps the time in line with the number of inputs and not its square. */
typedef struct
{
  const TsModel *model;
  const TsDataset *dataset;
  GRand *random;
  gsize n_rows;
  int n_shuffles;
  int width;       /* of the first layer */
  gsize *rows;     /* of the dataset */
  gsize *partners; /* whose value each of them takes */
  float *columns;  /* the first layer's weights, feature by feature */
  float *sums;
  float *shuffled_sums;
  float *outputs;
  double *answers;
  double *record, *partner_record;
  float *features;
} Trial;

static const float *
get_features (const Trial *trial, gsize row)
{
  return trial->dataset->x + row * trial->model->encoder->n_features;
}

static void
plan_effort (Trial *trial, gsize available)
{
  const TsNetwork *network = &trial->model->network;
  const TsEncoder *encoder = trial->model->encoder;
  double later_layers = network->n_parameters - network->offsets[1];
  double first_layer = trial->width * (20.0 + encoder->n_derived);
  double overhead = ROW_OVERHEAD + VALUE_OVERHEAD * (encoder->n_derived + encoder->n_outputs);
  double affordable = BUDGET / encoder->n_inputs / (overhead + first_layer + later_layers);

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

static void
add_feature (const Trial *trial, float *restrict sums, int feature, float amount)
{
  const float *restrict column = trial->columns + (gsize) feature * trial->width;

  if (amount != 0)
    for (int unit = 0; unit < trial->width; unit++)
      sums[unit] += amount * column[unit];
}

static void
compute_sums (Trial *trial)
{
  const TsNetwork *network = &trial->model->network;
  const float *weights = trial->model->weights;
  int n_features = network->sizes[0];

  trial->columns = g_new (float, (gsize) n_features * trial->width);
  trial->sums = g_new (float, trial->n_rows * trial->width);
  for (int unit = 0; unit < trial->width; unit++)
    {
      const float *theta = weights + ts_network_index (network, 0, unit, 0);

      for (gsize i = 0; i < trial->n_rows; i++)
        trial->sums[i * trial->width + unit] = theta[0];
      for (int feature = 0; feature < n_features; feature++)
        trial->columns[(gsize) feature * trial->width + unit] = theta[feature + 1];
    }

  for (gsize i = 0; i < trial->n_rows; i++)
    for (int feature = 0; feature < n_features; feature++)
      add_feature (trial, trial->sums + i * trial->width, feature,
                   get_features (trial, trial->rows[i])[feature]);
}

static Trial *
trial_new (const TsModel *model, const TsDataset *dataset, TsPart part)
{
  Trial *trial = g_new0 (Trial, 1);

  trial->model = model;
  trial->dataset = dataset;
  trial->random = g_rand_new_with_seed ((guint32) model->settings.seed);
  trial->width = model->network.sizes[1];
  plan_effort (trial, dataset->parts[part].n);
  choose_rows (trial, dataset->parts[part]);
  compute_sums (trial);

  trial->shuffled_sums = g_new (float, trial->n_rows * trial->width);
  trial->outputs = g_new (float, trial->n_rows * model->encoder->n_outputs);
  trial->answers = g_new (double, ts_model_count_answers (model));
  trial->record = g_new (double, model->encoder->n_inputs);
  trial->partner_record = g_new (double, model->encoder->n_inputs);
  trial->features = g_new (float, model->encoder->n_features);
  return trial;
}

static void
trial_free (Trial *trial)
{
  g_rand_free (trial->random);
  g_free (trial->rows);
  g_free (trial->partners);
  g_free (trial->columns);
  g_free (trial->sums);
  g_free (trial->shuffled_sums);
  g_free (trial->outputs);
  g_free (trial->answers);
  g_free (trial->record);
  g_free (trial->partner_record);
  g_free (trial->features);
  g_free (trial);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_free)

/* Moves the sums of the trial's row @i as if features @first to @end were those of @changed. */
static void
change_features (Trial *trial, gsize i, const float *changed, int first, int end)
{
  const float *own = get_features (trial, trial->rows[i]);

  for (int feature = first; feature < end; feature++)
    add_feature (trial, trial->shuffled_sums + i * trial->width, feature,
                 changed[feature] - own[feature]);
}

static void
take_partners_value (Trial *trial, gsize i, int input)
{
  const TsEncoder *encoder = trial->model->encoder;
  const TsInput *column = &encoder->inputs[input];

  change_features (trial, i, get_features (trial, trial->partners[i]), column->first_feature,
                   column->first_feature + column->n_features);
  if (encoder->n_derived == 0 || column->type != TS_COLUMN_NUMERIC)
    return;

  ts_dataset_read_record (trial->dataset, trial->rows[i], trial->record);
  ts_dataset_read_record (trial->dataset, trial->partners[i], trial->partner_record);
  trial->record[input] = trial->partner_record[input];
  ts_encoder_encode (encoder, trial->record, trial->features);
  change_features (trial, i, trial->features, encoder->n_features - encoder->n_derived,
                   encoder->n_features);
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

/* The accuracy or R² with @input shuffled, or with none if it is negative. */
static double
score_shuffled (Trial *trial, int input)
{
  const TsModel *model = trial->model;
  g_autoptr (TsScore) score = ts_score_start (model);

  shuffle_partners (trial);
  memcpy (trial->shuffled_sums, trial->sums, trial->n_rows * trial->width * sizeof (float));
  for (gsize i = 0; input >= 0 && i < trial->n_rows; i++)
    take_partners_value (trial, i, input);

  ts_forward_from_sums (&model->network, model->weights, trial->shuffled_sums, trial->n_rows,
                        trial->outputs);
  for (gsize i = 0; i < trial->n_rows; i++)
    {
      ts_model_decode (model, trial->outputs + i * model->encoder->n_outputs, 1, trial->answers);
      ts_score_add (score, model, trial->dataset, trial->rows[i], trial->answers);
    }
  ts_score_finish (score);
  return score->task == TS_TASK_REGRESS ? score->r2 : score->accuracy;
}

static TsReliance
measure_reliance (Trial *trial, int input, double intact)
{
  double sum = 0, squares = 0, mean;

  for (int i = 0; i < trial->n_shuffles; i++)
    {
      double loss = intact - score_shuffled (trial, input);

      sum += loss;
      squares += loss * loss;
    }
  mean = sum / trial->n_shuffles;
  return (TsReliance){ input, mean, sqrt (fmax (squares / trial->n_shuffles - mean * mean, 0)) };
}

static int
compare_losses (const void *a, const void *b)
{
  double first = ((const TsReliance *) a)->loss, second = ((const TsReliance *) b)->loss;

  return (first < second) - (first > second);
}

TsImportance *
ts_importance_new (const TsModel *model, const TsDataset *dataset, TsPart part, TsJob *job,
                   GError **error)
{
  g_autoptr (TsImportance) importance = g_new0 (TsImportance, 1);
  g_autoptr (Trial) trial = trial_new (model, dataset, part);
  double intact = score_shuffled (trial, -1);
  int n_inputs = model->encoder->n_inputs;

  importance->encoder = ts_encoder_ref (model->encoder);
  importance->inputs = g_new (TsReliance, n_inputs);
  importance->n_rows = trial->n_rows;
  importance->sampled = trial->n_rows < dataset->parts[part].n;
  for (int input = 0; input < n_inputs; input++)
    {
      if (!ts_job_report (job, (double) input / n_inputs, error))
        return NULL;
      importance->inputs[input] = measure_reliance (trial, input, intact);
    }

  qsort (importance->inputs, n_inputs, sizeof (TsReliance), compare_losses);
  return g_steal_pointer (&importance);
}

void
ts_importance_free (TsImportance *importance)
{
  ts_encoder_unref (importance->encoder);
  g_free (importance->inputs);
  g_free (importance);
}

const char *
ts_importance_name_measure (const TsImportance *importance)
{
  return importance->encoder->task == TS_TASK_REGRESS ? _ ("R² lost when shuffled")
                                                      : _ ("Accuracy lost when shuffled");
}

char *
ts_importance_format (const TsImportance *importance, double loss)
{
  return importance->encoder->task == TS_TASK_REGRESS ? ts_display_ratio (loss)
                                                      : ts_display_percent (loss);
}
