/* An album as a grid of pictures, with a heading over each class. Only the pictures in view are
 * read, so its length costs nothing. */

#pragma once

#include "analysis/pictures/album.h"
#include "plot/pictures/picture.h"

typedef struct
{
  TsAlbum *album;
  TsPictureLayout *layout;
  double scroll_x, scroll_y;
  gboolean whole_lines; /* for a figure: a line that would be cut is left out */
} TsSheet;

typedef struct
{
  double heading; /* the height of what stays above the pictures */
  double lane;    /* from one lane to the next */
  int across;     /* pictures side by side in a lane */
  double tile_width, tile_height;
  double pitch_x, pitch_y;
  double width, height; /* of all there is to scroll through */
} TsSheetGrid;

TsSheetGrid ts_sheet_lay_out (const TsSheet *sheet, double width, const TsPalette *palette);

/* Where a picture lies in the view. */
TsRect ts_sheet_get_tile (const TsSheet *sheet, const TsSheetGrid *grid, int lane, gssize index);

/* The picture under a point of the view, or NULL. */
const TsAlbumItem *ts_sheet_find (const TsSheet *sheet, const TsSheetGrid *grid, double x, double y,
                                  int *lane, gssize *index);

/* A TsPlotFunc for a TsSheet. */
void ts_sheet_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                    gpointer data);

/* The same for a file, which cannot scroll: a few pictures are enlarged, and none is cut. */
void ts_sheet_draw_figure (cairo_t *cr, double width, double height, const TsPalette *palette,
                           gpointer data);
