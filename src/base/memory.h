/* Large allocations, in huge pages where the system has them. One that the machine cannot bear is
 * refused before it is made. */

#pragma once

#include <glib.h>

/* The most bytes that any one thing may take. */
double ts_memory_get_usable (void);
gboolean ts_memory_check (double bytes, GError **error);

/* Uninitialised; free it with g_free(). */
gpointer ts_memory_allocate (gsize n, gsize size, GError **error);

/* Uninitialised, or NULL if memory is short; free it with free(). */
gpointer ts_memory_try_aligned (gsize bytes, gsize alignment);
