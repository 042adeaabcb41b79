/* A function over a square, as contour lines and shades. Places run from 0 to 1 along each side.
 * Immutable and reference-counted. */

#pragma once

#include "base/counted.h"

#define TS_RELIEF_SIDE 97

typedef struct
{
  float x1, y1, x2, y2;
} TsContourPiece;

typedef struct
{
  float values[TS_RELIEF_SIDE][TS_RELIEF_SIDE]; /* by y, then x */
  float ranks[TS_RELIEF_SIDE][TS_RELIEF_SIDE];  /* from 0 at the lowest to 1 at the highest */
  float least, most;
  GArray *contours; /* of TsContourPiece */
} TsRelief;

/* From @side × @side values that are not negative, by y and then x. @side is at least 3. Between
 * them it interpolates with cubics, which is exact for a quadratic bowl. */
TsRelief *ts_relief_new (const double *values, int side);
TS_DECLARE_COUNTED (TsRelief, ts_relief)

double ts_relief_read (const TsRelief *relief, double x, double y);
