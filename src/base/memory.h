/* Refuses an allocation that the machine cannot bear, before making it. */

#pragma once

#include <glib.h>

gboolean ts_memory_check (double bytes, GError **error);

/* Uninitialised; free it with g_free(). */
gpointer ts_memory_allocate (gsize n, gsize size, GError **error);
