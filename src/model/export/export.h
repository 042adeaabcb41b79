/* A model for other programs, from raw columns, with all preprocessing inside. */

#pragma once

#include "model/model.h"

typedef enum
{
  TS_EXPORT_ONNX,
  TS_EXPORT_C,
} TsExportFormat;

/* Exports take numbers in single precision. A translated sentence if that is too coarse for some of
 * @model's inputs, as it is for timestamps; else NULL. */
char *ts_export_check_precision (const TsModel *model);

/* Atomic, and safe on any thread. */
gboolean ts_export_model (const TsModel *model, TsExportFormat format, const char *path,
                          GError **error);
