#include "analysis/pictures/hand.h"

#include "analysis/pictures/shape.h"

#include <math.h>
#include <stdlib.h>

#define FAINTEST_INK 0.15
#define RARE_SHARE 0.1
#define MAX_STRETCH 1.5
#define SAMPLES_PER_PIXEL 4
#define N_FITTINGS 4

/* The ink of one picture. */
typedef struct
{
  double amount;
  double length; /* of its strokes, which is half that of their outline */
  double size[2], middle[2], mass_centre[2];
} Ink;

/* From a drawing's units to pixels. */
typedef struct
{
  double scale[2], shift[2];
  double pen;
} Fit;

/* A faint pixel at the edge of the box is one that the ink only partly enters. */
static void
measure_box (Ink *ink, int axis, const float *darkest, int n)
{
  int first = 0, last = n - 1;
  double from, to;

  while (first < last && darkest[first] < FAINTEST_INK)
    first++;
  while (last > first && darkest[last] < FAINTEST_INK)
    last--;
  from = first + 1.0 - darkest[first];
  to = last + (double) darkest[last];
  ink->size[axis] = MAX (to - from, 1);
  ink->middle[axis] = (from + to) / 2;
}

static Ink
measure (const int frame[2], const float *levels)
{
  int width = frame[0], height = frame[1];
  g_autofree float *by_column = g_new0 (float, width);
  g_autofree float *by_line = g_new0 (float, height);
  Ink ink = { 0 };

  for (int y = -1; y < height; y++)
    for (int x = -1; x < width; x++)
      {
        float here = x >= 0 && y >= 0 ? levels[y * width + x] : 0;
        float right = y >= 0 && x + 1 < width ? levels[y * width + x + 1] : 0;
        float below = x >= 0 && y + 1 < height ? levels[(y + 1) * width + x] : 0;

        ink.length += sqrtf ((right - here) * (right - here) + (below - here) * (below - here)) / 2;
        if (x < 0 || y < 0)
          continue;
        ink.amount += here;
        ink.mass_centre[0] += here * (x + 0.5);
        ink.mass_centre[1] += here * (y + 0.5);
        by_column[x] = MAX (by_column[x], here);
        by_line[y] = MAX (by_line[y], here);
      }
  for (int axis = 0; axis < 2 && ink.amount > 0; axis++)
    {
      ink.mass_centre[axis] /= ink.amount;
      measure_box (&ink, axis, axis == 0 ? by_column : by_line, frame[axis]);
    }
  return ink;
}

static int
compare_widths (gconstpointer a, gconstpointer b)
{
  double first = ((const Ink *) a)->size[0], second = ((const Ink *) b)->size[0];

  return (first > second) - (first < second);
}

static Ink
average (const Ink *inks, guint n)
{
  Ink mean = { 0 };

  for (const Ink *ink = inks; ink < inks + n; ink++)
    {
      mean.amount += ink->amount / n;
      mean.length += ink->length / n;
      for (int axis = 0; axis < 2; axis++)
        {
          mean.size[axis] += ink->size[axis] / n;
          mean.middle[axis] += ink->middle[axis] / n;
          mean.mass_centre[axis] += ink->mass_centre[axis] / n;
        }
    }
  return mean;
}

static void
summarise (TsHand *hand, Ink *inks, guint n)
{
  Ink mean = average (inks, n);
  double covariance = 0, variance = 0;

  for (int axis = 0; axis < 2; axis++)
    {
      double box_spread = 0, mass_spread = 0;

      for (guint i = 0; i < n; i++)
        {
          box_spread += fabs (inks[i].middle[axis] - mean.middle[axis]);
          mass_spread += fabs (inks[i].mass_centre[axis] - mean.mass_centre[axis]);
        }
      hand->by_mass[axis] = mass_spread < box_spread;
      hand->centre[axis] = hand->by_mass[axis] ? mean.mass_centre[axis] : mean.middle[axis];
    }
  for (guint i = 0; i < n; i++)
    {
      covariance += (inks[i].length - mean.length) * (inks[i].amount - mean.amount);
      variance += (inks[i].length - mean.length) * (inks[i].length - mean.length);
    }
  hand->pen = mean.amount / mean.length;
  hand->ink_per_length = variance > 0 ? CLAMP (covariance / variance, 0, hand->pen) : hand->pen;
  hand->ink_base = mean.amount - hand->ink_per_length * mean.length;

  qsort (inks, n, sizeof (Ink), compare_widths);
  hand->height = mean.size[1];
  hand->narrowest = inks[(guint) (RARE_SHARE * n)].size[0];
  hand->widest = inks[(guint) ((1 - RARE_SHARE) * n)].size[0];
}

gboolean
ts_hand_learn (TsHand *hand, const TsPictureLayout *layout)
{
  g_autoptr (GArray) inks = g_array_new (FALSE, FALSE, sizeof (Ink));
  TsSpan span;
  gsize n_rows;

  if (!layout->is_drawing)
    return FALSE;

  /* A model's data may all be held out, as when it is scored on another file. */
  span = layout->dataset->parts[TS_PART_TRAIN];
  span.n = span.n > 0 ? span.n : layout->dataset->n_rows;
  n_rows = ts_pictures_count_sample (span.n, layout->n_levels);
  *hand = (TsHand){ { layout->width, layout->height } };
  for (gsize i = 0; i < n_rows; i++)
    {
      g_autofree float *levels = ts_picture_layout_read (layout, span.first + i * span.n / n_rows);
      Ink ink = measure (hand->frame, levels);

      if (ink.amount >= 1)
        g_array_append_val (inks, ink);
    }
  if (inks->len > 0)
    summarise (hand, &g_array_index (inks, Ink, 0), inks->len);
  return inks->len > 0;
}

