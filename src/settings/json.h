/* Settings as a JSON object, keyed by their option names. */

#pragma once

#include "base/json.h"
#include "settings/settings.h"

json_t *ts_settings_to_json (const TsSettings *settings);

/* The names of the settings that the user chose. */
json_t *ts_settings_given_to_json (const TsSettings *settings);

/* Reads both of the above. A setting that @values lacks keeps its initial value. */
gboolean ts_settings_from_json (TsSettings *settings, const json_t *values, const json_t *given,
                                GError **error);
