#include "model/file/model-file-error.h"

#include <glib/gi18n.h>

G_DEFINE_QUARK (TsModelFileErrorQuark, ts_model_file_error)

gboolean
ts_model_file_unpack (json_t *json, GError **error, const char *format, ...)
{
  json_error_t problem;
  va_list arguments;
  int status;

  va_start (arguments, format);
  status = json_vunpack_ex (json, &problem, 0, format, arguments);
  va_end (arguments);

  if (status != 0)
    g_set_error (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_DAMAGED, "%s.", problem.text);
  return status == 0;
}

gboolean
ts_model_file_reject (const char *key, GError **error)
{
  g_set_error (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_DAMAGED,
               _ ("“%s” has an impossible value."), key);
  return FALSE;
}

void
ts_model_file_blame (GError **error)
{
  g_autoptr (GError) cause = error != NULL ? g_steal_pointer (error) : NULL;

  if (cause != NULL)
    g_set_error (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_DAMAGED,
                 /* Translators: %s is a sentence that says what is wrong */
                 _ ("The model file is damaged. %s"), cause->message);
}
