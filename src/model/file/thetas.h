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

/* The base64 of little-endian floats. Reading gives NULL unless they are whole and finite. */
json_t *ts_floats_to_json (GBytes *floats);
GBytes *ts_floats_from_json (const json_t *json);

/* Whether the model is so large that each row is written in that way, and not as numbers. */
gboolean ts_thetas_are_packed (const TsModel *model);

/* A unit to a line, exact to the bit. */
void ts_thetas_append (GString *out, const TsModel *model);

json_t *ts_thetas_layer_to_json (const TsNetwork *network, const float *weights, int layer);
