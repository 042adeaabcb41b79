#include "plot/axes.h"

#include <math.h>

#define GAP 5.0
#define TICK_SPACING 64.0

/* Far outside any plot, yet within Cairo's fixed-point coordinates. */
#define FARTHEST 1000.0

static double
to_fraction (const TsAxis *axis, double value)
{
  double fraction;

  if (axis->logarithmic)
    fraction = (log (value <= 0 ? G_MINDOUBLE : value) - log (axis->min))
               / (log (axis->max) - log (axis->min));
  else
    fraction = (value - axis->min) / (axis->max - axis->min);

  return CLAMP (fraction, -FARTHEST, FARTHEST);
}

static double
from_fraction (const TsAxis *axis, double fraction)
{
  if (axis->logarithmic)
    return exp (log (axis->min) + fraction * (log (axis->max) - log (axis->min)));
  return axis->min + fraction * (axis->max - axis->min);
}

double
ts_axes_map_x (const TsAxes *axes, double value)
{
  return axes->area.x + to_fraction (&axes->x, value) * axes->area.width;
}

double
ts_axes_map_y (const TsAxes *axes, double value)
{
  return axes->area.y + (1 - to_fraction (&axes->y, value)) * axes->area.height;
}

double
ts_axes_unmap_x (const TsAxes *axes, double x)
{
  return from_fraction (&axes->x, (x - axes->area.x) / axes->area.width);
}

static const char *
get_label (const TsAxis *axis, const TsTicks *ticks, int i)
{
  if (axis->names == NULL)
    return ticks->labels[i];
  if (ticks->values[i] < 0 || axis->names[(int) ticks->values[i]] == NULL)
    return "";
  return axis->names[(int) ticks->values[i]];
}

static double
find_least_spacing (const TsAxis *axis, const TsTicks *ticks, double length)
{
  double least = 1;

  for (int i = 1; i < ticks->n; i++)
    least = MIN (least, fabs (to_fraction (axis, ticks->values[i])
                              - to_fraction (axis, ticks->values[i - 1])));
  return least * length;
}

static double
measure_widest (const TsAxis *axis, const TsTicks *ticks, const TsPalette *palette)
{
  double widest = 0;

  for (int i = 0; i < ticks->n; i++)
    widest = MAX (widest, ts_label_measure (palette, get_label (axis, ticks, i), NULL).width);
  return widest;
}

static void
choose_y_ticks (const TsAxes *axes, const TsPalette *palette, TsTicks *ticks)
{
  double line = ts_label_get_height (palette);
  double height = axes->area.height;
  int most = axes->y.names != NULL ? TS_MAX_TICKS : (int) MIN (4 + height / TICK_SPACING, 12);

  do
    ts_ticks_choose (ticks, &axes->y, most--);
  while (ticks->n > 1 && find_least_spacing (&axes->y, ticks, height) < line);
}

/* A label at either end may be pushed inwards by half its width, so numbers get that much more.
 * Names are ellipsized instead. */
static void
choose_x_ticks (const TsAxes *axes, const TsPalette *palette, TsTicks *ticks)
{
  const TsAxis *axis = &axes->x;
  double width = axes->area.width;
  int most = axis->names != NULL ? TS_MAX_TICKS : (int) MIN (3 + width / TICK_SPACING, 14);
  double needed;

  do
    {
      ts_ticks_choose (ticks, axis, most--);
      needed = measure_widest (axis, ticks, palette);
      needed = GAP + (axis->names != NULL ? MIN (needed, TICK_SPACING / 2) : 1.5 * needed);
    }
  while (ticks->n > 1 && find_least_spacing (axis, ticks, width) < needed);
}

/* Chinese stands taller than the font's own line. */
static double
measure_y_title (const TsAxes *axes, const TsPalette *palette)
{
  if (axes->y.title == NULL)
    return 0;
  return ts_label_measure (palette, axes->y.title, &(TsLabelStyle){ 0 }).height + 3;
}

