/* The boundary's plot with a cursor on it, which follows the pointer or the arrow keys.
 *
 * Signals:
 *   picked (uint)                  a point was clicked; its row in the table, from 1
 *   touched (spot, reach, erase)   with a tool in hand; spot and reach point to a TsSpot
 *   lifted                         the stroke is over */

#pragma once

#include "analysis/boundary/boundary.h"
#include "app/widgets/plot-view.h"

#include <adwaita.h>

typedef enum
{
  TS_TOOL_NONE,
  TS_TOOL_PEN,
  TS_TOOL_ERASER,
} TsTool;

#define TS_TYPE_BOUNDARY_VIEW (ts_boundary_view_get_type ())
G_DECLARE_FINAL_TYPE (TsBoundaryView, ts_boundary_view, TS, BOUNDARY_VIEW, AdwBin)

TsPlotView *ts_boundary_view_get_plot_view (TsBoundaryView *self);

/* Either may be NULL. */
TsBoundary *ts_boundary_view_get_boundary (TsBoundaryView *self);
void ts_boundary_view_set_boundary (TsBoundaryView *self, TsBoundary *boundary);
void ts_boundary_view_set_hard (TsBoundaryView *self, gboolean hard);

/* The pen has the colour of class @label; −1 for none. */
void ts_boundary_view_set_tool (TsBoundaryView *self, TsTool tool, int label);
