/* Lists the rows in one cell of the confusion matrix, as they stand in the file, or as pictures
 * if that is what they are. */

#pragma once

#include "analysis/evaluate/evaluation.h"

#include <adwaita.h>

#define TS_TYPE_ROWS_WINDOW (ts_rows_window_get_type ())
G_DECLARE_FINAL_TYPE (TsRowsWindow, ts_rows_window, TS, ROWS_WINDOW, AdwWindow)

void ts_rows_window_present (GtkWidget *parent, TsEvaluation *evaluation, int actual,
                             int predicted);
