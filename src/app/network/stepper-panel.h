/* The card that walks one row forward and back. While it is on screen, it sets the document's
 * focus. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_STEPPER_PANEL (ts_stepper_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsStepperPanel, ts_stepper_panel, TS, STEPPER_PANEL, TsPanel)

/* Goes to the first step. */
void ts_stepper_panel_rewind (TsStepperPanel *self);
