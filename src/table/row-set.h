/* Some rows of a table, in order. */

#pragma once

#include <glib.h>

/* Borrows its array. With none, it is @n consecutive rows from @first on. */
typedef struct
{
  const guint32 *rows;
  gsize n;
  gsize first;
} TsRowSet;

static inline gsize
ts_row_set_get (TsRowSet set, gsize index)
{
  return set.rows != NULL ? set.rows[index] : set.first + index;
}

/* At most @n rows spread over @set, the same on every run. Free @storage afterwards. */
TsRowSet ts_row_set_sample (TsRowSet set, gsize n, guint32 **storage);
