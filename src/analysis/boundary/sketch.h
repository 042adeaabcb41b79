/* A copy of a table whose points are being drawn and erased by hand, stroke by stroke.
 * Its canvas is the boundary on show, which says what a spot means. */

#pragma once

#include "analysis/boundary/boundary.h"

typedef struct _TsSketch TsSketch;

/* Why points can't be drawn on @canvas, translated; NULL if they can. A @sketch that is under
 * way, unlike NULL, may outgrow the limits on size. */
const char *ts_sketch_find_obstacle (const TsSketch *sketch, const TsBoundary *canvas);

TsSketch *ts_sketch_new (TsBoundary *canvas);
TS_DECLARE_COUNTED (TsSketch, ts_sketch)

/* Another view of the sketch's own data, with no obstacle. */
void ts_sketch_set_canvas (TsSketch *sketch, TsBoundary *canvas);

/* Makes @choice cut the plane of the canvas again, between the same values. */
void ts_sketch_pin_plane (const TsSketch *sketch, TsPlaneChoice *choice);

/* The canvas's classes, then those that have no point yet; NULL where a value is predicted. */
const char *const *ts_sketch_get_classes (const TsSketch *sketch);

/* Returns the new class's number, or −1 if there are as many as can be told apart. */
int ts_sketch_add_class (TsSketch *sketch);

/* @answer is a class or a number; a curve's point stands at its own value, and needs none. */
void ts_sketch_add (TsSketch *sketch, TsSpot spot, const char *answer);

/* Removes the points within an ellipse whose half axes are @reach. */
void ts_sketch_erase (TsSketch *sketch, TsSpot spot, TsSpot reach);
void ts_sketch_erase_all (TsSketch *sketch);

/* Returns whether the points changed. */
gboolean ts_sketch_end_stroke (TsSketch *sketch);

/* The points stay as they were after every stroke, to go back to. Stroke 0 is the beginning. */
guint ts_sketch_get_stroke (const TsSketch *sketch);
void ts_sketch_go_to_stroke (TsSketch *sketch, guint stroke);

/* The points as a source to open under @options; at stroke 0, the one that the sketch began from.
 * NULL while all the points have the same answer, which leaves nothing to learn. */
TsSource *ts_sketch_get_source (const TsSketch *sketch, const TsDataOptions **options);

/* Goes to the stroke whose points @data holds, read as they were meant. FALSE if there is none. */
gboolean ts_sketch_recognize (TsSketch *sketch, const TsData *data);

/* The canvas, with the points that it does not know of yet. */
TsBoundary *ts_sketch_preview (const TsSketch *sketch);
