/* Save as Handout: asks for a title and instructions, and writes them with what the window shows.
 */

#pragma once

#include <adwaita.h>

void ts_handout_dialog_install (GtkWidget *window);

/* Writes @path in the background, as the action does once it is chosen. */
void ts_handout_dialog_write (GtkWidget *window, const char *path);
