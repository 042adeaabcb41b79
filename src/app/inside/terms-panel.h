/* One input: each hidden unit's weighted curve, and the fit that they add up to. */

#pragma once

#include "app/inside/plane-panel.h"

#define TS_TYPE_TERMS_PANEL (ts_terms_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsTermsPanel, ts_terms_panel, TS, TERMS_PANEL, TsPlanePanel)

gboolean ts_terms_panel_applies (TsDocument *document);
