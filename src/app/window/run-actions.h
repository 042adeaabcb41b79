/* The window's actions that drive a run and tell how it stands: train, step, reset, draw and
 * status. Scripts reach them over D-Bus. */

#pragma once

#include <adwaita.h>

void ts_run_actions_install (GtkWidget *window);
