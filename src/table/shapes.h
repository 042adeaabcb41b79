/* The generated samples: points in a square about twelve units wide, the same on every run. */

#pragma once

#include <glib.h>

typedef struct _TsShape TsShape;

extern const TsShape ts_shape_circles, ts_shape_moons, ts_shape_spiral, ts_shape_blobs,
    ts_shape_checker, ts_shape_plane, ts_shape_waves, ts_shape_sine;

/* As CSV. @noise runs from 0 to 1. */
GBytes *ts_shape_generate (const TsShape *shape, int rows, double noise);
