/* MATLAB's .mat files of every version, through matio. A field of a structure is "name.field". */

#pragma once

#include "table/formats/decoder/emit.h"

gboolean ts_decode_matlab (GBytes *file, const char *unused, FILE *out, GError **error);
