/* Why data could not be read. The code names the option that may cure it. */

#pragma once

#include <glib.h>

#define TS_DATA_ERROR (ts_data_error_quark ())
GQuark ts_data_error_quark (void);

typedef enum
{
  TS_DATA_ERROR_NOT_A_TABLE,
  TS_DATA_ERROR_ENCODING,
  TS_DATA_ERROR_SEPARATOR,
  TS_DATA_ERROR_DECIMAL,
  TS_DATA_ERROR_HEADER,
  TS_DATA_ERROR_TITLE,
  TS_DATA_ERROR_SYNTAX,
  TS_DATA_ERROR_COLUMNS,
  TS_DATA_ERROR_TARGET,
  TS_DATA_ERROR_TOO_LARGE,
} TsDataError;

/* As g_set_error(), for a fault on a line of the file. */
void ts_data_error_set (GError **error, TsDataError code, gsize line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* 0 if the error is not about one line. */
gsize ts_data_error_get_line (const GError *error);
