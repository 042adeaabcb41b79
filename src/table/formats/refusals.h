/* The errors that several formats share. Each function that only refuses returns FALSE. */

#pragma once

#include <glib.h>

gboolean ts_refuse_damaged (GError **error);
gboolean ts_refuse_no_table (GError **error);

/* Which of a file's @tables the table option means, by name or else by its number. If none, this is
 * -1 and the error lists them. */
int ts_find_table (const char *const *tables, const char *wanted, GError **error);
