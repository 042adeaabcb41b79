/* How much each column matters, measured in the background while the card is on screen.
 *
 * It emits "column-chosen" (name, by_user) for the most important column, and for one clicked. */

#pragma once

#include "analysis/evaluate/evaluation.h"
#include "app/evaluate/plot-card.h"

#define TS_TYPE_IMPORTANCE_CARD (ts_importance_card_get_type ())
G_DECLARE_FINAL_TYPE (TsImportanceCard, ts_importance_card, TS, IMPORTANCE_CARD, TsPlotCard)

/* Measures that evaluation's model on its part. May be NULL. */
void ts_importance_card_set_evaluation (TsImportanceCard *self, TsEvaluation *evaluation);
