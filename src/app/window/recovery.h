/* Offers the drafts that windows left behind when they were killed. */

#pragma once

#include "app/window/window.h"

/* With @reuse, the first draft opens in @window itself; the others get windows of their own. */
void ts_recovery_offer (TsWindow *window, gboolean reuse);
