/* The boundary's options: which plane, target and layer to show, and how.
 *
 * Signals:
 *   shaded    the user switched between confidence and hard regions */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_BOUNDARY_OPTIONS (ts_boundary_options_get_type ())
G_DECLARE_FINAL_TYPE (TsBoundaryOptions, ts_boundary_options, TS, BOUNDARY_OPTIONS, TsPanel)

/* Holds the other inputs at the values of a table's @row, from 1, if there are any. */
void ts_boundary_options_hold_row (TsBoundaryOptions *self, guint row);
gboolean ts_boundary_options_get_hard (TsBoundaryOptions *self);
