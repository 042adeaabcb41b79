/* The window's actions that drive a run and tell how it stands: train, step, reset, draw and
 * status. Scripts reach them over D-Bus. */

#pragma once

#include "app/window/window.h"

void ts_run_actions_install (TsWindow *window);
