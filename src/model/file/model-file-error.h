/* Why a model file cannot be opened. */

#pragma once

#include "base/json.h"

#define TS_MODEL_FILE_ERROR (ts_model_file_error_quark ())
GQuark ts_model_file_error_quark (void);

typedef enum
{
  TS_MODEL_FILE_ERROR_NOT_A_MODEL,
  TS_MODEL_FILE_ERROR_NEWER,
  TS_MODEL_FILE_ERROR_DAMAGED,
} TsModelFileError;

/* json_unpack(), with a GError. */
gboolean ts_model_file_unpack (json_t *json, GError **error, const char *format, ...);

/* Says that @key holds an impossible value, and returns FALSE. */
gboolean ts_model_file_reject (const char *key, GError **error);

/* Rewords any error met while reading as damage to the file. */
void ts_model_file_blame (GError **error);
