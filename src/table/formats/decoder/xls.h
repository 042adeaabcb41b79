/* Workbooks of Excel 5 to 2003: records in a compound file. FreeXL would leave every formula and
 * every TRUE or FALSE empty, so they are read here. */

#pragma once

#include "table/formats/decoder/emit.h"

gboolean ts_decode_xls (GBytes *file, const char *wanted, FILE *out, GError **error);
