/* Chooses what a number or a date gives the network beside its own value. */

#pragma once

#include "dataset/encoder.h"
#include "dataset/moments.h"
#include "dataset/preparation.h"

/* As many as a date can have: its trend, four waves each for the season and the time of day, and
 * the weekdays. */
#define TS_MAX_DATE_FEATURES 16

/* Fills in the extras of @input, whose range and limits are set, from the training @rows, over
 * which it has @moments. */
void ts_input_choose_features (TsInput *input, const TsData *data, TsRowSet rows,
                               const TsMoments *moments, const TsPreparation *preparation);