/* Marks the samples that lie within @radius of a segment. All is counted in samples. */
static void
ink_segment (guint8 *samples, const int size[2], const double from[2], const double to[2],
             double radius)
{
  double along[2] = { to[0] - from[0], to[1] - from[1] };
  double squared = along[0] * along[0] + along[1] * along[1];
  int first[2], end[2];

  for (int axis = 0; axis < 2; axis++)
    {
      first[axis] = (int) CLAMP (MIN (from[axis], to[axis]) - radius, 0, size[axis]);
      end[axis] = (int) CLAMP (MAX (from[axis], to[axis]) + radius + 1, 0, size[axis]);
    }
  for (int y = first[1]; y < end[1]; y++)
    for (int x = first[0]; x < end[0]; x++)
      {
        double dx = x + 0.5 - from[0], dy = y + 0.5 - from[1];
        double share = squared > 0 ? (dx * along[0] + dy * along[1]) / squared : 0;

        share = CLAMP (share, 0, 1);
        dx -= share * along[0];
        dy -= share * along[1];
        samples[y * size[0] + x] |= dx * dx + dy * dy <= radius * radius;
      }
}

static float *
render (const TsHand *hand, const Fit *fit, const TsPenPoint *points, gsize n_points)
{
  int size[2] = { hand->frame[0] * SAMPLES_PER_PIXEL, hand->frame[1] * SAMPLES_PER_PIXEL };
  g_autofree guint8 *samples = g_new0 (guint8, (gsize) size[0] * size[1]);
  float *levels = g_new0 (float, (gsize) hand->frame[0] * hand->frame[1]);
  double last[2] = { 0 };

  for (gsize i = 0; i < n_points; i++)
    {
      double here[2] = { (points[i].x * fit->scale[0] + fit->shift[0]) * SAMPLES_PER_PIXEL,
                         (points[i].y * fit->scale[1] + fit->shift[1]) * SAMPLES_PER_PIXEL };

      ink_segment (samples, size, i == 0 || points[i].begins_stroke ? here : last, here,
                   fit->pen / 2 * SAMPLES_PER_PIXEL);
      last[0] = here[0];
      last[1] = here[1];
    }
  for (int y = 0; y < size[1]; y++)
    for (int x = 0; x < size[0]; x++)
      levels[y / SAMPLES_PER_PIXEL * hand->frame[0] + x / SAMPLES_PER_PIXEL] +=
          (float) samples[y * size[0] + x] / (SAMPLES_PER_PIXEL * SAMPLES_PER_PIXEL);
  return levels;
}

/* Fills the usual height. The width follows, but is drawn some way towards the usual ones. @lean is
 * how far the centre that counts lies from the middle of the box. */
static Fit
fit_box (const TsHand *hand, const double low[2], const double high[2], double pen,
         const double lean[2])
{
  double width = MAX (high[0] - low[0], 1e-9), height = MAX (high[1] - low[1], 1e-9);
  double narrowest = MAX (hand->narrowest - pen, 0), widest = MAX (hand->widest - pen, 1);
  double scale = MIN (MAX (hand->height - pen, 1) / height, MAX_STRETCH * widest / width);
  double across = CLAMP (scale, narrowest / width, widest / width);
  Fit fit = { { MIN (across, MAX_STRETCH * scale), scale }, .pen = pen };

  for (int axis = 0; axis < 2; axis++)
    {
      double half_frame = hand->frame[axis] / 2.0;
      double room = MAX (half_frame - ((high[axis] - low[axis]) * fit.scale[axis] + pen) / 2, 0);
      double offset = hand->centre[axis] - lean[axis] - half_frame;

      fit.shift[axis] =
          half_frame + CLAMP (offset, -room, room) - (low[axis] + high[axis]) / 2 * fit.scale[axis];
    }
  return fit;
}

float *
ts_hand_redraw (const TsHand *hand, const TsPenPoint *points, gsize n_points)
{
  double low[2] = { INFINITY, INFINITY }, high[2] = { -INFINITY, -INFINITY };
  double pen = hand->pen, lean[2] = { 0 };

  for (gsize i = 0; i < n_points; i++)
    for (int axis = 0; axis < 2; axis++)
      {
        low[axis] = MIN (low[axis], axis == 0 ? points[i].x : points[i].y);
        high[axis] = MAX (high[axis], axis == 0 ? points[i].x : points[i].y);
      }

  /* The pen changes the box and the centre of mass, so each fitting corrects the one before. */
  for (int fitting = 1;; fitting++)
    {
      Fit fit = fit_box (hand, low, high, pen, lean);
      g_autofree float *levels = render (hand, &fit, points, n_points);
      Ink ink = measure (hand->frame, levels);

      if (fitting == N_FITTINGS || ink.amount == 0)
        return g_steal_pointer (&levels);
      pen *= (hand->ink_base + hand->ink_per_length * ink.length) / ink.amount;
      pen = CLAMP (pen, 0.6 * hand->pen, 2 * hand->pen);
      for (int axis = 0; axis < 2; axis++)
        lean[axis] = hand->by_mass[axis] ? ink.mass_centre[axis] - ink.middle[axis] : 0;
    }
}
