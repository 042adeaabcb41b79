/* One input of the form: an entry for a number, or a drop-down for a category. It emits "changed"
 * when the user changes its value. */

#pragma once

#include "dataset/encoder.h"

#include <adwaita.h>

#define TS_TYPE_FIELD_ROW (ts_field_row_get_type ())
G_DECLARE_FINAL_TYPE (TsFieldRow, ts_field_row, TS, FIELD_ROW, AdwActionRow)

GtkWidget *ts_field_row_new (TsEncoder *encoder, int input, double value);
int ts_field_row_get_input (TsFieldRow *self);

/* As in a record. Text that is no number counts as missing, and the row says so. */
double ts_field_row_get_value (TsFieldRow *self);
void ts_field_row_set_value (TsFieldRow *self, double value);
