/* Weights as JSON: one matrix per layer, a row per unit, the bias first. */

#pragma once

#include "base/json.h"
#include "model/model.h"

/* Like ts_model_new(), with the "thetas" of the JSON object in @path as weights, or the arrays
 * Theta1, Theta2… of a .mat or another file of arrays. Unless the hidden sizes were given, the
 * matrices decide them. */
TsModel *ts_model_new_from_thetas (TsEncoder *encoder, const TsSettings *settings, const char *path,
                                   GError **error);

/* @shape with other weights; the error says how the matrices differ from its own. */
TsModel *ts_thetas_read (const TsModel *shape, const json_t *thetas, GError **error);

/* A unit to a line, exact to the bit. */
void ts_thetas_append (GString *out, const TsModel *model);

json_t *ts_thetas_layer_to_json (const TsNetwork *network, const float *weights, int layer);
