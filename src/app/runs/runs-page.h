/* Which attempt is best? The table of runs, their curves overlaid, and the search. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_RUNS_PAGE (ts_runs_page_get_type ())
G_DECLARE_FINAL_TYPE (TsRunsPage, ts_runs_page, TS, RUNS_PAGE, TsPanel)
