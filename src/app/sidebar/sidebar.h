/* The target and a row for each setting that applies, made from the table of settings. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_SIDEBAR (ts_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (TsSidebar, ts_sidebar, TS, SIDEBAR, TsPanel)
