/* Microsoft's compound file, the small file system that an .xls workbook lies in. */

#pragma once

#include <glib.h>

/* The first stream that has one of @names, which are in lower case. */
GByteArray *ts_compound_file_read (GBytes *file, const char *const *names, GError **error);

/* A little-endian number of up to eight bytes. */
static inline guint64
ts_read_little (const guint8 *bytes, gsize size)
{
  guint64 value = 0;

  while (size-- > 0)
    value = value << 8 | bytes[size];
  return value;
}
