/* An encoder and a network with its weights: all that predicting needs. Immutable and
 * reference-counted. */

#pragma once

#include "dataset/dataset.h"
#include "engine/uncertainty.h"
#include "model/calibration.h"
#include "settings/decision.h"
#include "settings/settings.h"

typedef struct
{
  TsEncoder *encoder;
  TsSettings settings; /* resolved */
  TsNetwork network;
  GBytes *weight_bytes;
  const float *weights;
  TsCalibration *calibration; /* of these very weights, or NULL */
  TsDecision decision;
  double threshold; /* that those two lead to: the second of two classes is picked from here up */
} TsModel;

/* With NULL @weights, draws the start weights that @settings ask for. */
TsModel *ts_model_new (TsEncoder *encoder, const TsSettings *settings, GBytes *weights,
                       GError **error);

/* The same shape. Either argument may be NULL, to keep the model's own. Other weights have no
 * calibration. */
TsModel *ts_model_derive (const TsModel *model, const TsSettings *settings, GBytes *weights);
TsModel *ts_model_new_with_weight (const TsModel *model, gsize index, float value);

/* The same with another decision, or another calibration. Either may be NULL, for none. */
TsModel *ts_model_decide (const TsModel *model, const TsDecision *decision);
TsModel *ts_model_calibrate (const TsModel *model, TsCalibration *calibration);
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

/* Fails, saying what to do, unless it can give intervals that hold this @share of new rows. */
gboolean ts_model_check_interval (const TsModel *model, double share, GError **error);

/* Such an interval, around the @answer for @target that the encoded row @x got. */
TsInterval ts_model_bound (const TsModel *model, const float *x, int target, double answer,
                           double share);

TsPreparation ts_settings_get_preparation (const TsSettings *settings);
TsRows ts_dataset_get_rows (const TsDataset *dataset, TsPart part);
