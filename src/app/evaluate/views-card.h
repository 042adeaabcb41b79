/* A card that shows one of an evaluation's plots, with its title as a switch among those that
 * apply. Its properties are "views", the names that it offers, with spaces between them; and
 * "view", the one on show.
 *
 * Signals:
 *   threshold-dragged (double) */

#pragma once

#include "app/evaluate/plot-card.h"
#include "plot/evaluate/subject.h"

#define TS_TYPE_VIEWS_CARD (ts_views_card_get_type ())
G_DECLARE_FINAL_TYPE (TsViewsCard, ts_views_card, TS, VIEWS_CARD, TsPlotCard)

/* @evaluation may be NULL. */
void ts_views_card_show (TsViewsCard *self, TsEvaluation *evaluation, int target);
