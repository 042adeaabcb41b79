/* The cost J over a plane through a run's latest weights, with the paths of runs projected on it.
 */

#pragma once

#include "analysis/plane/components.h"
#include "analysis/training/relief.h"
#include "run/path.h"

typedef struct
{
  gint64 epoch;
  double place[2];
  gboolean wild; /* the run was blowing up, so the picture need not hold this */
} TsSurfacePoint;

typedef struct
{
  TsSnapshot *snapshot;
  char *name;
  int color;
} TsSurfaceRun;

/* What to draw. */
typedef struct
{
  GArray *runs;     /* of TsSurfaceRun; the first is the one on show, and has its dataset */
  gboolean chosen;  /* over these two weights, and not the paths' principal directions */
  gsize weights[2]; /* places in the flat vector */
} TsSurfaceWish;

typedef struct
{
  char *name;
  int color;
  GArray *points; /* of TsSurfacePoint */
} TsSurfacePath;

/* Immutable and reference-counted. */
typedef struct
{
  TsModel *model; /* the plane passes through its weights */
  TsDataset *dataset;
  gboolean complete;        /* there are only two parameters, so nothing is left out */
  gsize weights[2];         /* along the axes, unless there are components */
  TsComponents *components; /* or NULL */
  char *titles[2];
  double low[2], span; /* the square that is shown */
  gsize n_rows;        /* that J is measured on */
  TsRelief *relief;    /* NULL while there is no path to take directions from */
  GArray *paths;       /* of TsSurfacePath, in the order of the runs */
} TsSurface;

TsSurfaceWish *ts_surface_wish_new (void);
void ts_surface_wish_free (TsSurfaceWish *wish);

/* Leaves out a run whose weights mean something else than those of the first. */
void ts_surface_wish_add (TsSurfaceWish *wish, TsSnapshot *snapshot, const char *name, int color);

/* Holds still where @previous, which may be NULL, allows. NULL if @job is cancelled. */
TsSurface *ts_surface_new (const TsSurfaceWish *wish, TsPathFinder *finder,
                           const TsSurface *previous, TsJob *job);
TS_DECLARE_COUNTED (TsSurface, ts_surface)

/* The network at a place on the plane. */
TsModel *ts_surface_dup_model (const TsSurface *surface, const double place[2]);

/* A few words on what the plane is. */
char *ts_surface_dup_caption (const TsSurface *surface);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsSurfaceWish, ts_surface_wish_free)
