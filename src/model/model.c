#include "model/model.h"

#include "engine/forward.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
init_network (TsNetwork *network, const TsEncoder *encoder, const TsSettings *settings,
              GError **error)
{
  int n_hidden = settings->hidden.n;
  int sizes[TS_MAX_LAYERS + 1] = { encoder->n_features };
  TsActivation activations[TS_MAX_LAYERS];

  for (int layer = 0; layer < n_hidden; layer++)
    {
      sizes[layer + 1] = (int) settings->hidden.values[layer];
      activations[layer] = (TsActivation) ts_layer_list_get (&settings->activation, layer);
    }
  sizes[n_hidden + 1] = encoder->n_outputs;
  activations[n_hidden] = settings->output_activation;
  return ts_network_init (network, n_hidden + 1, sizes, activations, error);
}

static GBytes *
draw_weights (const TsNetwork *network, const TsSettings *settings)
{
  float *weights = g_new (float, network->n_parameters);
  TsStart start = {
    .init = settings->init,
    .epsilons = settings->epsilon.values,
    .n_epsilons = settings->epsilon.n,
    .biases = settings->biases,
    .seed = (guint64) settings->draw << 32 | (guint64) settings->seed,
  };

  ts_start_draw (&start, network, weights);
  return g_bytes_new_take (weights, network->n_parameters * sizeof (float));
}

TsModel *
ts_model_new (TsEncoder *encoder, const TsSettings *settings, GBytes *weights, GError **error)
{
  TsModel shape = { .encoder = encoder, .settings = *settings };
  g_autoptr (GBytes) bytes = NULL;

  if (!init_network (&shape.network, encoder, settings, error))
    return NULL;

  bytes = weights != NULL ? g_bytes_ref (weights) : draw_weights (&shape.network, settings);
  if (g_bytes_get_size (bytes) != shape.network.n_parameters * sizeof (float))
    {
      g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_COMBINATION,
                           _ ("The weights do not fit the network’s shape."));
      return NULL;
    }
  return ts_model_derive (&shape, NULL, bytes);
}

static TsModel *
copy_model (const TsModel *model, GBytes *weights, TsCalibration *calibration,
            const TsDecision *decision)
{
  TsModel *copy = g_atomic_rc_box_new (TsModel);

  *copy = *model;
  copy->encoder = ts_encoder_ref (model->encoder);
  copy->weight_bytes = g_bytes_ref (weights);
  copy->weights = g_bytes_get_data (weights, NULL);
  copy->calibration = calibration != NULL ? ts_calibration_ref (calibration) : NULL;
  copy->decision = *decision;
  copy->threshold = decision->has_threshold ? decision->threshold : 0.5;
  if (!decision->has_threshold && decision->miss_cost > 0)
    copy->threshold = ts_calibration_find_threshold (calibration, decision->miss_cost,
                                                     decision->false_alarm_cost);
  return copy;
}

TsModel *
ts_model_derive (const TsModel *model, const TsSettings *settings, GBytes *weights)
{
  TsModel *derived = copy_model (model, weights != NULL ? weights : model->weight_bytes,
                                 weights != NULL ? NULL : model->calibration, &model->decision);

  if (settings != NULL)
    derived->settings = *settings;
  return derived;
}

TsModel *
ts_model_decide (const TsModel *model, const TsDecision *decision)
{
  return copy_model (model, model->weight_bytes, model->calibration,
                     decision != NULL ? decision : &(TsDecision){ 0 });
}

TsModel *
ts_model_calibrate (const TsModel *model, TsCalibration *calibration)
{
  return copy_model (model, model->weight_bytes, calibration, &model->decision);
}

