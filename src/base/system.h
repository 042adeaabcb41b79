/* What only Linux offers. Elsewhere each function falls back on POSIX, or does without. */

#pragma once

#include <glib.h>

/* What a container or a service manager allows; INFINITY where it sets no limit. */
typedef struct
{
  double bytes;
  double processors;
} TsQuota;

/* From this process's control groups, with /proc and /sys taken to lie in @root. */
TsQuota ts_system_read_quota (const char *root);

/* Makes @root's quota the one that the next two obey. For tests, before any thread starts. */
void ts_system_set_root (const char *root);

/* Within the quota and the affinity mask. */
int ts_system_count_processors (void);
double ts_system_get_memory (void);

/* The bytes that this process has now; 0 where the system does not tell. */
typedef struct
{
  double mapped, resident, data;
} TsMemoryUse;

TsMemoryUse ts_system_get_memory_use (void);

void ts_system_prefer_huge_pages (gpointer memory, gsize bytes);

/* Keeps the allocator from reserving addresses for each thread. */
void ts_system_share_heap (void);

/* The core that runs this thread, or -1. */
int ts_system_get_core (void);

/* Moves this thread to another core, if it is on @core. */
void ts_system_leave_core (int core);

/* The running program's path, or NULL. */
char *ts_system_find_program (void);

/* An empty file that has no name, or -1 with errno set. */
int ts_system_open_nameless_file (void);
