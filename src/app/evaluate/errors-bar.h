/* For regression: the share of rows that intervals are to hold, how they do, and the way to the
 * worst rows. With several targets it picks the one to look at.
 *
 * Signals:
 *   target-chosen */

#pragma once

#include "analysis/evaluate/evaluation.h"
#include "app/widgets/panel.h"

#define TS_TYPE_ERRORS_BAR (ts_errors_bar_get_type ())
G_DECLARE_FINAL_TYPE (TsErrorsBar, ts_errors_bar, TS, ERRORS_BAR, TsPanel)

/* The bar hides if @evaluation is NULL or not of a regression. */
void ts_errors_bar_show (TsErrorsBar *self, TsEvaluation *evaluation);
int ts_errors_bar_get_target (TsErrorsBar *self);
