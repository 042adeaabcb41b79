/* One side of a plane: what it measures, and between which values. */

#pragma once

#include "dataset/encoder.h"

/* Values of TsPlaneAxis.input that are no column. */
#define TS_AXIS_DERIVED (-1)
#define TS_AXIS_NONE (-2)

/* As many as a truth table has. */
#define TS_FEW_POINTS 8

typedef struct
{
  double min, max;
  gboolean logarithmic; /* then both are positive */
} TsRange;

typedef struct
{
  int input;
  TsRange range;
  gboolean whole;        /* its values are a few whole numbers */
  gboolean scattered;    /* rows lie around their value, not on it and on each other */
  gboolean dates, clock; /* its values are seconds: since 1970, or else since midnight */
  char *title;
  GStrv levels; /* the names at 0, 1, 2…, if categorical */
} TsPlaneAxis;

/* Between values and fractions of the range. */
double ts_range_get_value (const TsRange *range, double fraction);
double ts_range_get_fraction (const TsRange *range, double value);

/* Takes @title. The range holds the finite ones among @values, with a margin. */
void ts_plane_axis_init (TsPlaneAxis *axis, char *title, const double *values, gsize n);

/* Spreads a range over the logarithms of @values, if all of them are positive. */
void ts_range_fit_logarithms (TsRange *range, const double *values, gsize n);

/* For an input column. Replaces the records' @values by where they are drawn, or by NAN. Numbers
 * keep to @range, unless that is empty. */
void ts_plane_axis_init_for_input (TsPlaneAxis *axis, const TsEncoder *encoder, int input,
                                   TsRange range, double *values, gsize n);
void ts_plane_axis_copy (TsPlaneAxis *destination, const TsPlaneAxis *source);
void ts_plane_axis_clear (TsPlaneAxis *axis);

/* The value that a record has at @fraction of an input column's axis. */
double ts_plane_axis_read (const TsPlaneAxis *axis, const TsEncoder *encoder, double fraction);

/* A level's name, or a date or number with as many digits as a pointer can tell apart. */
char *ts_plane_axis_format (const TsPlaneAxis *axis, double fraction);
