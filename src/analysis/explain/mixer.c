#include "analysis/explain/mixer.h"

#include "engine/forward.h"

/* In multiplications that take as long. */
#define ROW_OVERHEAD 2000.0
#define UNIT_OVERHEAD 40.0
#define VALUE_OVERHEAD 300.0 /* of each output and derived input */

TsMixer *
ts_mixer_new (const TsModel *model)
{
  const TsNetwork *network = &model->network;
  TsMixer *mixer = g_new (TsMixer, 1);

  mixer->model = model;
  mixer->width = network->sizes[1];
  mixer->columns = g_new (float, network->offsets[1]);
  for (int unit = 0; unit < mixer->width; unit++)
    for (int column = 0; column <= network->sizes[0]; column++)
      mixer->columns[(gsize) column * mixer->width + unit] =
          model->weights[ts_network_index (network, 0, unit, column)];
  return mixer;
}

void
ts_mixer_free (TsMixer *mixer)
{
  g_free (mixer->columns);
  g_free (mixer);
}

double
ts_mixer_estimate_cost (const TsModel *model)
{
  const TsNetwork *network = &model->network;
  const TsEncoder *encoder = model->encoder;
  double changed = (double) encoder->n_features / encoder->n_inputs + encoder->n_derived;

  return ROW_OVERHEAD + VALUE_OVERHEAD * (encoder->n_derived + encoder->n_outputs)
         + network->sizes[1] * (UNIT_OVERHEAD + changed)
         + (double) (network->n_parameters - network->offsets[1]);
}

static void
add_feature (const TsMixer *mixer, double *restrict sums, int feature, double amount)
{
  const float *restrict column = mixer->columns + (gsize) (feature + 1) * mixer->width;

  if (amount != 0)
    for (int unit = 0; unit < mixer->width; unit++)
      sums[unit] += amount * column[unit];
}

void
ts_mixer_sum (const TsMixer *mixer, const float *features, double *sums)
{
  for (int unit = 0; unit < mixer->width; unit++)
    sums[unit] = mixer->columns[unit];
  for (int feature = 0; feature < mixer->model->encoder->n_features; feature++)
    add_feature (mixer, sums, feature, features[feature]);
}

static void
add_derived (const TsMixer *mixer, const float *features, double *sums, double sign)
{
  const TsEncoder *encoder = mixer->model->encoder;

  for (int i = encoder->n_features - encoder->n_derived; i < encoder->n_features; i++)
    add_feature (mixer, sums, i, sign * features[i]);
}

void
ts_mixer_swap (const TsMixer *mixer, float *features, double *sums, int input, const float *donor)
{
  const TsEncoder *encoder = mixer->model->encoder;
  const TsInput *column = &encoder->inputs[input];

  for (int i = column->first_feature; i < column->first_feature + column->n_features; i++)
    {
      add_feature (mixer, sums, i, (double) donor[i] - features[i]);
      features[i] = donor[i];
    }
  if (encoder->n_derived == 0 || column->type != TS_COLUMN_NUMERIC)
    return;

  add_derived (mixer, features, sums, -1);
  ts_encoder_derive (encoder, features);
  add_derived (mixer, features, sums, 1);
}

void
ts_mixer_store (const TsMixer *mixer, const double *sums, float *batch, gsize index)
{
  float *place = batch + index * mixer->width;

  for (int unit = 0; unit < mixer->width; unit++)
    place[unit] = (float) sums[unit];
}

double
ts_mixer_predict (const TsMixer *mixer, const TsRows *batch, double *answers)
{
  const TsModel *model = mixer->model;
  g_autofree float *outputs = g_new (float, batch->n * model->encoder->n_outputs);
  double loss = ts_forward_loss_from_sums (&model->network, model->weights, model->settings.loss,
                                           batch, outputs);

  ts_model_decode (model, outputs, batch->n, answers);
  return loss;
}
