#include "base/error.h"

typedef struct
{
  gsize line;
} TsDataErrorPrivate;

static void
ts_data_error_private_init (TsDataErrorPrivate *priv)
{
  priv->line = 0;
}

static void
ts_data_error_private_copy (const TsDataErrorPrivate *source, TsDataErrorPrivate *destination)
{
  *destination = *source;
}

static void
ts_data_error_private_clear (TsDataErrorPrivate *priv)
{
}

G_DEFINE_EXTENDED_ERROR (TsDataError, ts_data_error)

void
ts_data_error_set (GError **error, TsDataError code, gsize line, const char *format, ...)
{
  va_list arguments;
  GError *made;

  va_start (arguments, format);
  made = g_error_new_valist (TS_DATA_ERROR, code, format, arguments);
  va_end (arguments);
  ts_data_error_get_private (made)->line = line;
  g_propagate_error (error, made);
}

gsize
ts_data_error_get_line (const GError *error)
{
  return error->domain == TS_DATA_ERROR ? ts_data_error_get_private (error)->line : 0;
}
