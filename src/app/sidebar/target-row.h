/* Chooses the column to predict. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_TARGET_ROW (ts_target_row_get_type ())
G_DECLARE_FINAL_TYPE (TsTargetRow, ts_target_row, TS, TARGET_ROW, TsPanel)
