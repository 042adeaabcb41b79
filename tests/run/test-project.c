/* A model file can be shared: it says no more about its data than it has to. */

#include "run/project.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define TABLE "x,y\n1.0625,a\n2.1875,a\n8.3125,b\n9.4375,b\n"

static char *
write_in (const char *folder, const char *name, const char *contents)
{
  g_autofree char *parent = ts_test_scratch_path (folder, NULL);
  char *path = g_build_filename (parent, name, NULL);

  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  g_assert_true (contents == NULL || g_file_set_contents (path, contents, -1, NULL));
  return path;
}

static char *
save_run (const char *data, const char *options, const char *path, gboolean includes_data)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_train (data, options);
  g_autoptr (TsProject) project = ts_project_new ();
  g_autoptr (GError) error = NULL;

  ts_project_add (project, snapshot, NULL);
  ts_project_add (project, snapshot, "twin");
  project->includes_data = includes_data;
  ts_project_write (project, path, NULL, &error);
  g_assert_no_error (error);
  return ts_test_read_file (path);
}

static void
assert_finds_data (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TsProject) project = ts_project_read (path, 0, NULL, &error);

  g_assert_no_error (error);
  for (guint i = 0; i < project->snapshots->len; i++)
    {
      const TsSnapshot *run = g_ptr_array_index (project->snapshots, i);
      g_autoptr (TsDataset) dataset =
          ts_origin_load_dataset (run->origin, run->model, NULL, NULL, &error);

      g_assert_no_error (error);
      g_assert_cmpuint (dataset->n_rows, ==, 4);
    }
}

static void
test_links_by_relative_path (void)
{
  g_autofree char *data = write_in ("here/data", "rows.csv", TABLE);
  g_autofree char *path = write_in ("here/models", "m.theta", NULL);
  g_autofree char *here = ts_test_scratch_path ("here", NULL);
  g_autofree char *there = ts_test_scratch_path ("there", NULL);
  g_autofree char *link = ts_test_scratch_path ("link", NULL);
  g_autofree char *moved = g_build_filename (link, "m.theta", NULL);
  g_autofree char *text = save_run (data, "--epochs 2", path, FALSE);

  g_assert_nonnull (strstr (text, "\"../data/rows.csv\""));
  g_assert_null (strstr (text, here));
  g_assert_null (strstr (text, "8.3125"));

  g_assert_no_errno (g_rename (here, there));
  g_assert_no_errno (symlink ("there/models", link));
  assert_finds_data (moved);
}

static void
test_name_that_is_not_utf8 (void)
{
  g_autofree char *data = write_in ("legacy", "\xca\xfd\xbe\xdd 5%.csv", TABLE);
  g_autofree char *path = write_in ("other", "m.theta", NULL);

  g_free (save_run (data, "--epochs 2", path, FALSE));
  assert_finds_data (path);
}

static void
test_includes_the_data_once (void)
{
  g_autofree char *data = write_in ("whole", "rows.csv", TABLE);
  g_autofree char *path = write_in ("whole", "m.theta", NULL);
  g_autofree char *text = save_run (data, "--epochs 2", path, TRUE);

  g_assert_true (strstr (text, "8.3125") == g_strrstr (text, "8.3125"));
  g_assert_no_errno (g_unlink (data));
  assert_finds_data (path);
}

static void
test_includes_another_encoding (void)
{
  g_autofree char *data =
      write_in ("gb", "rows.csv", "x,y\n1,\xba\xc3\n2,\xba\xc3\n8,\xbb\xb5\n9,\xbb\xb5\n");
  g_autofree char *path = write_in ("gb", "m.theta", NULL);

  g_free (save_run (data, "--epochs 2 --encoding GB18030", path, TRUE));
  g_assert_no_errno (g_unlink (data));
  assert_finds_data (path);
}

/* The expected values are ½ (ŷ − y)² of a linear unit that is wrong by 1 on a quarter of the rows,
 * and λ/2m Σ w² = 8/8 × 2 more with the penalty. The rate is too small to move anything. */
static void
test_curve_without_the_penalty (gconstpointer batch)
{
  g_autofree char *thetas = ts_test_scratch_path ("or.json", "{\"thetas\": [[[0, 1, 1]]]}");
  g_autofree char *options =
      g_strdup_printf ("--recipe batch-descent --task regress --lambda 8 --rate 1e-9 --epochs 3 "
                       "--batch %s --thetas %s",
                       (const char *) batch, thetas);
  g_autoptr (TsSnapshot) run = ts_test_train ("sample:or", options);

  for (gsize i = 0; i < run->history->n_points; i++)
    {
      g_assert_cmpfloat_with_epsilon (run->history->points[i].loss, 0.125, 1e-6);
      g_assert_cmpfloat_with_epsilon (run->history->points[i].cost, 2.125, 1e-6);
    }
  g_assert_cmpint (run->history->points[3].updates, ==, g_str_equal (batch, "1") ? 12 : 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/project/links-by-relative-path", test_links_by_relative_path);
  g_test_add_func ("/project/name-that-is-not-utf8", test_name_that_is_not_utf8);
  g_test_add_func ("/project/includes-the-data-once", test_includes_the_data_once);
  g_test_add_func ("/project/includes-another-encoding", test_includes_another_encoding);
  g_test_add_data_func ("/project/curve-without-the-penalty/all", "all",
                        test_curve_without_the_penalty);
  g_test_add_data_func ("/project/curve-without-the-penalty/1", "1",
                        test_curve_without_the_penalty);
  return g_test_run ();
}
