/* The ways into a window: the file chooser, recent files, the gallery, pasting and dropping. */

#pragma once

#include <adwaita.h>

/* Adds the actions and the drop target, and keeps @recent_menu filled. */
void ts_opening_install (GtkWidget *window, GMenu *recent_menu);
