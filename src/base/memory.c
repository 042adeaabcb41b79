#include "base/memory.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define USABLE_SHARE 0.8
#define HUGE_PAGE ((gsize) 2 << 20)

double
ts_memory_get_usable (void)
{
  double bytes = (double) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE);
  struct rlimit limit;

  if (getrlimit (RLIMIT_AS, &limit) == 0)
    bytes = MIN (bytes, limit.rlim_cur);
  if (getrlimit (RLIMIT_DATA, &limit) == 0)
    bytes = MIN (bytes, limit.rlim_cur);
  return USABLE_SHARE * bytes;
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
#ifdef MADV_HUGEPAGE
  gsize lead = -(guintptr) memory % HUGE_PAGE;

  madvise (memory + lead, (bytes - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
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
