/* Exports a run's animation: plays its timeline in the cards on show, and saves them as a GIF. */

#pragma once

#include "document/document.h"

#include <gtk/gtk.h>

gboolean ts_recording_is_possible (TsDocument *document);

/* Gives @window the action export-animation, which asks for a file, and record (s), which is told
 * its path. @cards is what they film. */
void ts_recording_install (GtkWidget *window, GtkWidget *cards);
