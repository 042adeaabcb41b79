/* The main window: a header bar, the four pages, and the document that they share. */

#pragma once

#include "document/document.h"

#include <adwaita.h>

#define TS_TYPE_WINDOW (ts_window_get_type ())
G_DECLARE_FINAL_TYPE (TsWindow, ts_window, TS, WINDOW, AdwApplicationWindow)

TsWindow *ts_window_new (GtkApplication *application);
TsDocument *ts_window_get_document (TsWindow *self);

/* Shows that a file is being written, and keeps another from being started. */
void ts_window_begin_saving (TsWindow *self);

/* Closes the window if that was asked for meanwhile, unless there is a message to read. */
void ts_window_end_saving (TsWindow *self, gboolean has_message);
