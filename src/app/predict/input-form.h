/* A field for each of a model's inputs. Of many, it builds only those that are searched for or
 * scrolled to. It emits "changed" whenever its record does. */

#pragma once

#include "dataset/dataset.h"

#include <adwaita.h>

#define TS_TYPE_INPUT_FORM (ts_input_form_get_type ())
G_DECLARE_FINAL_TYPE (TsInputForm, ts_input_form, TS, INPUT_FORM, AdwBin)

/* Another encoder starts over from typical values. @dataset supplies examples, and may be NULL. */
void ts_input_form_set_inputs (TsInputForm *self, TsEncoder *encoder, TsDataset *dataset);
const double *ts_input_form_get_record (TsInputForm *self);

/* Where the values came from and what the truth is, while they are an example's; else NULL. */
const char *ts_input_form_get_example (TsInputForm *self);
