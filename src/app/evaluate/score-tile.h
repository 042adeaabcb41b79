/* One part's headline figures, on a button that chooses the part. */

#pragma once

#include "model/score.h"

#include <gtk/gtk.h>

#define TS_TYPE_SCORE_TILE (ts_score_tile_get_type ())
G_DECLARE_FINAL_TYPE (TsScoreTile, ts_score_tile, TS, SCORE_TILE, GtkToggleButton)

/* Hides the tile if @score is NULL. */
void ts_score_tile_show (TsScoreTile *self, TsPart part, const TsScore *score,
                         const TsScore *baseline, gboolean at_threshold);
