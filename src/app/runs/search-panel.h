/* Searches for the hidden size, plots the candidates as they finish, and trains the best one or
 * any that is clicked. A search goes on while the panel is hidden. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_SEARCH_PANEL (ts_search_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsSearchPanel, ts_search_panel, TS, SEARCH_PANEL, TsPanel)
