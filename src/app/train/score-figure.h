/* The accuracy or R² of the weights shown, on held-out rows where there are any. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_SCORE_FIGURE (ts_score_figure_get_type ())
G_DECLARE_FINAL_TYPE (TsScoreFigure, ts_score_figure, TS, SCORE_FIGURE, TsPanel)
