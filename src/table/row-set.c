#include "table/row-set.h"

TsRowSet
ts_row_set_sample (TsRowSet set, gsize n, guint32 **storage)
{
  *storage = NULL;
  if (set.n <= n)
    return set;
  *storage = g_new (guint32, n);
  for (gsize i = 0; i < n; i++)
    {
      /* The steps are uneven, so that a repeating pattern in the rows cannot bias the sample. */
      gsize first = i * set.n / n;
      gsize jitter = (i * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 48;

      (*storage)[i] = ts_row_set_get (set, first + (((i + 1) * set.n / n - first) * jitter >> 16));
    }
  return (TsRowSet){ *storage, n };
}
