/* The picture of a network: its art, with names, captions and a legend. */

#pragma once

#include "plot/network/art.h"

/* A TsPlotFunc, whose data is a TsPortrait. */
void ts_network_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                           gpointer portrait);

/* All that goes on top of ts_network_art_draw(). */
void ts_network_plot_annotate (const TsNetworkScene *scene);

/* Dots on their way along the edges. @time counts layers: the signal goes forward until it has
 * passed all of them, and then the error comes back. */
void ts_network_flow_draw (const TsNetworkScene *scene, double time);

/* Picks out one part of a network's picture, and says what it is. */

/* Outlines the part and brings its edges forward. */
void ts_network_highlight_draw (const TsNetworkScene *scene, const TsNetworkHit *hit);

/* A unit enlarged beside itself, or a weight's value beside the point. */
void ts_network_highlight_draw_readout (const TsNetworkScene *scene, const TsNetworkHit *hit,
                                        double x, double y);

/* The read-out's words, a line each. */
char *ts_network_highlight_describe (const TsPortrait *portrait, const TsNetworkHit *hit);
