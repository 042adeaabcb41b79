/* What both programs do first. */

#pragma once

#include <glib.h>

/* Sets the locale, finds the translations, and prepares for a shortage of memory. */
void ts_startup (void);

/* The path of @name in the build folder, if the program runs from there; else NULL. */
char *ts_startup_find_uninstalled (const char *name);
