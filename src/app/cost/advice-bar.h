/* Says what is wrong with the run and offers the cure. It has no height while all is well. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_ADVICE_BAR (ts_advice_bar_get_type ())
G_DECLARE_FINAL_TYPE (TsAdviceBar, ts_advice_bar, TS, ADVICE_BAR, TsPanel)
