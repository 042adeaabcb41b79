/* The action that copies the command line which repeats a window's run. */

#pragma once

#include <adwaita.h>

void ts_copy_command_install (GtkWidget *window);
