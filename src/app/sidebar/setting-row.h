/* Edits one setting with the control that its kind calls for. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_SETTING_ROW (ts_setting_row_get_type ())
G_DECLARE_FINAL_TYPE (TsSettingRow, ts_setting_row, TS, SETTING_ROW, TsPanel)

GtkWidget *ts_setting_row_new (TsDocument *document, TsSetting setting);
