/* Why a row gets its prediction from the model on show. */

#pragma once

#include "app/explain/explain-panel.h"
#include "app/rows/row-browser.h"

#define TS_TYPE_REASONS_PANEL (ts_reasons_panel_get_type ())
G_DECLARE_FINAL_TYPE (TsReasonsPanel, ts_reasons_panel, TS, REASONS_PANEL, TsExplainPanel)

/* Typed values. They are explained for as long as the model has this @encoder. */
void ts_reasons_panel_show_record (TsReasonsPanel *self, TsEncoder *encoder, const double *record);

/* Gives @browser a panel for its picked row, and a button that shows and hides it. */
void ts_reasons_add_to_browser (TsRowBrowser *browser, TsDocument *document, gboolean shown);

/* Explains a row of @dataset in a popover beside @place, in @parent, which is inside a panel. */
void ts_reasons_pop_up (GtkWidget *parent, const GdkRectangle *place, const TsDataset *dataset,
                        gsize row);
