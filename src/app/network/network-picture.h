/* A network's portrait with its art painted ahead of time, so that a frame only has to copy it. */

#pragma once

#include "app/widgets/plot-view.h"
#include "document/document.h"
#include "plot/network/art.h"

typedef struct
{
  TsFolding *folding;
  TsPictureLayout *image_layout;
  TsDataset *dataset;
  TsPlane *plane;
  TsFocus focus;
  TsNetworkLayout layout;
  TsPalette palette; /* without its font, which only the main thread may use */
  int scale;
} TsNetworkRequest;

typedef struct
{
  TsPortrait *portrait;
  TsPlane *plane; /* of its maps, or NULL */
  TsNetworkLayout layout;
  TsPalette palette;
  cairo_surface_t *art; /* NULL if the view had no size yet */
} TsNetworkPicture;

/* For what @document shows now, which must include a model, as @view would draw it. @last is the
 * picture before, or NULL, and @opened names the columns to show input by input. */
TsNetworkRequest *ts_network_request_new (TsDocument *document, TsPlotView *view,
                                          const TsNetworkPicture *last, GHashTable *opened);
void ts_network_request_free (TsNetworkRequest *request);

/* From any thread. */
TsNetworkPicture *ts_network_picture_new (const TsNetworkRequest *request);
void ts_network_picture_free (TsNetworkPicture *picture);

/* Paints the art afresh if it was made for another size, palette or kind of surface. */
void ts_network_picture_draw (const TsNetworkPicture *picture, cairo_t *cr, double width,
                              double height, const TsPalette *palette);
