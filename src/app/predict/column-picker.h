/* Chooses and names the columns of a file of predictions. It emits "changed". */

#pragma once

#include "analysis/evaluate/predictions.h"

#include <gtk/gtk.h>

#define TS_TYPE_COLUMN_PICKER (ts_column_picker_get_type ())
G_DECLARE_FINAL_TYPE (TsColumnPicker, ts_column_picker, TS, COLUMN_PICKER, GtkBox)

/* A column keeps what was chosen for the last of its name. Of the others, the predictions and the
 * identifiers are written. NULL forgets all choices. */
void ts_column_picker_offer (TsColumnPicker *self, const TsPredictions *predictions);

/* Of TsWrittenColumn: the table's, and then the predicted ones. */
GArray *ts_column_picker_dup_columns (TsColumnPicker *self);
