/* The Evaluate page: how well the weights on show do on each part of the data. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_EVALUATE_PAGE (ts_evaluate_page_get_type ())
G_DECLARE_FINAL_TYPE (TsEvaluatePage, ts_evaluate_page, TS, EVALUATE_PAGE, TsPanel)
