#include "base/system.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

/* Where there are no such files, as on other systems, the numbers keep their values. */
static void
read_numbers (const char *folder, const char *name, double *numbers, int n)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *text = NULL;
  char *end;

  g_file_get_contents (path, &text, NULL, NULL);
  for (const char *next = text; next != NULL && n-- > 0; next = end, numbers++)
    {
      double number = g_ascii_strtod (next, &end);

      /* No limit is written as “max” or −1. */
      if (number > 0)
        *numbers = number;
    }
}

/* Versions 2 and 1 of control groups name their files differently. */
static void
apply_group (TsQuota *quota, const char *folder)
{
  double bytes[] = { INFINITY, INFINITY };
  double slice[] = { INFINITY, 1 }; /* of processor time, and how often it is given */

  read_numbers (folder, "memory.max", &bytes[0], 1);
  read_numbers (folder, "memory.high", &bytes[1], 1);
  read_numbers (folder, "cpu.max", slice, 2);
  read_numbers (folder, "memory.limit_in_bytes", &bytes[0], 1);
  read_numbers (folder, "cpu.cfs_quota_us", &slice[0], 1);
  read_numbers (folder, "cpu.cfs_period_us", &slice[1], 1);
  quota->bytes = fmin (quota->bytes, fmin (bytes[0], bytes[1]));
  quota->processors = fmin (quota->processors, slice[0] / slice[1]);
}

TsQuota
ts_system_read_quota (const char *root)
{
  g_autofree char *path = g_build_filename (root, "proc/self/cgroup", NULL);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines =
      g_strsplit (g_file_get_contents (path, &text, NULL, NULL) ? text : "", "\n", -1);
  TsQuota quota = { INFINITY, INFINITY };

  /* Each line is NUMBER:CONTROLLERS:GROUP. Every group above that one binds the process too. */
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) fields = g_strsplit (*line, ":", 3);

      for (char *end = g_strv_length (fields) == 3 ? strchr (fields[2], '\0') : NULL; end != NULL;
           end = strrchr (fields[2], '/'))
        {
          g_autofree char *folder = NULL;

          *end = '\0';
          folder = g_build_filename (root, "sys/fs/cgroup", fields[1], fields[2], NULL);
          apply_group (&quota, folder);
        }
    }
  return quota;
}

static TsQuota *
get_quota (void)
{
  static TsQuota quota;
  static gsize once;

  if (g_once_init_enter (&once))
    {
      quota = ts_system_read_quota ("/");
      g_once_init_leave (&once, 1);
    }
  return &quota;
}

void
ts_system_set_root (const char *root)
{
  *get_quota () = ts_system_read_quota (root);
}

double
ts_system_get_memory (void)
{
  return fmin ((double) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE), get_quota ()->bytes);
}

TsMemoryUse
ts_system_get_memory_use (void)
{
  double pages[6] = { 0 }, page = (double) sysconf (_SC_PAGESIZE);

  read_numbers ("/proc/self", "statm", pages, G_N_ELEMENTS (pages));
  return (TsMemoryUse){ pages[0] * page, pages[1] * page, pages[5] * page };
}

char *
ts_system_find_program (void)
{
  return g_file_read_link ("/proc/self/exe", NULL);
}

/* The tests define TS_PORTABLE, to try the fallbacks too. */
#if defined(__linux__) && !defined(TS_PORTABLE)

#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>

static int
count_allowed_cores (void)
{
  cpu_set_t allowed;

  /* The main thread's, since ts_system_leave_core() changes a helper's for a moment. */
  return sched_getaffinity (getpid (), sizeof allowed, &allowed) == 0
             ? CPU_COUNT (&allowed)
             : (int) g_get_num_processors ();
}

void
ts_system_prefer_huge_pages (gpointer memory, gsize bytes)
{
  madvise (memory, bytes, MADV_HUGEPAGE);
}

void
ts_system_share_heap (void)
{
#ifdef M_ARENA_MAX
  mallopt (M_ARENA_MAX, 1);
#endif
}

int
ts_system_get_core (void)
{
  return sched_getcpu ();
}

void
ts_system_leave_core (int core)
{
  cpu_set_t allowed, others;

  if (core < 0 || sched_getcpu () != core || sched_getaffinity (0, sizeof allowed, &allowed) != 0)
    return;
  others = allowed;
  CPU_CLR (core, &others);
  if (sched_setaffinity (0, sizeof others, &others) == 0)
    sched_setaffinity (0, sizeof allowed, &allowed);
}

int
ts_system_open_nameless_file (void)
{
  return memfd_create ("thetascope", MFD_CLOEXEC);
}

#else

static int
count_allowed_cores (void)
{
  return (int) g_get_num_processors ();
}

void
ts_system_prefer_huge_pages (gpointer memory, gsize bytes)
{
}

void
ts_system_share_heap (void)
{
}

int
ts_system_get_core (void)
{
  return -1;
}

void
ts_system_leave_core (int core)
{
}

int
ts_system_open_nameless_file (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "thetascope-XXXXXX", NULL);
  int descriptor = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);

  if (descriptor >= 0)
    g_unlink (path);
  return descriptor;
}

#endif

int
ts_system_count_processors (void)
{
  return (int) fmin (count_allowed_cores (), ceil (get_quota ()->processors));
}
