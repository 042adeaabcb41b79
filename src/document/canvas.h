/* The plane on which a document's views show its inputs, and the points drawn on it by hand. */

#pragma once

#include "analysis/boundary/sketch.h"

/* What the user asked to see. It holds for as long as the columns stay the same. */
typedef struct
{
  TsPlaneChoice choice;
  int target;
  int layer; /* the hidden layer whose view is shown, from 1; or 0 */
} TsBoundaryWish;

typedef struct _TsCanvas TsCanvas;

/* @func is called when a plane has been computed. */
TsCanvas *ts_canvas_new (void (*func) (gpointer owner), gpointer owner);
void ts_canvas_free (TsCanvas *canvas);

/* Drops the drawing unless @dataset came from it. A NULL @dataset only drops the plane. */
void ts_canvas_set_dataset (TsCanvas *canvas, TsDataset *dataset);

/* Forgets the drawing and the wish, and with @blank begins an empty drawing. */
void ts_canvas_clear (TsCanvas *canvas, gboolean blank);

TsPlane *ts_canvas_get_plane (const TsCanvas *canvas);
const TsBoundaryWish *ts_canvas_get_wish (const TsCanvas *canvas);
void ts_canvas_set_wish (TsCanvas *canvas, const TsBoundaryWish *wish);

/* Begins or carries on the drawing on @boundary, unless that has an obstacle or is out of date. */
void ts_canvas_draw_on (TsCanvas *canvas, TsBoundary *boundary);
TsSketch *ts_canvas_get_sketch (const TsCanvas *canvas);

/* Takes up an earlier drawing again, as it was after @stroke. */
void ts_canvas_restore_sketch (TsCanvas *canvas, TsSketch *sketch, guint stroke);
