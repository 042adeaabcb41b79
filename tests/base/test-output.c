#include "base/output.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define NOBODY 65534

static void
assert_contents (const char *path, const char *expected)
{
  g_autofree char *contents = ts_test_read_file (path);

  g_assert_cmpstr (contents, ==, expected);
}

static void
assert_no_litter (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir)) != NULL)
    g_assert_false (g_str_has_prefix (name, "."));
}

static void
test_replaces_through_link (void)
{
  g_autofree char *path = ts_test_scratch_path ("private", "old");
  g_autofree char *link = ts_test_scratch_path ("link", NULL);
  GStatBuf status;

  g_assert_no_errno (g_chmod (path, 0600));
  g_assert_no_errno (symlink (path, link));
  g_assert_true (ts_output_save (link, "new", 3, NULL));
  assert_contents (path, "new");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
  assert_no_litter (path);
}

static void
test_never_over_input (void)
{
  g_autofree char *input = ts_test_scratch_path ("input", "rows");
  g_autofree char *alias = ts_test_scratch_path ("alias", NULL);
  g_autofree char *other = ts_test_scratch_path ("other", "rows");

  g_assert_no_errno (link (input, alias));
  g_assert_false (ts_output_check_distinct (input, input, NULL));
  g_assert_false (ts_output_check_distinct (alias, input, NULL));
  g_assert_true (ts_output_check_distinct (other, input, NULL));
}

/* Returns the wait status of a child that exits with 0 if saving fails after @setup. */
static int
save_in_child (const char *path, void (*setup) (const char *path))
{
  static const char bytes[65536];
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      setup (path);
      _exit (ts_output_save (path, bytes, sizeof bytes, NULL));
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  return status;
}

static void
die_in_mid_write (const char *path)
{
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, 1000 });
  signal (SIGXFSZ, SIG_DFL);
}

static void
fill_disk (const char *path)
{
  die_in_mid_write (path);
  signal (SIGXFSZ, SIG_IGN);
}

static void
lock_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_chmod (path, 0666);
  g_chmod (folder, 0555);
  if (geteuid () == 0 && setuid (NOBODY) != 0)
    _exit (2);
}

static void
test_failure_keeps_old_file (void)
{
  g_autofree char *path = ts_test_scratch_path ("model", "old");
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (save_in_child (path, fill_disk), ==, 0);
  assert_contents (path, "old");
  g_assert_cmpint (save_in_child (path, lock_folder), ==, 0);
  g_assert_no_errno (g_chmod (folder, 0700));
  assert_contents (path, "old");
  assert_no_litter (path);

  g_assert_true (WIFSIGNALED (save_in_child (path, die_in_mid_write)));
  assert_contents (path, "old");
}

static void
test_dangling_link (void)
{
  g_autofree char *target = ts_test_scratch_path ("not-yet.txt", NULL);
  g_autofree char *link = ts_test_scratch_path ("dangling", NULL);
  g_autofree char *loop = ts_test_scratch_path ("loop", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (symlink ("not-yet.txt", link));
  g_assert_true (ts_output_save (link, "new", 3, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  assert_contents (target, "new");

  g_assert_no_errno (symlink ("loop", loop));
  g_assert_false (ts_output_save (loop, "new", 3, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_LINKS);
}

static void
test_descriptor_appends (void)
{
  g_autofree char *path = ts_test_scratch_path ("log", "old ");
  FILE *log = fopen (path, "ae");
  g_autofree char *by_dev = g_strdup_printf ("/dev/fd/%d", fileno (log));
  g_autofree char *by_proc = g_strdup_printf ("/proc/self/fd/%d", fileno (log));

  g_assert_true (ts_output_check_writable (by_dev, NULL));
  g_assert_true (ts_output_save (by_dev, "one ", 4, NULL));
  g_assert_true (ts_output_save (by_proc, "two", 3, NULL));
  g_assert_no_errno (fclose (log));
  assert_contents (path, "old one two");
}

static void
test_cancelled (void)
{
  g_autofree char *path = ts_test_scratch_path ("cancelled.txt", "old");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_assert_false (ts_output_save (path, "half", 4, &error));
  g_cancellable_pop_current (cancellable);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_contents (path, "old");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output/replaces-through-link", test_replaces_through_link);
  g_test_add_func ("/output/cancelled", test_cancelled);
  g_test_add_func ("/output/dangling-link", test_dangling_link);
  g_test_add_func ("/output/descriptor-appends", test_descriptor_appends);
  g_test_add_func ("/output/never-over-input", test_never_over_input);
  g_test_add_func ("/output/failure-keeps-old-file", test_failure_keeps_old_file);
  return g_test_run ();
}
