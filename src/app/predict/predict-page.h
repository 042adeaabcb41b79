/* The Predict page: a form that answers as one types, and predictions for a whole file. It needs a
 * model but no data. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_PREDICT_PAGE (ts_predict_page_get_type ())
G_DECLARE_FINAL_TYPE (TsPredictPage, ts_predict_page, TS, PREDICT_PAGE, TsPanel)
