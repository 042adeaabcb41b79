/* Errors that carry their remedy, and the line at fault, as data beside the message. */

#pragma once

#include "base/remedy.h"

/* For the quark function of a domain whose errors may carry them. @name is static. */
GQuark ts_error_register_domain (const char *name);

/* As g_set_error(), in such a domain. */
void ts_error_set (GError **error, GQuark domain, int code, TsRemedy remedy, const char *format,
                   ...) G_GNUC_PRINTF (5, 6);

/* Of any error. Its option is NULL if it has none. */
TsRemedy ts_error_get_remedy (const GError *error);

/* Why data could not be read. */
#define TS_DATA_ERROR (ts_data_error_quark ())
GQuark ts_data_error_quark (void);

typedef enum
{
  TS_DATA_ERROR_NOT_A_TABLE,
  TS_DATA_ERROR_ENCODING,
  TS_DATA_ERROR_SEPARATOR,
  TS_DATA_ERROR_DECIMAL,
  TS_DATA_ERROR_DATE,
  TS_DATA_ERROR_HEADER,
  TS_DATA_ERROR_TITLE,
  TS_DATA_ERROR_SYNTAX,
  TS_DATA_ERROR_COLUMNS,
  TS_DATA_ERROR_TARGET,
  TS_DATA_ERROR_TOO_LARGE,
  TS_DATA_ERROR_DAMAGED,
  TS_DATA_ERROR_CHOICE, /* of a table that the file does not have */
} TsDataError;

/* As ts_error_set(), for a fault on a line of the file. */
void ts_data_error_set (GError **error, TsDataError code, gsize line, TsRemedy remedy,
                        const char *format, ...) G_GNUC_PRINTF (5, 6);

/* 0 if the error is not about one line. */
gsize ts_data_error_get_line (const GError *error);
