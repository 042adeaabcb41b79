/* Stands in for the input form where the inputs are a picture: a pad if the pictures are drawings,
 * a row of the data on request, and what the network sees of either. It emits "changed" whenever
 * its record does. */

#pragma once

#include "analysis/pictures/layout.h"

#include <adwaita.h>

#define TS_TYPE_PICTURE_FORM (ts_picture_form_get_type ())
G_DECLARE_FINAL_TYPE (TsPictureForm, ts_picture_form, TS, PICTURE_FORM, AdwBin)

/* @layout has a dataset, or is NULL. The drawing stays, and is fitted to the new frame. */
void ts_picture_form_set_layout (TsPictureForm *self, TsPictureLayout *layout);
const double *ts_picture_form_get_record (TsPictureForm *self);

/* Nothing is drawn, and no row is shown. */
gboolean ts_picture_form_is_blank (TsPictureForm *self);

/* As in input-form.h. */
const char *ts_picture_form_get_example (TsPictureForm *self);
