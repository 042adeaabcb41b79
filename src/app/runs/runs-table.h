/* The sortable table of runs, in which they are picked, renamed, hidden and deleted. Its actions
 * are runs.delete, for those selected, and runs.delete-others, for all but the one on show.
 *
 * Signals:
 *   changed   which runs are selected or hidden */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_RUNS_TABLE (ts_runs_table_get_type ())
G_DECLARE_FINAL_TYPE (TsRunsTable, ts_runs_table, TS, RUNS_TABLE, TsPanel)

/* Brings the cells up to date with the document. */
void ts_runs_table_refresh (TsRunsTable *self);

/* Holds a reference to each. */
GPtrArray *ts_runs_table_list_selected (TsRunsTable *self);
gboolean ts_runs_table_is_hidden (TsRunRecord *run);
