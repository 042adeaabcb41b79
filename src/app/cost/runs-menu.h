/* The menu that restores or clears a document's earlier runs. */

#pragma once

#include "document/document.h"

#include <gtk/gtk.h>

/* Gives @button the menu, and its actions runs.restore and runs.forget. */
void ts_runs_menu_attach (GtkMenuButton *button, TsDocument *document);

/* The few newest runs beside the one on show, the oldest first. The array borrows them. */
GPtrArray *ts_runs_menu_list (TsDocument *document);
