#include "model/export/export.h"

#include "base/output.h"
#include "model/export/formats.h"

gboolean
ts_export_model (const TsModel *model, TsExportFormat format, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes =
      format == TS_EXPORT_ONNX ? ts_export_onnx (model) : ts_export_c (model, path);

  return ts_output_save (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}
