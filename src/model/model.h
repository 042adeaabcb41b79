/* An encoder and a network with its weights: all that predicting needs. Immutable and
 * reference-counted. */

#pragma once

#include "dataset/dataset.h"
#include "settings/settings.h"

typedef struct
{
  TsEncoder *encoder;
  TsSettings settings; /* resolved */
  TsNetwork network;
  GBytes *weight_bytes;
  const float *weights;
} TsModel;

/* With NULL @weights, draws the start weights that @settings ask for. */
TsModel *ts_model_new (TsEncoder *encoder, const TsSettings *settings, GBytes *weights,
                       GError **error);

/* The same shape. Either argument may be NULL, to keep the model's own. */
TsModel *ts_model_derive (const TsModel *model, const TsSettings *settings, GBytes *weights);
TsModel *ts_model_new_with_weight (const TsModel *model, gsize index, float value);
TS_DECLARE_COUNTED (TsModel, ts_model)

/* Whether its weights are the ones that its settings draw. */
gboolean ts_model_has_start_weights (const TsModel *model);

/* One per class, or per target. */
int ts_model_count_answers (const TsModel *model);

/* Turns the network's outputs into answers: a class's probability (a lone output p gives 1 − p and
 * p), or a target's value in its own units. */
void ts_model_decode (const TsModel *model, const float *outputs, gsize n_rows, double *answers);

/* Runs the network on encoded rows and decodes. */
void ts_model_predict (const TsModel *model, const float *x, gsize n_rows, double *answers);

/* The class of one row's answers. */
int ts_model_pick_class (const TsModel *model, const double *answers);

TsPreparation ts_settings_get_preparation (const TsSettings *settings);
TsRows ts_dataset_get_rows (const TsDataset *dataset, TsPart part);
