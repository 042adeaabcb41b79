/* Lays out the settings, the transport and the live views. Its properties are "stepping", which
 * puts the stepper beside the network, and "show-sidebar". */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_TRAIN_PAGE (ts_train_page_get_type ())
G_DECLARE_FINAL_TYPE (TsTrainPage, ts_train_page, TS, TRAIN_PAGE, TsPanel)

/* Not grab_focus(), which Tab calls on its way in, and would so skip what comes before. */
void ts_train_page_focus_play (TsTrainPage *self);

/* The widget that holds the cards on show. */
GtkWidget *ts_train_page_get_cards (TsTrainPage *self);
