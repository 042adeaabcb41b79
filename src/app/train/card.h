/* One card of the Train page. It shows one of its views, each built when first seen, and its title
 * is a switch among those that apply. Its properties are "view", the name of the one on show, and
 * "filling", whether it is asked to fill the page. */

#pragma once

#include "app/train/views.h"
#include "app/widgets/panel.h"

#define TS_TYPE_CARD (ts_card_get_type ())
G_DECLARE_FINAL_TYPE (TsCard, ts_card, TS, CARD, TsPanel)

TsCard *ts_card_new (TsDocument *document, TsCardPlace place);

/* The view on show. */
GtkWidget *ts_card_get_view (TsCard *self);
