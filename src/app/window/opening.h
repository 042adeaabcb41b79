/* The ways into a window: the file chooser, recent files, the gallery, pasting and dropping. */

#pragma once

#include "app/window/window.h"

/* Adds the actions and the drop target, and keeps @recent_menu filled. */
void ts_opening_install (TsWindow *window, GMenu *recent_menu);
