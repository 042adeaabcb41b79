/* Walks one row through a network and back, as a worked example.
 *
 * Every result is read from the engine's own pass. The working beside it only shows the numbers
 * that went in. */

#pragma once

#include "analysis/network/portrait.h"
#include "analysis/stepper/example.h"
#include "analysis/stepper/step.h"

/* The steps are the inputs, each layer, the loss, and then each layer backward, unless step units
 * bar the way. */
int ts_stepper_count_steps (const TsNetwork *network);
TsPassage ts_stepper_get_passage (const TsStepper *stepper, int position);

/* Finds the dataset's row for the file's data row @number, which counts from 1. */
gboolean ts_stepper_choose_row (TsStepper *stepper, gint64 number, GError **error);

TsStep *ts_stepper_work_out (const TsStepper *stepper, int position);

/* Whether the steps go back, and end in new weights. */
gboolean ts_stepper_goes_back (const TsNetwork *network);

/* The model with those weights. NULL if some of them are not finite. */
TsModel *ts_stepper_apply (const TsStepper *stepper);

/* @n steps from @first on; see ts_step_write(). */
char *ts_stepper_write (const TsStepper *stepper, int first, int n, TsFormulaFormat format);
