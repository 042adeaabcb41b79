/* The text that Octave's `save` writes unless told otherwise, often under the name .mat. */

#pragma once

#include "table/formats/arrays/array.h"

gboolean ts_octave_recognise (const GString *start);

/* Adds the real matrices to @arrays, and passes over variables of other types. */
gboolean ts_octave_parse (GBytes *bytes, GPtrArray *arrays, GError **error);
