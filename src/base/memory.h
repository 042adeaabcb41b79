/* Large allocations, in huge pages where the system has them. One that the machine cannot bear is
 * refused before it is made. */

#pragma once

#include <glib.h>

/* The most bytes that any one thing may take. */
double ts_memory_get_usable (void);
gboolean ts_memory_check (double bytes, GError **error);

/* How many more bytes the process may take now. The check's message speaks of a network. */
double ts_memory_get_free (void);
gboolean ts_memory_check_free (double bytes, GError **error);

/* Whether allocations fail past a limit, as after `ulimit -v`. */
gboolean ts_memory_is_capped (void);

/* Once prepared, an allocation that fails all the same gives up: it says so, removes unfinished
 * files, and exits. */
void ts_memory_prepare (void);
G_NORETURN void ts_memory_give_up (void);

/* Uninitialised; free it with g_free(). */
gpointer ts_memory_allocate (gsize n, gsize size, GError **error);

/* Uninitialised, or NULL if memory is short; free it with free(). */
gpointer ts_memory_try_aligned (gsize bytes, gsize alignment);
