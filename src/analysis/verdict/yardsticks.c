#include "analysis/verdict/yardsticks.h"

#include "analysis/evaluate/evaluation.h"
#include "engine/linear.h"

/* Fitting keeps some thirty doubles for each. */
#define MOST_PARAMETERS 2000000

static TsModel *
create_shape (TsEncoder *encoder)
{
  gboolean regress = encoder->task == TS_TASK_REGRESS;
  TsSettings settings;

  ts_settings_init (&settings);
  settings.hidden.n = 0;
  settings.init = TS_INIT_ZEROS;
  settings.loss = regress ? TS_LOSS_SQUARED : TS_LOSS_CROSS_ENTROPY;
  settings.output_activation = regress ? TS_ACTIVATION_LINEAR
                               : encoder->task == TS_TASK_CLASSIFY && encoder->n_outputs > 1
                                   ? TS_ACTIVATION_SOFTMAX
                                   : TS_ACTIVATION_SIGMOID;
  return ts_model_new (encoder, &settings, NULL, NULL);
}

/* Ridge or logistic regression. NULL if @job is cancelled, or if it would be too large. */
static TsModel *
fit_linear_model (const TsDataset *dataset, TsJob *job)
{
  g_autoptr (TsModel) shape = create_shape (dataset->encoder);
  TsRows rows = ts_dataset_get_rows (dataset, TS_PART_TRAIN);
  g_autoptr (GBytes) bytes = NULL;
  float *weights;

  if (shape == NULL || shape->network.n_parameters > MOST_PARAMETERS
      || (weights = ts_linear_fit (&shape->network, &rows, job)) == NULL)
    return NULL;

  bytes = g_bytes_new_take (weights, shape->network.n_parameters * sizeof (float));
  return ts_model_derive (shape, NULL, bytes);
}

TsYardsticks *
ts_yardsticks_new (const TsDataset *dataset, TsJob *job)
{
  g_autoptr (TsYardsticks) yardsticks = g_atomic_rc_box_new0 (TsYardsticks);
  g_autoptr (TsModel) linear = fit_linear_model (dataset, job);

  /* A baseline asks a model only what its answers mean. */
  yardsticks->part = ts_evaluation_choose_part (dataset);
  yardsticks->baseline =
      ts_score_new_baseline (&(TsModel){ .encoder = dataset->encoder }, dataset, yardsticks->part);
  if (linear != NULL)
    yardsticks->linear = ts_score_new (linear, dataset, yardsticks->part, job);
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&yardsticks);
}

static void
clear_yardsticks (TsYardsticks *yardsticks)
{
  g_clear_pointer (&yardsticks->baseline, ts_score_free);
  g_clear_pointer (&yardsticks->linear, ts_score_free);
}

TS_DEFINE_COUNTED (TsYardsticks, ts_yardsticks, clear_yardsticks)
