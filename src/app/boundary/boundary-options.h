/* The boundary's options: which plane, target and layer to show, and how.
 *
 * Signals:
 *   changed   the user wishes for another view
 *   shaded    the user switched between confidence and hard regions */

#pragma once

#include "app/boundary/boundary-feed.h"
#include "app/widgets/panel.h"

#define TS_TYPE_BOUNDARY_OPTIONS (ts_boundary_options_get_type ())
G_DECLARE_FINAL_TYPE (TsBoundaryOptions, ts_boundary_options, TS, BOUNDARY_OPTIONS, TsPanel)

/* The wish for @dataset, which is the last one as long as the columns are the same. */
TsBoundaryWish ts_boundary_options_get_wish (TsBoundaryOptions *self, TsDataset *dataset);
void ts_boundary_options_forget_wish (TsBoundaryOptions *self);

/* Shows what the wish came to. */
void ts_boundary_options_set_plane (TsBoundaryOptions *self, TsPlane *plane);

/* Holds the other inputs at the values of a table's @row, from 1, if there are any. */
void ts_boundary_options_hold_row (TsBoundaryOptions *self, guint row);
gboolean ts_boundary_options_get_hard (TsBoundaryOptions *self);
