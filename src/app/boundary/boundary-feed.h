/* Keeps a boundary up to date in the background: a quick picture of each model, then a fine one if
 * that model stays. */

#pragma once

#include "document/canvas.h"
#include "run/snapshot.h"

typedef struct _TsBoundaryFeed TsBoundaryFeed;

/* @better is NULL, or a plane with more to see than one that was left to the data. */
typedef void (*TsBoundaryFunc) (gpointer owner, TsBoundary *boundary, TsPlane *better);

TsBoundaryFeed *ts_boundary_feed_new (TsBoundaryFunc func, gpointer owner);
void ts_boundary_feed_free (TsBoundaryFeed *feed);

/* Drops all that is under way. Nothing follows if @plane is NULL. */
void ts_boundary_feed_restart (TsBoundaryFeed *feed, TsPlane *plane, const TsBoundaryWish *wish);

/* @model must be one for the plane's dataset. @update is as from ts_document_get_update(). */
void ts_boundary_feed_show (TsBoundaryFeed *feed, TsModel *model, TsSnapshot *update,
                            gboolean training);
