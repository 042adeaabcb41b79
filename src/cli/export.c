#include "model/export/export.h"
#include "base/output.h"
#include "cli/command.h"
#include "model/file/model-file.h"

#include <glib/gi18n.h>

/* Without --format, the file's ending decides. */
static gboolean
choose_format (const char *name, const char *path, TsExportFormat *format, GError **error)
{
  if (name != NULL ? g_str_equal (name, "onnx") : g_str_has_suffix (path, ".onnx"))
    *format = TS_EXPORT_ONNX;
  else if (name != NULL ? g_str_equal (name, "c") : g_str_has_suffix (path, ".h"))
    *format = TS_EXPORT_C;
  else
    return ts_command_refuse (error, _ ("--format must be onnx or c."));
  return TRUE;
}

static gboolean
export_file (const char *model_path, const TsOptions *options, TsExportFormat format,
             const char *path, GError **error)
{
  g_autoptr (TsStoredRun) stored = NULL;

  if (!ts_output_check_distinct (path, model_path, error))
    return FALSE;

  stored = ts_stored_run_read (model_path, options->run, error);
  if (stored == NULL || !ts_stored_run_overlay (stored, &options->decision, error)
      || !ts_origin_check_distinct (stored->origin, path, error)
      || !ts_export_model (stored->model, format, path, error))
    return FALSE;

  return TRUE;
}

TsExit
ts_command_export (int argc, char **argv)
{
  g_autofree char *format_name = NULL;
  g_autofree char *path = NULL;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_STRING, &format_name, N_ ("An ONNX model, or a C header"),
      "onnx|c" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The file to write"), "FILE" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (TsOptions) options = { 0 };
  g_autoptr (GError) error = NULL;
  TsExportFormat format = TS_EXPORT_ONNX;

  if (!ts_command_parse (&(TsUsage){ "MODEL", entries, TS_OPTIONS_THRESHOLD }, argc, argv, &options,
                         &error)
      || !ts_command_require_file (path, &error)
      || !choose_format (format_name, path, &format, &error)
      || !export_file (argv[1], &options, format, path, &error))
    return ts_command_fail (error);
  return TS_EXIT_DONE;
}
