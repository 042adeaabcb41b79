#include "support/support.h"

#include <ftw.h>
#include <stdio.h>

static char *scratch_folder;

char *
ts_test_data_path (const char *name)
{
  return g_test_build_filename (G_TEST_DIST, "data", name, NULL);
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *position)
{
  return remove (path);
}

static void
remove_scratch_folder (void)
{
  nftw (scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

char *
ts_test_scratch_path (const char *name, const char *contents)
{
  char *path;

  if (scratch_folder == NULL)
    {
      scratch_folder = g_dir_make_tmp ("thetascope-test-XXXXXX", NULL);
      g_assert_nonnull (scratch_folder);
      g_assert_cmpint (atexit (remove_scratch_folder), ==, 0);
    }

  path = g_build_filename (scratch_folder, name, NULL);
  if (contents != NULL)
    g_assert_true (
        g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
  return path;
}

char *
ts_test_read_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

void
ts_test_assert_same_report (const char *a, const char *b)
{
  g_autoptr (GRegex) picture = g_regex_new ("base64,[^\"]*", G_REGEX_RAW, 0, NULL);
  g_autofree char *first = g_regex_replace_literal (picture, a, -1, 0, "", 0, NULL);
  g_autofree char *second = g_regex_replace_literal (picture, b, -1, 0, "", 0, NULL);

  g_assert_cmpstr (first, ==, second);
}
