/* The main window: a header bar, the five pages, and the document that they share. */

#pragma once

#include "document/draft.h"

#include <adwaita.h>

#define TS_TYPE_WINDOW (ts_window_get_type ())
G_DECLARE_FINAL_TYPE (TsWindow, ts_window, TS, WINDOW, AdwApplicationWindow)

TsWindow *ts_window_new (GtkApplication *application);
TsDocument *ts_window_get_document (TsWindow *self);
TsDraft *ts_window_get_draft (TsWindow *self);

/* Asks nothing, and leaves any unsaved work to be offered at the next start. */
void ts_window_close_leaving_draft (TsWindow *self);
