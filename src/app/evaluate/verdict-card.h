/* The verdict in a sentence, beside the network's score and those of its yardsticks. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_VERDICT_CARD (ts_verdict_card_get_type ())
G_DECLARE_FINAL_TYPE (TsVerdictCard, ts_verdict_card, TS, VERDICT_CARD, TsPanel)
