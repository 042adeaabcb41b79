/* A source that could not be opened: the cause, its lines as they stand, and the ways out. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_FAILURE_PANEL (ts_failure_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsFailurePanel, ts_failure_panel, TS, FAILURE_PANEL, TsPanel)

/* Reads the failure's source again, in the way that suits what was being tried. */
void ts_failure_panel_retry (TsFailurePanel *self, const TsDataOptions *options);
