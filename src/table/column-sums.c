#include "table/column-sums.h"

#include "base/bytes.h"

#include <math.h>

/* Adding 2⁵² and subtracting it again rounds to a whole number, and unlike rint() it vectorises. */
#define ROUNDER 0x1p52

void
ts_column_sums_init (TsColumnSums *sums, int width)
{
  double **arrays[] = { &sums->row,  &sums->gaps,    &sums->mins,      &sums->maxes,
                        &sums->sums, &sums->squares, &sums->fractions, &sums->middles };
  double *memory = g_new0 (double, G_N_ELEMENTS (arrays) * width);

  sums->width = width;
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    *arrays[i] = memory + i * width;
  for (int i = 0; i < width; i++)
    {
      sums->mins[i] = INFINITY;
      sums->maxes[i] = -INFINITY;
    }
}

void
ts_column_sums_clear (TsColumnSums *sums)
{
  g_clear_pointer (&sums->row, g_free);
}

static inline void
add_extremes (int n, const double *restrict row, double *restrict mins, double *restrict maxes,
              double *restrict fractions)
{
  for (int i = 0; i < n; i++)
    {
      double size = fabs (row[i]);
      double fraction = fabs (size - ((size + ROUNDER) - ROUNDER));

      mins[i] = row[i] < mins[i] ? row[i] : mins[i];
      maxes[i] = row[i] > maxes[i] ? row[i] : maxes[i];
      fractions[i] = fraction > fractions[i] ? fraction : fractions[i];
    }
}

static inline void
add_powers (int n, const double *restrict row, const double *restrict middles,
            double *restrict sums, double *restrict squares)
{
  for (int i = 0; i < n; i++)
    {
      double distance = row[i] - middles[i];

      sums[i] += distance;
      squares[i] += distance * distance;
    }
}

TS_WIDE_VECTORS gboolean
ts_column_sums_add_row (TsColumnSums *sums, const TsCursor *cursor)
{
  gboolean has_words = ts_cursor_get_numbers (cursor, sums->row);

  add_extremes (sums->width, sums->row, sums->mins, sums->maxes, sums->fractions);
  for (int i = 0; has_words && i < sums->width; i++)
    if (isnan (sums->row[i]))
      {
        sums->gaps[i]++;
        sums->row[i] = sums->middles[i];
      }
  add_powers (sums->width, sums->row, sums->middles, sums->sums, sums->squares);
  return has_words;
}
