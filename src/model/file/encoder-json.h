/* The "columns" of a model file. */

#pragma once

#include "base/json.h"
#include "dataset/encoder.h"

json_t *ts_encoder_to_json (const TsEncoder *encoder);
TsEncoder *ts_encoder_from_json (json_t *json, GError **error);
