/* Writes the decoder's output. An array is its name, a NUL, the size of what follows as a gsize,
 * and then an .npy file, so that one reader serves every format of arrays. */

#pragma once

#include "base/json.h"

#include <stdio.h>

#define TS_NATIVE_ORDER (G_BYTE_ORDER == G_BIG_ENDIAN ? ">" : "<")

/* Takes over @summary. */
void ts_emit_summary (FILE *out, json_t *summary);

void ts_emit_name (FILE *out, const char *name, gsize size);

/* @type is as NumPy writes it, with its quotes. NULL stands for values that cannot be read. */
void ts_emit_array (FILE *out, const char *name, const char *type, int n_dimensions,
                    const gsize *shape, gboolean by_column, gconstpointer data, gsize size);

/* An array of @strings, none of which is NULL. */
gboolean ts_emit_strings (FILE *out, const char *name, int n_dimensions, const gsize *shape,
                          gboolean by_column, GPtrArray *strings, GError **error);
