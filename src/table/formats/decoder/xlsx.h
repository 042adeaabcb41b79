/* Workbooks of Excel 2007 and later: XML files in a zip archive. */

#pragma once

#include "table/formats/decoder/emit.h"

gboolean ts_decode_xlsx (GBytes *file, const char *wanted, FILE *out, GError **error);
