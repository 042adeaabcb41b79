/* A slider from one epoch a second to no limit. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_PACE_CONTROL (ts_pace_control_get_type ())
G_DECLARE_FINAL_TYPE (TsPaceControl, ts_pace_control, TS, PACE_CONTROL, TsPanel)
