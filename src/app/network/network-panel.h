/* The card that draws the network, and lets its weights be read and typed. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_NETWORK_PANEL (ts_network_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsNetworkPanel, ts_network_panel, TS, NETWORK_PANEL, TsPanel)
