/* The round numbers along an axis, and how they are written. */

#pragma once

#include <glib.h>

#define TS_MAX_TICKS 32

typedef struct
{
  double min, max;
  gboolean logarithmic;
  gboolean whole;           /* ticks only at whole numbers */
  const char *const *names; /* if not NULL, label the ticks 0, 1, 2…; one for each in range */
  const char *title;
  gboolean dates, clock; /* the values are seconds: since 1970, or else since midnight */
} TsAxis;

typedef struct
{
  int n;
  double values[TS_MAX_TICKS];
  char labels[TS_MAX_TICKS][G_ASCII_DTOSTR_BUF_SIZE];
} TsTicks;

/* Widens a range that is empty or not finite, or on a logarithmic axis not positive. */
void ts_axis_mend (TsAxis *axis);

/* Rising, and no more than @most. The axis must have been mended. */
void ts_ticks_choose (TsTicks *ticks, const TsAxis *axis, int most);

/* The least of 1, 2 and 5 times a power of ten that is not below @value. */
double ts_ticks_round_up (double value);
