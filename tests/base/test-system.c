/* Built twice: for this system, and with the portable fallbacks. */

#include "base/memory.h"
#include "base/system.h"
#include "support/support.h"

#include <math.h>
#include <sched.h>
#include <unistd.h>

#define GROUPS "sys/fs/cgroup/"

/* @files are pairs of a path and its contents. */
static char *
make_root (const char *name, const char *const *files)
{
  char *root = ts_test_scratch_path (name, NULL);

  for (; *files != NULL; files += 2)
    {
      g_autofree char *path = g_build_filename (root, files[0], NULL);
      g_autofree char *folder = g_path_get_dirname (path);

      g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
      g_assert_true (g_file_set_contents (path, files[1], -1, NULL));
    }
  return root;
}

#define ROOT(name, ...) make_root (name, (const char *const[]){ __VA_ARGS__, NULL })

/* Takes @root. */
static void
assert_quota (char *root, double bytes, double processors)
{
  TsQuota quota = ts_system_read_quota (root);

  g_assert_cmpfloat (quota.bytes, ==, bytes);
  g_assert_cmpfloat (quota.processors, ==, processors);
  g_free (root);
}

static void
test_quota (void)
{
  /* clang-format off */
  assert_quota (ROOT ("none", "etc/hostname", ""), INFINITY, INFINITY);
  assert_quota (ROOT ("garbled", "proc/self/cgroup", "0\n\n::\n", "sys/fs/cgroup/cpu.max", "?"),
                INFINITY, INFINITY);
  assert_quota (ROOT ("nested",
                      "proc/self/cgroup", "0::/users/a:b\n",
                      GROUPS "users/memory.max", "500000000\n",
                      GROUPS "users/cpu.max", "max 100000\n",
                      GROUPS "users/a:b/memory.max", "max\n",
                      GROUPS "users/a:b/memory.high", "600000000\n",
                      GROUPS "users/a:b/cpu.max", "150000 100000\n",
                      GROUPS "users/other/memory.max", "1000\n"),
                5e8, 1.5);
  /* A container sees its own group at the top. */
  assert_quota (ROOT ("version-1",
                      "proc/self/cgroup", "4:memory:/box/1\n3:cpu,cpuacct:/box/1\n1:name=x:/\n",
                      GROUPS "memory/memory.limit_in_bytes", "300000000\n",
                      GROUPS "cpu,cpuacct/cpu.cfs_quota_us", "200000\n",
                      GROUPS "cpu,cpuacct/cpu.cfs_period_us", "50000\n",
                      GROUPS "cpu,cpuacct/box/cpu.cfs_quota_us", "-1\n"),
                3e8, 4);
  /* clang-format on */
}

static void
test_quota_is_obeyed (void)
{
  g_autofree char *root = ROOT ("small", "proc/self/cgroup", "0::/\n", GROUPS "memory.max",
                                "1000000\n", GROUPS "cpu.max", "20000 100000\n");
  g_autoptr (TsSnapshot) trained = ts_test_train ("sample:iris", "--hidden 300,300 --epochs 1");
  g_autoptr (GError) error = NULL;

  ts_system_set_root (root);
  g_assert_cmpint (ts_system_count_processors (), ==, 1);
  g_assert_true (ts_memory_check (7e5, NULL));
  g_assert_false (ts_memory_check (9e5, NULL));
  g_assert_null (ts_training_new (trained->dataset, trained->model, &error));
  g_assert_nonnull (strstr (error->message, "more memory"));
  ts_system_set_root ("/");
}

static void
test_affinity (void)
{
#if defined(__linux__) && !defined(TS_PORTABLE)
  cpu_set_t all, one;

  CPU_ZERO (&one);
  CPU_SET (ts_system_get_core (), &one);
  g_assert_cmpint (sched_getaffinity (0, sizeof all, &all), ==, 0);
  g_assert_cmpint (sched_setaffinity (0, sizeof one, &one), ==, 0);
  g_assert_cmpint (ts_system_count_processors (), ==, 1);
  g_assert_cmpint (sched_setaffinity (0, sizeof all, &all), ==, 0);
#else
  g_assert_cmpint (ts_system_get_core (), ==, -1);
#endif
}

static void
test_nameless_file (void)
{
  int descriptor = ts_system_open_nameless_file ();
  char back = 0;

  g_assert_cmpint (pwrite (descriptor, "ab", 2, 0), ==, 2);
  g_assert_cmpint (pread (descriptor, &back, 1, 1), ==, 1);
  g_assert_cmpint (back, ==, 'b');
  close (descriptor);
}

static void
test_gives_up (void)
{
  if (g_test_subprocess ())
    {
      ts_memory_prepare ();
      json_decref (json_stringn_nocheck ("", G_MAXSIZE / 4));
      return;
    }
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_failed ();
  g_test_trap_assert_stderr ("*Thetascope has run out of memory*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/system/quota", test_quota);
  g_test_add_func ("/system/quota-is-obeyed", test_quota_is_obeyed);
  g_test_add_func ("/system/affinity", test_affinity);
  g_test_add_func ("/system/nameless-file", test_nameless_file);
  g_test_add_func ("/system/gives-up", test_gives_up);
  return g_test_run ();
}
