/* A square to draw on with the pointer or the keyboard. It emits "changed" whenever its strokes
 * do. */

#pragma once

#include "analysis/pictures/hand.h"

#include <adwaita.h>

#define TS_TYPE_PAD (ts_pad_get_type ())
G_DECLARE_FINAL_TYPE (TsPad, ts_pad, TS, PAD, AdwBin)

/* Of TsPenPoint, from 0 to 1 each way. */
const GArray *ts_pad_get_points (TsPad *self);
void ts_pad_clear (TsPad *self);
