/* The noise and size of a generated sample. Hidden for any other data. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_SAMPLE_CONTROLS (ts_sample_controls_get_type ())
G_DECLARE_FINAL_TYPE (TsSampleControls, ts_sample_controls, TS, SAMPLE_CONTROLS, TsPanel)
