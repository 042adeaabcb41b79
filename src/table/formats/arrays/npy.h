/* NumPy's .npy format: a Python dictionary that describes an array, and then its items. */

#pragma once

#include "table/formats/arrays/array.h"

#define TS_NPY_MAGIC "\x93NUMPY"

/* An array of Python objects comes back without fields. It is never unpickled. */
TsArray *ts_npy_parse (const char *name, GBytes *bytes, GError **error);
