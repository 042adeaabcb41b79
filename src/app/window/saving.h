/* The ways out of a window: the model file and the exports. They are written in the background,
 * one at a time. */

#pragma once

#include "app/window/window.h"

typedef enum
{
  TS_SAVE_MODEL,
  TS_SAVE_ONNX,
  TS_SAVE_C,
  TS_SAVE_HISTORY,
} TsSaveKind;

typedef void (*TsWindowFunc) (TsWindow *window);

void ts_saving_install (TsWindow *window);

/* Writes @path, as the actions do once it is chosen. */
void ts_saving_write (TsWindow *window, TsSaveKind kind, const char *path);

/* Offers to save unsaved work, and calls @then once it is saved or given up. */
void ts_saving_ask (TsWindow *window, TsWindowFunc then);
