#include "base/memory.h"

#include "base/error.h"
#include "base/output.h"
#include "base/system.h"

#include <glib/gi18n.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

#define USABLE_SHARE 0.8
#define HUGE_PAGE ((gsize) 2 << 20)

static double
get_limit (int resource)
{
  struct rlimit limit;

  return getrlimit (resource, &limit) == 0 ? (double) limit.rlim_cur : INFINITY;
}

static double
get_cap (void)
{
  return fmin (get_limit (RLIMIT_AS), get_limit (RLIMIT_DATA));
}

gboolean
ts_memory_is_capped (void)
{
  return get_cap () < (double) RLIM_INFINITY;
}

double
ts_memory_get_usable (void)
{
  return USABLE_SHARE * fmin (ts_system_get_memory (), get_cap ());
}

double
ts_memory_get_free (void)
{
  TsMemoryUse use = ts_system_get_memory_use ();

  return fmin (ts_system_get_memory () - use.resident,
               fmin (get_limit (RLIMIT_AS) - use.mapped, get_limit (RLIMIT_DATA) - use.data));
}

gboolean
ts_memory_check_free (double bytes, GError **error)
{
  double left = ts_memory_get_free ();
  g_autofree char *needed = g_format_size (MIN (bytes, 1e19));
  g_autofree char *available = g_format_size (MAX (left, 0));

  if (bytes <= left)
    return TRUE;

  g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE,
               _ ("This network needs about %s more memory, but only %s is left. Use a smaller "
                  "one, or give Thetascope more memory."),
               needed, available);
  return FALSE;
}

/* Translated beforehand, since that takes memory. */
static const char *last_words = "";

void
ts_memory_give_up (void)
{
  fprintf (stderr, "%s\n", last_words);
  ts_output_exit (EXIT_FAILURE);
}

/* GLib reports a failed allocation, or a thread that got no stack, as a fatal error. */
static void
on_fatal_error (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  if (strstr (message, "failed to allocate") != NULL || strstr (message, "creating thread") != NULL)
    ts_memory_give_up ();
  g_log_default_handler (domain, level, message, NULL);
}

void
ts_memory_prepare (void)
{
  last_words = _ ("Thetascope has run out of memory. Use fewer rows or a smaller network, or give "
                  "it more memory.");
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                     on_fatal_error, NULL);

  /* Left to itself, Jansson would call a good file damaged, or leave a value out of a new one. */
  json_set_alloc_funcs (g_malloc, g_free);
  if (ts_memory_is_capped ())
    ts_system_share_heap ();
}

static void
refuse (double bytes, GError **error)
{
  g_autofree char *size = g_format_size (MIN (bytes, 1e19));

  g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE,
               _ ("The data needs at least %s of memory, which this computer cannot give. "
                  "Use fewer rows or columns."),
               size);
}

gboolean
ts_memory_check (double bytes, GError **error)
{
  if (bytes <= ts_memory_get_usable ())
    return TRUE;
  refuse (bytes, error);
  return FALSE;
}

/* Small pages are slow to fill, one fault at a time, and a matrix product strides over more of them
 * than the processor can keep track of. Only the whole huge pages inside the block are affected. */
static void
ask_for_huge_pages (char *memory, gsize bytes)
{
  gsize lead = -(guintptr) memory % HUGE_PAGE;

  ts_system_prefer_huge_pages (memory + lead, (bytes - lead) / HUGE_PAGE * HUGE_PAGE);
}

gpointer
ts_memory_allocate (gsize n, gsize size, GError **error)
{
  gpointer memory;

  if (!ts_memory_check ((double) n * size, error))
    return NULL;
  memory = g_try_malloc (MAX (n * size, 1));
  if (memory == NULL)
    refuse ((double) n * size, error);
  else if (n * size >= 4 * HUGE_PAGE)
    ask_for_huge_pages (memory, n * size);
  return memory;
}

gpointer
ts_memory_try_aligned (gsize bytes, gsize alignment)
{
  gsize unit = bytes >= HUGE_PAGE / 2 ? HUGE_PAGE : alignment;
  gsize padded = (bytes + unit - 1) / unit * unit;
  gpointer memory = aligned_alloc (unit, padded);

  if (memory != NULL && unit == HUGE_PAGE)
    ask_for_huge_pages (memory, padded);
  return memory;
}
