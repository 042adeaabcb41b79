/* Brings the JSON of a model file from an earlier release up to today's format. */

#pragma once

#include "base/json.h"

#define TS_MODEL_FILE_VERSION 2

/* Changes @root in place. It need not be a whole or a valid file. */
void ts_model_file_migrate (json_t *root, int version);
