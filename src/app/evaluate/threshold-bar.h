/* For two classes: the threshold, to drag or type, and the costs that can choose it instead. It
 * edits the document's decision. */

#pragma once

#include "analysis/evaluate/evaluation.h"
#include "app/widgets/panel.h"

#define TS_TYPE_THRESHOLD_BAR (ts_threshold_bar_get_type ())
G_DECLARE_FINAL_TYPE (TsThresholdBar, ts_threshold_bar, TS, THRESHOLD_BAR, TsPanel)

/* @evaluation is under that decision. The bar hides if it is NULL or not of two classes. */
void ts_threshold_bar_show (TsThresholdBar *self, TsEvaluation *evaluation);

/* As if the slider were moved there. */
void ts_threshold_bar_slide (TsThresholdBar *self, double threshold);
