/* The table of predictions, for the open data or another file. It saves the rows that it shows. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_PREDICTIONS_PANEL (ts_predictions_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsPredictionsPanel, ts_predictions_panel, TS, PREDICTIONS_PANEL, TsPanel)

/* What its two file dialogs lead to. A NULL @path goes back to the open data. Saving does nothing
 * until there are rows and columns to save. */
void ts_predictions_panel_open (TsPredictionsPanel *self, const char *path);
void ts_predictions_panel_save (TsPredictionsPanel *self, const char *path);
