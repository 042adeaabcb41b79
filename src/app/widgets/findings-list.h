/* Findings, each with a button for its cure. It hides while there are none. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_FINDINGS_LIST (ts_findings_list_get_type ())
G_DECLARE_FINAL_TYPE (TsFindingsList, ts_findings_list, TS, FINDINGS_LIST, TsPanel)

GtkWidget *ts_findings_list_new (TsDocument *document, gboolean data_only);
