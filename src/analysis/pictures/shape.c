#include "analysis/pictures/shape.h"

#include "dataset/binding.h"
#include "table/cursor.h"

#include <math.h>

#define MIN_SIDE 5
#define MAX_ASPECT 1.5
#define MIN_ROWS 8
#define MAX_SAMPLE_ROWS 500
#define SAMPLE_VALUES 250000
#define MIN_LIKENESS 0.15
#define MIN_LEAD 0.1

/* Some rows of a run of columns, less each column's mean. */
typedef struct
{
  float *values;
  gsize n_rows;
  int n_columns;
  double squares;
} Sample;

gsize
ts_pictures_count_sample (gsize n_rows, int n_values)
{
  gsize enough = CLAMP (SAMPLE_VALUES / n_values, MIN_ROWS, MAX_SAMPLE_ROWS);

  return MIN (n_rows, enough);
}

/* FALSE unless a good share of the columns cover much of one range, as pixels do. */
static gboolean
read_sample (Sample *sample, const TsTable *table, int first)
{
  int n = sample->n_columns, n_wide = 0;
  g_autofree double *sums = g_new0 (double, n);
  g_autofree double *lows = g_new (double, n);
  g_autofree double *highs = g_new (double, n);
  double low = INFINITY, high = -INFINITY;
  TsCursor cursor = { table };

  for (gsize row = 0; row < sample->n_rows; row++)
    {
      ts_cursor_seek (&cursor, row * ts_table_count_rows (table) / sample->n_rows);
      for (int i = 0; i < n; i++)
        {
          double value = ts_cursor_get_number (&cursor, first + i);

          value = isfinite (value) ? value : 0;
          sample->values[row * n + i] = (float) value;
          sums[i] += value;
          lows[i] = row > 0 ? MIN (lows[i], value) : value;
          highs[i] = row > 0 ? MAX (highs[i], value) : value;
          low = MIN (low, value);
          high = MAX (high, value);
        }
    }
  for (gsize row = 0; row < sample->n_rows; row++)
    for (int i = 0; i < n; i++)
      {
        float *value = &sample->values[row * n + i];

        *value -= (float) (sums[i] / (double) sample->n_rows);
        sample->squares += (double) *value * *value;
        n_wide += row == 0 && highs[i] - lows[i] > 0.4 * (high - low);
      }
  return 4 * n_wide > n && sample->squares > 0;
}

/* The correlation of columns that are @lag apart. */
static double
correlate (const Sample *sample, int lag)
{
  int n = sample->n_columns;
  double sum = 0;

  for (gsize row = 0; row < sample->n_rows; row++)
    for (int i = lag; i < n; i++)
      sum += (double) sample->values[row * n + i] * sample->values[row * n + i - lag];
  return sum / sample->squares * n / (n - lag);
}

/* How like a pixel is to the one below it, or 0 if @shape does not fit. In a series or a spectrum,
 * likeness only fades with distance. In a picture it comes back after exactly one line. */
static double
rate_shape (const Sample *sample, const TsPictureShape *shape)
{
  int step = shape->by_channel ? 1 : shape->channels;
  int line = step * shape->width;
  double least = MAX (correlate (sample, step * (shape->width / 2)) + MIN_LEAD, MIN_LIKENESS);
  double below = correlate (sample, line);

  if (below > least && correlate (sample, step) > least && below > correlate (sample, line - step)
      && below > correlate (sample, line + step))
    return below;
  return 0;
}

static gboolean
recognise (const TsTable *table, int first, int n, TsPictureShape *shape)
{
  static const TsPictureShape kinds[] = {
    { .channels = 1 },
    { .channels = 3 },
    { .channels = 3, .by_channel = TRUE },
  };
  g_autofree float *values = NULL;
  Sample sample = { .n_columns = n };
  double best = 0;

  if (n < MIN_SIDE * MIN_SIDE || ts_table_count_rows (table) < MIN_ROWS)
    return FALSE;
  sample.n_rows = ts_pictures_count_sample (ts_table_count_rows (table), n);
  values = g_new (float, sample.n_rows *n);
  sample.values = values;
  if (!read_sample (&sample, table, first))
    return FALSE;

  for (gsize kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    for (int width = MIN_SIDE; width * MIN_SIDE <= n; width++)
      {
        int channels = kinds[kind].channels, height = n / channels / width;
        TsPictureShape guess = { first, n, width, height, channels, FALSE, kinds[kind].by_channel };
        double rating;

        if (width * height * channels != n || height < MIN_SIDE
            || MAX (width, height) > MAX_ASPECT * MIN (width, height))
          continue;
        rating = rate_shape (&sample, &guess);
        if (rating > best)
          {
            best = rating;
            *shape = guess;
          }
      }
  return best > 0;
}

static gboolean
may_be_pixel (const TsDataset *dataset, int column)
{
  const TsTable *table = dataset->table;

  for (int i = 0; i < dataset->encoder->n_targets; i++)
    if (dataset->binding->targets[i] == column)
      return FALSE;
  return (ts_table_is_missing (table, 0, column) || !isnan (ts_table_get_number (table, 0, column)))
         && !ts_table_is_identifier (table, column);
}

/* The longest run of columns that may be pixels, whether or not they are inputs. */
static int
find_run (const TsDataset *dataset, int *first)
{
  int longest = 0, length = 0;

  for (int column = 0; column < ts_table_count_columns (dataset->table); column++)
    {
      length = may_be_pixel (dataset, column) ? length + 1 : 0;
      if (length > longest)
        {
          longest = length;
          *first = column + 1 - length;
        }
    }
  return longest;
}

/* Ignored columns at the ends of the run may be pixels, or something else. */
static gboolean
recognise_run (const TsDataset *dataset, TsPictureShape *shape)
{
  int first = 0, n = find_run (dataset, &first);
  int first_input = first + n, last_input = first - 1;

  for (int i = 0; i < dataset->encoder->n_inputs; i++)
    {
      int column = dataset->binding->inputs[i];

      if (column >= first && column < first + n)
        {
          first_input = MIN (first_input, column);
          last_input = MAX (last_input, column);
        }
    }
  return recognise (dataset->table, first, n, shape)
         || (last_input + 1 - first_input < n
             && recognise (dataset->table, first_input, last_input + 1 - first_input, shape));
}

gboolean
ts_picture_shape_find (const TsDataset *dataset, TsPictureShape *shape)
{
  const TsPictureShape *declared = &ts_table_get_declarations (dataset->table)->picture;

  *shape = *declared;
  if (declared->width > 0)
    return TRUE;
  if (dataset->n_rows == 0 || !recognise_run (dataset, shape))
    return FALSE;

  /* The lines that were found are then the picture's columns. */
  if (declared->by_column)
    *shape = (TsPictureShape){ shape->first_column, shape->n_columns, shape->height,
                               shape->width,        shape->channels,  TRUE,
                               shape->by_channel };
  return TRUE;
}
