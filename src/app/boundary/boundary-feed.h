/* Keeps a boundary up to date in the background: a quick picture of each model, then a fine one if
 * that model stays. */

#pragma once

#include "document/canvas.h"

typedef struct _TsBoundaryFeed TsBoundaryFeed;

typedef void (*TsBoundaryFunc) (gpointer owner, TsBoundary *boundary);

TsBoundaryFeed *ts_boundary_feed_new (TsBoundaryFunc func, gpointer owner);
void ts_boundary_feed_free (TsBoundaryFeed *feed);

/* Drops all that is under way. Nothing follows if @plane is NULL. */
void ts_boundary_feed_restart (TsBoundaryFeed *feed, TsPlane *plane, const TsBoundaryWish *wish);

/* @model must be one for the plane's dataset. */
void ts_boundary_feed_show (TsBoundaryFeed *feed, TsModel *model, gboolean training);
