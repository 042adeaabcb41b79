/* The idx format of MNIST and its kin: a type, the sizes, and then big-endian numbers. */

#pragma once

#include "table/formats/arrays/array.h"

gboolean ts_idx_recognise (const GString *start);
TsArray *ts_idx_parse (GBytes *bytes, GError **error);

/* The names that the labels of the pictures in the file @name may have, likeliest first. */
GStrv ts_idx_name_labels (const char *name);
