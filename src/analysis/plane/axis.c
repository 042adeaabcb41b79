#include "analysis/plane/axis.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 0.07
#define POINTER_STEPS 150

/* The part of a level's band that its rows are scattered over. */
#define SCATTER 0.64
/* Whole numbers count as few up to this span, or further where rows would pile up on them. */
#define MAX_WHOLE_SPAN 10

/* With more rows than this, a few whole numbers are scattered like levels. */
#define MIN_CROWD 60

double
ts_range_get_value (const TsRange *range, double fraction)
{
  if (range->logarithmic)
    return range->min * pow (range->max / range->min, fraction);
  return range->min + fraction * (range->max - range->min);
}

double
ts_range_get_fraction (const TsRange *range, double value)
{
  if (range->logarithmic)
    return log ((value <= 0 ? G_MINFLOAT : value) / range->min) / log (range->max / range->min);
  return (value - range->min) / (range->max - range->min);
}

void
ts_plane_axis_init (TsPlaneAxis *axis, char *title, const double *values, gsize n)
{
  double min = INFINITY, max = -INFINITY, margin;
  gboolean whole = TRUE;

  for (gsize i = 0; i < n; i++)
    if (isfinite (values[i]))
      {
        min = MIN (min, values[i]);
        max = MAX (max, values[i]);
        whole = whole && values[i] == rint (values[i]);
      }
  if (min > max)
    min = max = 0;

  /* A few points are drawn large, and the regions around them matter as much as those between. */
  margin = (max - min) * (n <= TS_FEW_POINTS ? 0.3 : MARGIN);
  if (margin <= fabs (max) * 1e-14)
    margin = MAX (fabs (max) * 0.1, 0.5);

  *axis = (TsPlaneAxis){
    .input = TS_AXIS_DERIVED,
    .range = { min - margin, max + margin },
    .whole = whole && max > min && max - min <= MAX (MAX_WHOLE_SPAN, sqrt (n / 2.0)),
  };
  axis->title = title;
}

void
ts_range_fit_logarithms (TsRange *range, const double *values, gsize n)
{
  double min = INFINITY, max = 0;

  for (gsize i = 0; i < n; i++)
    {
      min = fmin (min, values[i]);
      max = fmax (max, values[i]);
    }
  if (min > 0 && max > min && isfinite (max / min))
    *range = (TsRange){ min / pow (max / min, MARGIN), max * pow (max / min, MARGIN), TRUE };
}

static gboolean
has_logarithm (const TsInput *input)
{
  for (int i = 0; i < input->n_extras; i++)
    if (input->extras[i].kind == TS_FEATURE_LOG)
      return TRUE;
  return FALSE;
}

static GStrv
list_levels (const TsInput *input)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (int i = 0; i < input->n_levels; i++)
    g_strv_builder_add (builder, input->levels[i]);
  if (input->has_missing)
    g_strv_builder_add (builder, _ ("(missing)"));
  return g_strv_builder_end (builder);
}

static void
init_levels (TsPlaneAxis *axis, const TsInput *input, double *values, gsize n)
{
  *axis = (TsPlaneAxis){
    .range = { -0.5, MAX (input->n_levels + !!input->has_missing, 1) - 0.5 },
    .whole = TRUE,
    .scattered = n > TS_FEW_POINTS,
    .title = g_strdup (ts_column_get_title (input)),
    .levels = list_levels (input),
  };

  for (gsize i = 0; i < n; i++)
    if (isnan (values[i]) && input->has_missing)
      values[i] = input->n_levels;
    else if (values[i] == TS_LEVEL_UNSEEN)
      values[i] = NAN;
}

static void
init_numbers (TsPlaneAxis *axis, const TsInput *input, TsRange range, double *values, gsize n)
{
  /* A gap or a wild value is drawn where the network takes it to be. */
  for (gsize i = 0; i < n; i++)
    if (isnan (values[i]))
      values[i] = input->typical;
    else if (input->type != TS_COLUMN_DATE)
      values[i] = CLAMP (values[i], ts_input_get_low (input), ts_input_get_high (input));

  ts_plane_axis_init (axis, g_strdup (ts_column_get_title (input)), values, n);
  axis->dates = input->reading.has_dates;
  axis->clock = input->reading.has_times;
  if (range.min < range.max)
    axis->range = range;
  else if (has_logarithm (input))
    ts_range_fit_logarithms (&axis->range, values, n);
  else if (axis->whole && n > MIN_CROWD)
    {
      axis->scattered = TRUE;
      axis->range.min -= SCATTER / 2;
      axis->range.max += SCATTER / 2;
    }
}

void
ts_plane_axis_init_for_input (TsPlaneAxis *axis, const TsEncoder *encoder, int input, TsRange range,
                              double *values, gsize n)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (input);

  if (ts_column_type_has_values (encoder->inputs[input].type))
    init_numbers (axis, &encoder->inputs[input], range, values, n);
  else
    init_levels (axis, &encoder->inputs[input], values, n);

  axis->input = input;
  for (gsize i = 0; axis->scattered && i < n; i++)
    values[i] += (g_rand_double (rand) - 0.5) * SCATTER;
}

void
ts_plane_axis_copy (TsPlaneAxis *destination, const TsPlaneAxis *source)
{
  *destination = *source;
  destination->title = g_strdup (source->title);
  destination->levels = g_strdupv (source->levels);
}

void
ts_plane_axis_clear (TsPlaneAxis *axis)
{
  g_clear_pointer (&axis->title, g_free);
  g_clear_pointer (&axis->levels, g_strfreev);
}

static int
find_level (const TsPlaneAxis *axis, double fraction)
{
  double level = floor (ts_range_get_value (&axis->range, fraction) + 0.5);

  return CLAMP (level, 0, axis->range.max - 0.5);
}

double
ts_plane_axis_read (const TsPlaneAxis *axis, const TsEncoder *encoder, double fraction)
{
  int level;

  if (axis->levels == NULL)
    return ts_range_get_value (&axis->range, fraction);

  level = find_level (axis, fraction);
  return level < encoder->inputs[axis->input].n_levels ? (double) level : NAN;
}

char *
ts_plane_axis_format (const TsPlaneAxis *axis, double fraction)
{
  double value = ts_range_get_value (&axis->range, fraction);
  double reach = axis->range.logarithmic
                     ? ts_range_get_value (&axis->range, fraction + 1.0 / POINTER_STEPS) - value
                     : (axis->range.max - axis->range.min) / POINTER_STEPS;
  double step = pow (10, floor (log10 (reach)));

  if (axis->levels != NULL)
    return g_strdup (axis->levels[find_level (axis, fraction)]);
  if (axis->dates || axis->clock)
    return ts_date_format (reach < 60 ? rint (value) : 60 * rint (value / 60), axis->dates,
                           axis->clock);

  /* Adding 0 turns −0 into 0. */
  return ts_text_format_number (rint (value / step) * step + 0.0, 15);
}
