/* Predicts every row of a chosen file into another, in the background. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_FILE_PANEL (ts_file_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsFilePanel, ts_file_panel, TS, FILE_PANEL, TsPanel)

/* What its two file dialogs lead to. Saving does nothing until the file has been found readable. */
void ts_file_panel_open (TsFilePanel *self, const char *path);
void ts_file_panel_save (TsFilePanel *self, const char *path);
