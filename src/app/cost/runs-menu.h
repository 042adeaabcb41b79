/* The menu that restores an earlier run, or leads to the Runs page. */

#pragma once

#include "document/document.h"
#include "plot/cost/cost.h"

#include <gtk/gtk.h>

/* Gives @button the menu, and its action runs.restore. */
void ts_runs_menu_attach (GtkMenuButton *button, TsDocument *document);

/* The few newest runs beside the one on show, the oldest first. The array borrows them. */
GPtrArray *ts_runs_menu_list (TsDocument *document);

/* The run on show over those, which are put in @earlier, an array of TsCostRun. Valid until the
 * document next changes. */
TsCostPlot ts_runs_menu_describe (TsDocument *document, GArray *earlier);
