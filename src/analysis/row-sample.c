#include "analysis/row-sample.h"

#include <math.h>
#include <string.h>

/* Its multiples fall in with no period that a file may have. */
#define GOLDEN_RATIO 0.6180339887

guint32 *
ts_row_sample_choose (TsSpan span, gsize n)
{
  guint32 *rows = g_new0 (guint32, n);

  for (gsize i = 0; i < n; i++)
    {
      gsize first = i * span.n / n;
      gsize choices = (i + 1) * span.n / n - first;

      rows[i] = span.first + first + (gsize) (fmod (i * GOLDEN_RATIO, 1) * choices);
    }
  return rows;
}

static float *
gather (const float *values, gsize width, const guint32 *rows, gsize n)
{
  float *gathered = g_malloc0_n (n, width * sizeof *gathered);

  for (gsize i = 0; i < n; i++)
    memcpy (gathered + i * width, values + rows[i] * width, width * sizeof *gathered);
  return gathered;
}

float *
ts_row_sample_gather (const TsDataset *dataset, const guint32 *rows, gsize n)
{
  return gather (dataset->x, dataset->encoder->n_features, rows, n);
}

TsRowSample
ts_row_sample_take (const TsDataset *dataset, gsize most)
{
  gsize n = MIN (most, dataset->parts[TS_PART_TRAIN].n);
  g_autofree guint32 *rows = ts_row_sample_choose (dataset->parts[TS_PART_TRAIN], n);

  return (TsRowSample){ n, ts_row_sample_gather (dataset, rows, n),
                        gather (dataset->y, dataset->encoder->n_outputs, rows, n),
                        dataset->weights != NULL ? gather (dataset->weights, 1, rows, n) : NULL };
}

void
ts_row_sample_clear (TsRowSample *sample)
{
  g_free ((gpointer) sample->x);
  g_free ((gpointer) sample->y);
  g_free ((gpointer) sample->weights);
}
