/* Appears when loading takes a while, with a way to cancel it. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_PROGRESS (ts_progress_get_type ())
G_DECLARE_FINAL_TYPE (TsProgress, ts_progress, TS, PROGRESS, TsPanel)
