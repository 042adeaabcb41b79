/* What a number or a date gives the network beside its own value. Each such feature is a fixed
 * curve of t = (value − origin) / unit, then scaled. The encoder, the model file and both exports
 * all work from this one description. */

#pragma once

#include "table/date.h"

#include <math.h>

#define TS_SECONDS_PER_YEAR (365.2425 * TS_SECONDS_PER_DAY)

/* A number u becomes (u − center) / scale. */
typedef struct
{
  double center;
  double scale;
} TsScaling;

typedef enum
{
  TS_FEATURE_GAP,     /* 1 if the value is missing. The other kinds are then given the median. */
  TS_FEATURE_LOG,     /* ln(1 + |t|), with the sign of t */
  TS_FEATURE_WAVE,    /* sin(2πt) */
  TS_FEATURE_WEEKDAY, /* 1 in the first of every seven units */
  TS_FEATURE_RAMP,    /* t, held between 0 and 1 */
  TS_N_FEATURE_KINDS,
} TsFeatureKind;

typedef struct
{
  TsFeatureKind kind;
  double origin;
  double unit;
  TsScaling scaling;
} TsFeature;

typedef struct
{
  const char *name;   /* in the model file */
  const char *c_code; /* of the double t and the int gap */
} TsFeatureKindInfo;

const TsFeatureKindInfo *ts_feature_kind_get_info (TsFeatureKind kind);

/* Before scaling. */
static inline double
ts_feature_trace (const TsFeature *feature, double value, gboolean gap)
{
  double t = (value - feature->origin) / feature->unit;

  switch (feature->kind)
    {
    case TS_FEATURE_GAP:
      return gap;
    case TS_FEATURE_LOG:
      return copysign (log1p (fabs (t)), t);
    case TS_FEATURE_WAVE:
      return sin (2 * G_PI * (t - floor (t)));
    case TS_FEATURE_WEEKDAY:
      return t - 7 * floor (t / 7) < 1;
    default:
      return CLAMP (t, 0, 1);
    }
}

/* "log(price)", "day = Monday". */
char *ts_feature_dup_name (const TsFeature *feature, const char *column);
