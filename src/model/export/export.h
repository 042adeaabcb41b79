/* A model for other programs, from raw columns, with all preprocessing inside. */

#pragma once

#include "model/model.h"

typedef enum
{
  TS_EXPORT_ONNX,
  TS_EXPORT_C,
} TsExportFormat;

/* Atomic, and safe on any thread. */
gboolean ts_export_model (const TsModel *model, TsExportFormat format, const char *path,
                          GError **error);
