/* Gives the model on show its run's decision, and a calibration if it lacks one, as an earlier
 * epoch's does. Measuring that happens in the background. */

#pragma once

#include "model/model.h"

typedef struct _TsDecider TsDecider;

/* @func is called when a calibration has arrived. */
TsDecider *ts_decider_new (void (*func) (gpointer owner), gpointer owner);
void ts_decider_free (TsDecider *decider);

/* Borrowed, and the same object until something changes. @model may be NULL. It is measured on
 * @dataset, unless that is NULL. */
TsModel *ts_decider_get_model (TsDecider *decider, TsModel *model, const TsDecision *decision,
                               TsDataset *dataset);
