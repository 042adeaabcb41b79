/* The table, what was decided about it and why, and the means to overrule each decision. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_DATA_PAGE (ts_data_page_get_type ())
G_DECLARE_FINAL_TYPE (TsDataPage, ts_data_page, TS, DATA_PAGE, TsPanel)
