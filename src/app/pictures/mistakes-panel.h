/* The card that shows the pictures which the model on show gets wrong. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_MISTAKES_PANEL (ts_mistakes_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsMistakesPanel, ts_mistakes_panel, TS, MISTAKES_PANEL, TsPanel)

/* Whether the document's rows are pictures, each of a class. */
gboolean ts_mistakes_panel_applies (TsDocument *document);
