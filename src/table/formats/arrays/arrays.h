/* Files of arrays: NumPy's, MATLAB's, Octave's, HDF5 and idx. */

#pragma once

#include "table/formats/arrays/array.h"
#include "table/formats/format.h"

extern const TsFormat ts_format_arrays;

/* The format's `open` for a file that is already read, such as a zip archive of .npy files. */
gboolean ts_arrays_open (TsReader *reader, GBytes *file, const TsDataOptions *options,
                         GError **error);

/* Whether ts_arrays_parse() knows a file that begins so. It takes any zip archive for an .npz. */
gboolean ts_arrays_recognise (GBytes *file);

/* Of TsArray. */
GPtrArray *ts_arrays_parse (GBytes *file, TsJob *job, GError **error);
