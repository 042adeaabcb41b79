/* Which rows are held out and why, with the controls that overrule it. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_SPLIT_PANEL (ts_split_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsSplitPanel, ts_split_panel, TS, SPLIT_PANEL, TsPanel)