TsModel *
ts_model_new_with_weight (const TsModel *model, gsize index, float value)
{
  gsize size = g_bytes_get_size (model->weight_bytes);
  float *weights = g_memdup2 (model->weights, size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (weights, size);

  weights[index] = value;
  return ts_model_derive (model, NULL, bytes);
}

static void
clear_model (TsModel *model)
{
  ts_encoder_unref (model->encoder);
  g_bytes_unref (model->weight_bytes);
  g_clear_pointer (&model->calibration, ts_calibration_unref);
}

TS_DEFINE_COUNTED (TsModel, ts_model, clear_model)

gboolean
ts_model_has_start_weights (const TsModel *model)
{
  g_autoptr (GBytes) drawn = draw_weights (&model->network, &model->settings);

  return g_bytes_equal (drawn, model->weight_bytes);
}

int
ts_model_count_answers (const TsModel *model)
{
  const TsEncoder *encoder = model->encoder;

  return encoder->task == TS_TASK_CLASSIFY ? encoder->n_classes : encoder->n_targets;
}

void
ts_model_decode (const TsModel *model, const float *outputs, gsize n_rows, double *answers)
{
  const TsEncoder *encoder = model->encoder;
  gboolean lone_output = ts_model_count_answers (model) > encoder->n_outputs;

  for (gsize row = 0; row < n_rows; row++)
    for (int output = 0; output < encoder->n_outputs; output++)
      {
        double value = *outputs++;

        if (lone_output)
          *answers++ = 1 - value;
        if (encoder->task == TS_TASK_REGRESS)
          value = ts_target_decode (&encoder->targets[output], value);
        *answers++ = value;
      }
}

void
ts_model_predict (const TsModel *model, const float *x, gsize n_rows, double *answers)
{
  g_autofree float *outputs = g_new (float, (gsize) model->encoder->n_outputs *n_rows);

  ts_forward (&model->network, model->weights, x, n_rows, outputs);
  ts_model_decode (model, outputs, n_rows, answers);
}

int
ts_model_pick_class (const TsModel *model, const double *answers)
{
  int best = 0;

  /* A lone output of exactly ½ means the second class, as in the textbooks. */
  if (model->encoder->n_classes > model->encoder->n_outputs
      || ts_decision_moves_threshold (&model->decision))
    return answers[1] >= model->threshold;

  for (int i = 1; i < model->encoder->n_classes; i++)
    if (answers[i] > answers[best])
      best = i;
  return best;
}

gboolean
ts_model_check_interval (const TsModel *model, double share, GError **error)
{
  const TsCalibration *calibration = model->calibration;

  if (!ts_decision_check (&(TsDecision){ .share = share }, model->encoder->task, 0, error))
    return FALSE;

  if (calibration == NULL && model->settings.validation + model->settings.test == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("Intervals are measured on held-out rows, and this model had none. "
                            "Train it again with a test share, such as 0.2."));
  else if (calibration == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("This model’s errors have not been measured on held-out rows, so it "
                            "has no intervals. Train it again, or open it in the window beside "
                            "its data and save it."));
  else if (share > ts_calibration_get_most_share (calibration))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("Such an interval needs %'.0f held-out rows, and this model had %'zu. Ask for "
                    "a smaller share, or hold out more rows."),
                 ceil (share / (1 - share) - 1e-6), calibration->n_rows);
  else
    return TRUE;
  return FALSE;
}

TsInterval
ts_model_bound (const TsModel *model, const float *x, int target, double answer, double share)
{
  const TsTarget *scale = &model->encoder->targets[target];
  double output = ts_target_encode (scale, answer);
  double margin =
      ts_calibration_get_margin (model->calibration, target, share, x,
                                 (float) CLAMP (output, -TS_MAX_FEATURE, TS_MAX_FEATURE));
  double low = ts_target_decode (scale, output - margin);

  if (model->calibration->spreads[target].never_negative && low < 0)
    low = 0;
  return (TsInterval){ MIN (low, answer), MAX (ts_target_decode (scale, output + margin), answer) };
}

TsPreparation
ts_settings_get_preparation (const TsSettings *settings)
{
  return (TsPreparation){
    .validation = settings->validation,
    .test = settings->test,
    .training_rows = (gsize) settings->training_rows,
    .seed = (guint32) settings->seed,
    .scale = settings->scale,
    .clip = settings->clip > 0 ? MAX (settings->clip, TS_LEAST_CLIP) : 0,
    .degree = settings->degree,
    .sines = settings->sines,
    .bins = settings->bins,
    .gap_inputs = settings->gap_inputs,
    .tame_outliers = settings->tame_outliers,
    .log_inputs = settings->input_transform == TS_TRANSFORM_LOG,
    .log_targets = settings->target_transform == TS_TRANSFORM_LOG,
    .average_rare_levels = settings->rare_categories == TS_RARE_CATEGORIES_AVERAGE,
    .output_per_class = settings->output_activation == TS_ACTIVATION_SOFTMAX,
    .balance_classes = settings->class_weights == TS_CLASS_WEIGHTS_BALANCED,
  };
}

TsRows
ts_dataset_get_rows (const TsDataset *dataset, TsPart part)
{
  TsSpan span = dataset->parts[part];

  return (TsRows){
    .n = span.n,
    .x = dataset->x + span.first * (gsize) dataset->encoder->n_features,
    .y = dataset->y + span.first * (gsize) dataset->encoder->n_outputs,
    .weights = dataset->weights != NULL ? dataset->weights + span.first : NULL,
  };
}
