/* The datasets of an HDF5 file. One in a group is "group/name". */

#pragma once

#include "table/formats/decoder/emit.h"

gboolean ts_decode_hdf5 (GBytes *file, const char *unused, FILE *out, GError **error);
