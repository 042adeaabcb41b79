/* A list of rows in a window of its own. */

#pragma once

#include "analysis/evaluate/evaluation.h"
#include "table/rows/list.h"

#include <adwaita.h>

#define TS_TYPE_ROWS_WINDOW (ts_rows_window_get_type ())
G_DECLARE_FINAL_TYPE (TsRowsWindow, ts_rows_window, TS, ROWS_WINDOW, AdwWindow)

/* @part is named beside the number of rows. */
void ts_rows_window_present_list (GtkWidget *parent, const char *title, TsPart part,
                                  TsRowList *list);

/* Those in one cell of the confusion matrix, also as pictures if that is what they are. */
void ts_rows_window_present (GtkWidget *parent, TsEvaluation *evaluation, int actual,
                             int predicted);
