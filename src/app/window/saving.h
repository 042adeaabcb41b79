/* The ways out of a window: the model file and the exports. They are written in the background,
 * one at a time. */

#pragma once

#include <adwaita.h>

typedef enum
{
  TS_SAVE_MODEL,
  TS_SAVE_ONNX,
  TS_SAVE_C,
  TS_SAVE_HISTORY,
  TS_SAVE_REPORT,
} TsSaveKind;

/* Adds the actions, and the questions that come before unsaved work is closed or replaced. */
void ts_saving_install (GtkWidget *window);

/* Writes @path, as the actions do once it is chosen. */
void ts_saving_write (gpointer window, TsSaveKind kind, const char *path);