void
ts_axes_lay_out (TsAxes *axes, const TsPalette *palette, const TsRect *bounds)
{
  double line = ts_label_get_height (palette);
  double top = ceil (line / 2);
  double bottom = line + 3 + (axes->x.title != NULL ? line : 0);
  double left;
  TsTicks ticks;

  ts_axis_mend (&axes->x);
  ts_axis_mend (&axes->y);
  axes->bounds = *bounds;
  axes->area.y = round (bounds->y + top);
  axes->area.height = MAX (floor (bounds->height - top - bottom), 1);

  /* The least width keeps a live plot from shifting whenever a digit comes or goes. */
  choose_y_ticks (axes, palette, &ticks);
  left = MAX (measure_widest (&axes->y, &ticks, palette), 1.5 * line);
  left = MIN (left, bounds->width * (axes->y.names != NULL ? 0.35 : 0.45));
  left += GAP + measure_y_title (axes, palette);
  axes->area.x = ceil (bounds->x + left);
  axes->area.width = MAX (floor (bounds->x + bounds->width - axes->area.x - GAP), 1);
}

void
ts_axes_draw_grid (const TsAxes *axes, cairo_t *cr, const TsPalette *palette)
{
  const TsRect *area = &axes->area;
  TsTicks ticks;

  cairo_new_path (cr);
  ts_color_set_source (cr, palette->grid, 1);

  choose_x_ticks (axes, palette, &ticks);
  for (int i = 0; i < ticks.n; i++)
    {
      cairo_rectangle (cr, floor (ts_axes_map_x (axes, ticks.values[i])), area->y, 1, area->height);
      cairo_fill (cr);
    }

  choose_y_ticks (axes, palette, &ticks);
  for (int i = 0; i < ticks.n; i++)
    {
      cairo_rectangle (cr, area->x, floor (ts_axes_map_y (axes, ticks.values[i])), area->width, 1);
      cairo_fill (cr);
    }
}

static void
draw_x_labels (const TsAxes *axes, cairo_t *cr, const TsPalette *palette)
{
  const TsRect *area = &axes->area;
  double right = MAX (axes->bounds.x + axes->bounds.width, area->x + area->width);
  double y = area->y + area->height + 3;
  TsLabelStyle style = { .align_x = 0.5 };
  TsTicks ticks;

  choose_x_ticks (axes, palette, &ticks);
  if (axes->x.names != NULL)
    style.max_width = MAX (find_least_spacing (&axes->x, &ticks, area->width) - GAP, 1);

  for (int i = 0; i < ticks.n; i++)
    {
      const char *label = get_label (&axes->x, &ticks, i);
      double half = ts_label_measure (palette, label, &style).width / 2;
      double x = ts_axes_map_x (axes, ticks.values[i]);

      ts_label_draw (cr, palette, label, CLAMP (x, axes->bounds.x + half, right - half), y, &style);
    }

  if (axes->x.title != NULL)
    ts_label_draw (cr, palette, axes->x.title, area->x + area->width / 2,
                   y + ts_label_get_height (palette),
                   &(TsLabelStyle){ .align_x = 0.5, .max_width = area->width });
}

static void
draw_y_labels (const TsAxes *axes, cairo_t *cr, const TsPalette *palette)
{
  const TsRect *area = &axes->area;
  double title = measure_y_title (axes, palette);
  double room = MAX (area->x - GAP - title - axes->bounds.x, 1);
  TsLabelStyle style = { .align_x = 1, .align_y = 0.5, .max_width = room };
  double widest;
  TsTicks ticks;

  choose_y_ticks (axes, palette, &ticks);
  for (int i = 0; i < ticks.n; i++)
    ts_label_draw (cr, palette, get_label (&axes->y, &ticks, i), area->x - GAP,
                   ts_axes_map_y (axes, ticks.values[i]), &style);

  widest = MAX (measure_widest (&axes->y, &ticks, palette), 1.5 * ts_label_get_height (palette));
  if (axes->y.title != NULL)
    ts_label_draw (cr, palette, axes->y.title, area->x - GAP - MIN (widest, room) - title,
                   area->y + area->height / 2,
                   &(TsLabelStyle){ .align_y = 0.5, .max_width = area->height, .upright = TRUE });
}

void
ts_axes_draw_labels (const TsAxes *axes, cairo_t *cr, const TsPalette *palette)
{
  draw_x_labels (axes, cr, palette);
  draw_y_labels (axes, cr, palette);
}
