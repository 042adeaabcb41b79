#include "plot/ticks.h"

#include "base/display.h"
#include "table/date.h"

#include <math.h>

/* Beyond these, differences overflow or vanish. */
#define LARGEST 1e300
#define SMALLEST 1e-300

/* The years 1 to 9999, in seconds. */
#define FIRST_MOMENT (-62135596800.0)
#define LAST_MOMENT 253402300799.0

void
ts_axis_mend (TsAxis *axis)
{
  double size;

  if (!isfinite (axis->min))
    axis->min = isfinite (axis->max) ? axis->max : 0;
  if (!isfinite (axis->max))
    axis->max = axis->min;
  axis->min = CLAMP (axis->min, -LARGEST, LARGEST);
  axis->max = CLAMP (axis->max, -LARGEST, LARGEST);

  if (axis->logarithmic && axis->max < SMALLEST)
    axis->max = 1;
  if (axis->logarithmic && axis->min < SMALLEST)
    axis->min = axis->max / 1000;

  size = fabs (axis->max);
  if (fabs (axis->max - axis->min) <= MAX (size * 1e-13, SMALLEST))
    {
      double margin = size > SMALLEST ? size / 10 : 1;

      axis->min -= margin;
      axis->max += margin;
    }
}

double
ts_ticks_round_up (double value)
{
  double power = pow (10, floor (log10 (value)));
  double lead = value / power * (1 - 1e-9);

  return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

/* With the digits that tell it from a neighbour @step away. @size is that of the largest tick. */
static void
add_tick (TsTicks *ticks, double value, double step, double size)
{
  g_autofree char *label = ts_display_in_series (value, step, size);

  ticks->values[ticks->n] = value;
  g_strlcpy (ticks->labels[ticks->n++], label, sizeof ticks->labels[0]);
}

static void
choose_even (TsTicks *ticks, double low, double high, gboolean whole, int most)
{
  double step = ts_ticks_round_up (MAX ((high - low) / most, whole ? 1 : 0));
  double first, last;

  for (;; step = ts_ticks_round_up (step * 1.5))
    {
      first = ceil (low / step - 1e-9);
      last = floor (high / step + 1e-9);
      if (last - first < most)
        break;
    }

  for (int i = 0; i <= last - first; i++)
    add_tick (ticks, (first + i) * step, step, MAX (fabs (first), fabs (last)) * step);
}

/* Each lead times every @stride-th power of ten. FALSE if those are more than @most. */
static gboolean
choose_powers (TsTicks *ticks, double low, double high, const char *leads, int stride, int most)
{
  ticks->n = 0;
  for (int exponent = ts_display_get_exponent (low); exponent <= ts_display_get_exponent (high);
       exponent++)
    for (const char *lead = leads; *lead != '\0' && exponent % stride == 0; lead++)
      {
        double power = pow (10, exponent);
        double value = g_ascii_digit_value (*lead) * power;

        if (value < low * (1 - 1e-9) || value > high * (1 + 1e-9))
          continue;
        if (ticks->n == most)
          return FALSE;
        add_tick (ticks, value, power, value);

        /* Once the smallest has an exponent, every fraction gets one. */
        if (exponent < 0 && strchr (ticks->labels[0], 'e') != NULL)
          g_snprintf (ticks->labels[ticks->n - 1], sizeof ticks->labels[0], "%ce%d", *lead,
                      exponent);
      }
  return TRUE;
}

/* Takes @label. FALSE if there are @most already. */
static gboolean
add_moment (TsTicks *ticks, double seconds, char *label, int most)
{
  gboolean fits = ticks->n < most;

  if (fits)
    {
      ticks->values[ticks->n] = seconds;
      g_strlcpy (ticks->labels[ticks->n++], label, sizeof ticks->labels[0]);
    }
  g_free (label);
  return fits;
}

/* Among times of day, a date stands at the first tick and at each midnight. */
static gboolean
choose_seconds (TsTicks *ticks, double low, double high, gboolean dates, int step, int most)
{
  ticks->n = 0;
  for (gint64 i = (gint64) ceil (low / step); (double) (i * step) <= high; i++)
    {
      double seconds = (double) (i * step);
      gboolean is_midnight = i * step % TS_SECONDS_PER_DAY == 0;
      char *label =
          ts_date_format (seconds, dates && (is_midnight || ticks->n == 0), !dates || !is_midnight);

      if (!add_moment (ticks, seconds, label, most))
        return FALSE;
    }
  return TRUE;
}

static gboolean
choose_months (TsTicks *ticks, double low, double high, int step, int most)
{
  g_autoptr (GDateTime) first = g_date_time_new_from_unix_utc ((gint64) low);

  ticks->n = 0;
  for (int month = 12 * g_date_time_get_year (first) / step * step;; month += step)
    {
      g_autoptr (GDateTime) start = g_date_time_new_utc (month / 12, month % 12 + 1, 1, 0, 0, 0);
      double seconds = start != NULL ? (double) g_date_time_to_unix (start)
                       : month < 12  ? -INFINITY
                                     : INFINITY;

      if (seconds > high)
        return TRUE;
      if (seconds >= low
          && !add_moment (ticks, seconds, g_date_time_format (start, step < 12 ? "%Y-%m" : "%Y"),
                          most))
        return FALSE;
    }
}

static void
choose_moments (TsTicks *ticks, double low, double high, gboolean dates, int most)
{
  enum
  {
    HOUR = 3600,
    DAY = TS_SECONDS_PER_DAY
  };
  static const int seconds[] = { 1,   5,       15,      30,       60,       300,
                                 900, 1800,    HOUR,    3 * HOUR, 6 * HOUR, 12 * HOUR,
                                 DAY, 2 * DAY, 7 * DAY, 14 * DAY };
  static const int months[] = { 1, 3, 6 };

  low = CLAMP (low, dates ? FIRST_MOMENT : 0, LAST_MOMENT);
  high = CLAMP (high, low, dates ? LAST_MOMENT : MAX (low, DAY - 1));
  for (gsize i = 0; i < G_N_ELEMENTS (seconds); i++)
    if (choose_seconds (ticks, low, high, dates, seconds[i], most))
      return;
  for (gsize i = 0; i < G_N_ELEMENTS (months); i++)
    if (choose_months (ticks, low, high, months[i], most))
      return;
  for (int years = 1; !choose_months (ticks, low, high, 12 * years, most);)
    years = (int) ts_ticks_round_up (years * 1.5);
}

void
ts_ticks_choose (TsTicks *ticks, const TsAxis *axis, int most)
{
  double low = MIN (axis->min, axis->max);
  double high = MAX (axis->min, axis->max);

  ticks->n = 0;
  most = CLAMP (most, 1, TS_MAX_TICKS);

  if (axis->dates || axis->clock)
    choose_moments (ticks, low, high, axis->dates, most);
  else if (!axis->logarithmic || high < 6 * low)
    choose_even (ticks, low, high, axis->whole || axis->names != NULL, most);
  else if (!choose_powers (ticks, low, high, "125", 1, most)
           && !choose_powers (ticks, low, high, "13", 1, most))
    for (int stride = 1; !choose_powers (ticks, low, high, "1", stride, most);)
      stride++;
}
