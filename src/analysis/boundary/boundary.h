/* All that the decision boundary's picture shows of one model on one plane. Immutable once handed
 * out, and reference-counted. Computing one may take a while: do it off the main thread. */

#pragma once

#include "analysis/boundary/regions.h"
#include "base/counted.h"

#define TS_CURVE_STEPS 240

/* The row of a point that was only just drawn. */
#define TS_POINT_UNKNOWN G_MAXSIZE

typedef struct
{
  TsSpot spot;
  gsize row; /* of the dataset */
  TsJudgement truth;
  TsJudgement predicted; /* from all of the row's inputs, not just its place on the plane */
  gboolean held_out;
  gboolean mistaken;
  gboolean used; /* by the single update that led here */
} TsPoint;

typedef struct
{
  TsPlane *plane;      /* NULL on a blank canvas */
  TsPlaneAxis axes[2]; /* as drawn: over a single input stands the answer */
  int target;
  GStrv classes;     /* NULL where a value is predicted… */
  TsPlaneAxis scale; /* …whose levels are fractions of this */
  GArray *points;    /* of TsPoint */
  TsRegions *regions;
  TsRegions *earlier; /* before that update, if it moved them; else NULL */
  gboolean untrained; /* the weights are still those drawn, whose mistakes mean nothing */

  /* Over a single input: n_curves × (TS_CURVE_STEPS + 1) heights, as in a spot. A lone curve is
   * the value or the second class's probability; else there is one for each of the first classes.
   */
  int n_curves;
  float *curves;
} TsBoundary;

typedef enum
{
  TS_DETAIL_LIVE, /* quick enough to follow training */
  TS_DETAIL_FINE,
} TsDetail;

/* @target picks one of several. With a NULL @model there are only the points. NULL if @job is
 * cancelled. */
TsBoundary *ts_boundary_new (TsPlane *plane, const TsModel *model, int target, TsDetail detail,
                             TsJob *job);

/* Two axes and two classes, with nothing on them. */
TsBoundary *ts_boundary_new_blank (void);

/* The same with other @points and @classes, both of which it takes. */
TsBoundary *ts_boundary_derive (const TsBoundary *boundary, GArray *points, GStrv classes,
                                gboolean keep_predictions);
TS_DECLARE_COUNTED (TsBoundary, ts_boundary)

gboolean ts_boundary_has_one_input (const TsBoundary *boundary);

/* A value is predicted, over two inputs or over one. */
gboolean ts_boundary_is_surface (const TsBoundary *boundary);
gboolean ts_boundary_is_fitted_curve (const TsBoundary *boundary);

/* Whether its axes are in the same units, so that a step along either should look as long. */
gboolean ts_boundary_keeps_aspect (const TsBoundary *boundary);

/* Where a point with this @truth stands over a single input, before anything is predicted. */
float ts_boundary_get_height (const TsBoundary *boundary, TsJudgement truth);

/* The nearest point within an ellipse whose half axes are @reach, or NULL. */
const TsPoint *ts_boundary_find_point (const TsBoundary *boundary, TsSpot spot, TsSpot reach);

/* The decision boundary in words: translated plain text. */

/* @boundary may be NULL. */
const char *ts_boundary_get_title (const TsBoundary *boundary);

/* What the picture leaves out: how the plane was cut, and how many rows are shown. No more than
 * two short phrases, and often none. */
GStrv ts_boundary_list_captions (const TsBoundary *boundary);

/* For those who can't see the picture. */
char *ts_boundary_summarize (const TsBoundary *boundary);

/* Lines for a read-out. */
char *ts_boundary_describe_spot (const TsBoundary *boundary, TsSpot spot);
char *ts_boundary_describe_point (const TsBoundary *boundary, const TsPoint *point);
