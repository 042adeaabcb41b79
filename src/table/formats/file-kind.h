/* Knows workbooks, archives, pictures and the like by their first bytes. */

#pragma once

#include <glib.h>

/* Fails, saying what to do, if a file that begins with @text is plainly no table. */
gboolean ts_file_kind_check (const char *text, GError **error);
