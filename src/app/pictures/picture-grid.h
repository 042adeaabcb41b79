/* An album in a scrolled window. The pointer or the arrow keys pick a picture to be told about. */

#pragma once

#include "app/widgets/scrolled-plot.h"
#include "plot/pictures/sheet.h"

#define TS_TYPE_PICTURE_GRID (ts_picture_grid_get_type ())
G_DECLARE_FINAL_TYPE (TsPictureGrid, ts_picture_grid, TS, PICTURE_GRID, TsScrolledPlot)

/* Both are of one dataset, or both NULL. Keeps its place while the dataset stays the same. */
void ts_picture_grid_show (TsPictureGrid *self, TsAlbum *album, TsPictureLayout *layout);
const TsSheet *ts_picture_grid_get_sheet (TsPictureGrid *self);
