#include "analysis/pictures/layout.h"

#include "analysis/pictures/shape.h"
#include "analysis/pixels.h"
#include "dataset/binding.h"

#include <math.h>

#define N_BINS 32
#define MIN_PAPER_SHARE 0.3
/* Paper lies this near to one end of the range. Resampling can leave ripples beyond it. */
#define PAPER_REACH 0.2

static void
clear (TsPictureLayout *layout)
{
  ts_encoder_unref (layout->encoder);
  g_clear_pointer (&layout->dataset, ts_dataset_unref);
  g_free (layout->inputs);
}

TS_DEFINE_COUNTED (TsPictureLayout, ts_picture_layout, clear)

/* The input that each of the shape's columns is, or −1. */
static int *
list_inputs (TsPictureLayout *layout, const TsPictureShape *shape)
{
  const TsEncoder *encoder = layout->encoder;
  int *inputs = g_new (int, shape->n_columns);

  layout->is_whole = TRUE;
  for (int i = 0; i < shape->n_columns; i++)
    inputs[i] = -1;
  for (int i = 0; i < encoder->n_inputs; i++)
    {
      int column = layout->dataset != NULL ? layout->dataset->binding->inputs[i] : i;

      column -= shape->first_column;
      if (column >= 0 && column < shape->n_columns && encoder->inputs[i].type == TS_COLUMN_NUMERIC)
        inputs[column] = i;
      else
        layout->is_whole = FALSE;
    }
  return inputs;
}

static void
place_inputs (TsPictureLayout *layout, const TsPictureShape *shape, gboolean turned)
{
  g_autofree int *inputs = list_inputs (layout, shape);

  layout->width = turned ? shape->height : shape->width;
  layout->height = turned ? shape->width : shape->height;
  layout->channels = shape->channels >= 3 ? 3 : 1;
  layout->n_levels = layout->width * layout->height * layout->channels;
  layout->inputs = g_new (int, layout->n_levels);
  layout->zero = INFINITY;
  layout->one = -INFINITY;
  for (int i = 0; i < layout->n_levels; i++)
    {
      int x = i / layout->channels % layout->width, y = i / layout->channels / layout->width;
      int column = ts_picture_shape_find_column (shape, turned ? y : x, turned ? x : y,
                                                 i % layout->channels);
      int input = layout->inputs[i] = inputs[column - shape->first_column];

      if (input >= 0)
        {
          layout->zero = MIN (layout->zero, layout->encoder->inputs[input].min);
          layout->one = MAX (layout->one, layout->encoder->inputs[input].max);
        }
    }
}

/* Paper is a level near one end of the range that much of every picture has. Full ink is the
 * farthest from it that a picture usually gets. */
static void
find_paper (TsPictureLayout *layout)
{
  gsize n_rows = ts_pictures_count_sample (layout->dataset->n_rows, layout->n_levels);
  double counts[N_BINS] = { 0 }, sums[N_BINS] = { 0 };
  double total = 0, lowest = 0, highest = 0, range = layout->one - layout->zero, paper;
  int commonest = 0;

  for (gsize row = 0; row < n_rows; row++)
    {
      g_autofree float *levels =
          ts_picture_layout_read (layout, row * layout->dataset->n_rows / n_rows);
      float low = 1, high = 0;

      for (int i = 0; i < layout->n_levels; i++)
        if (layout->inputs[i] >= 0)
          {
            int bin = MIN ((int) (levels[i] * N_BINS), N_BINS - 1);

            counts[bin]++;
            sums[bin] += levels[i];
            total++;
            low = MIN (low, levels[i]);
            high = MAX (high, levels[i]);
          }
      lowest += low / (double) n_rows;
      highest += high / (double) n_rows;
    }
  for (int bin = 0; bin < N_BINS; bin++)
    commonest = counts[bin] > counts[commonest] ? bin : commonest;
  paper = sums[commonest] / counts[commonest];
  layout->is_drawing = counts[commonest] > MIN_PAPER_SHARE * total
                       && MIN (paper, 1 - paper) < PAPER_REACH
                       && highest - lowest > 2 * PAPER_REACH;
  if (!layout->is_drawing)
    return;

  /* The mean of a bin at the very end is pulled inwards by the faintest ink. */
  if (commonest == 0 || commonest == N_BINS - 1)
    paper = round (paper);
  layout->one = layout->zero + range * (paper < 0.5 ? highest : lowest);
  layout->zero += range * paper;
}

TsPictureLayout *
ts_picture_layout_new (TsEncoder *encoder, TsDataset *dataset, gboolean turned)
{
  g_autoptr (TsPictureLayout) layout = NULL;
  gboolean has_rows = dataset != NULL && dataset->encoder == encoder;
  int side = has_rows ? 0 : ts_inputs_get_image_side (encoder);
  TsPictureShape shape = { 0, side * side, side, side, 1 };

  if (has_rows ? !ts_picture_shape_find (dataset, &shape) : side == 0)
    return NULL;

  layout = g_atomic_rc_box_new0 (TsPictureLayout);
  layout->encoder = ts_encoder_ref (encoder);
  layout->dataset = has_rows ? ts_dataset_ref (dataset) : NULL;
  place_inputs (layout, &shape, turned);
  if (layout->one <= layout->zero)
    return NULL;
  if (has_rows && layout->channels == 1)
    find_paper (layout);
  return g_steal_pointer (&layout);
}

float *
ts_picture_layout_shade (const TsPictureLayout *layout, const double *record)
{
  float *levels = g_new (float, layout->n_levels);
  double factor = 1 / (layout->one - layout->zero);

  for (int i = 0; i < layout->n_levels; i++)
    {
      double level =
          layout->inputs[i] >= 0 ? (record[layout->inputs[i]] - layout->zero) * factor : 0;

      levels[i] = level > 0 ? (float) MIN (level, 1) : 0;
    }
  return levels;
}

float *
ts_picture_layout_read (const TsPictureLayout *layout, gsize row)
{
  g_autofree double *record = g_new (double, layout->encoder->n_inputs);

  ts_dataset_read_record (layout->dataset, row, record);
  return ts_picture_layout_shade (layout, record);
}

void
ts_picture_layout_write (const TsPictureLayout *layout, const float *levels, double *record)
{
  const TsInput *inputs = layout->encoder->inputs;

  for (int i = 0; i < layout->encoder->n_inputs; i++)
    record[i] = inputs[i].typical;

  /* Scaling magnifies any change in a pixel that is nearly always blank. So blank is exactly what
   * it usually is there, and ink is no more than it ever was in training. */
  for (int i = 0; i < layout->n_levels; i++)
    {
      int input = layout->inputs[i];
      double range = layout->one - layout->zero, value = layout->zero + levels[i] * range;

      if (input >= 0 && fabs ((value - record[input]) / range) > 1.0 / N_BINS)
        record[input] = CLAMP (value, inputs[input].min, inputs[input].max);
    }
}
