/* The bar that offers a newcomer the first lesson, and says what to do after the first training. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_LESSON_OFFER (ts_lesson_offer_get_type ())
G_DECLARE_FINAL_TYPE (TsLessonOffer, ts_lesson_offer, TS, LESSON_OFFER, TsPanel)

/* Does nothing once the offer has been withdrawn, in any window. */
void ts_lesson_offer_make (GtkWidget *window);
void ts_lesson_offer_withdraw (GtkWidget *window);
