#include "dataset/encoding/feature.h"

#include "base/display.h"

#include <glib/gi18n.h>

const TsFeatureKindInfo *
ts_feature_kind_get_info (TsFeatureKind kind)
{
  static const TsFeatureKindInfo kinds[TS_N_FEATURE_KINDS] = {
    [TS_FEATURE_GAP] = { "gap", "gap" },
    [TS_FEATURE_LOG] = { "log", "copysign (log1p (fabs (t)), t)" },
    [TS_FEATURE_WAVE] = { "wave", "sin (6.283185307179586 * (t - floor (t)))" },
    [TS_FEATURE_WEEKDAY] = { "weekday", "t - 7.0 * floor (t / 7.0) < 1.0" },
    [TS_FEATURE_RAMP] = { "ramp", "fmin (fmax (t, 0.0), 1.0)" },
  };

  return &kinds[kind];
}

/* A cosine is the sine that starts a quarter of a turn early. */
static char *
name_wave (const TsFeature *wave, const char *column)
{
  gboolean daily = wave->unit <= TS_SECONDS_PER_DAY;
  double turns = (daily ? TS_SECONDS_PER_DAY : TS_SECONDS_PER_YEAR) / wave->unit;
  g_autofree char *times = turns > 1.5 ? g_strdup_printf ("%.0f × ", turns) : g_strdup ("");

  return g_strdup_printf ("%s: %s(%s%s)", column, wave->origin == 0 ? "sin" : "cos", times,
                          daily ? _ ("time of day") : _ ("season"));
}

static char *
name_weekday (const TsFeature *weekday, const char *column)
{
  double start = fmod (weekday->origin, 7 * TS_SECONDS_PER_DAY);
  g_autoptr (GDateTime) day = g_date_time_new_from_unix_utc ((gint64) start);
  g_autofree char *name = g_date_time_format (day, "%A");

  return g_strdup_printf ("%s = %s", column, name);
}

static char *
name_ramp (const TsFeature *ramp, const char *column)
{
  double end = ramp->origin + ramp->unit;
  double digits = 2 + log10 (MAX (fabs (ramp->origin), fabs (end)) / ramp->unit);
  g_autofree char *from = ts_display_number (ramp->origin, (int) CLAMP (digits, 3, 15));
  g_autofree char *to = ts_display_number (end, (int) CLAMP (digits, 3, 15));

  return g_strdup_printf ("%s = %s…%s", column, from, to);
}

char *
ts_feature_dup_name (const TsFeature *feature, const char *column)
{
  switch (feature->kind)
    {
    case TS_FEATURE_GAP:
      return g_strdup_printf ("%s = %s", column, _ ("(missing)"));
    case TS_FEATURE_LOG:
      return g_strdup_printf ("log(%s)", column);
    case TS_FEATURE_WAVE:
      return name_wave (feature, column);
    case TS_FEATURE_WEEKDAY:
      return name_weekday (feature, column);
    default:
      return name_ramp (feature, column);
    }
}
