/* The action that copies the command line which repeats a window's run. */

#pragma once

#include "app/window/window.h"

void ts_copy_command_install (TsWindow *window);
