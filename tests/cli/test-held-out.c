/* Which rows are held out, and that a model file gets the same ones again. */

#include "model/file/model-file.h"
#include "support/reading.h"

#include <glib/gstdio.h>

static const char *
get_split (const json_t *json, const char *key)
{
  return json_string_value (json_object_get (json_object_get (json, "split"), key));
}

typedef struct
{
  const char *name, *kind, *column, *figure;
  double low, high;
} Pitfall;

static const Pitfall pitfalls[] = {
  { "duplicate-rows", "random", NULL, "test.accuracy", 0, 0.68 },
  { "natural-repeats", "random", NULL, "test.accuracy", 0.85, 1 },
  { "grouped-rows", "group", "patient_id", "test.accuracy", 0, 0.72 },
  { "time-ordered", "time", "day", "test.r2", -1e9, 0.6 },
  { "birth-dates", "random", NULL, "test.r2", 0.9, 1 },
  { "year-month-day", "time", "year", "test.r2", -1e9, 0.6 },
};

static void
test_pitfall (gconstpointer data)
{
  const Pitfall *pitfall = data;
  g_autofree char *folder = ts_test_data_path ("pitfalls");
  g_autofree char *model = ts_test_scratch_path ("pitfall.theta", NULL);
  g_autoptr (json_t) trained =
      ts_test_run_cli_json ("train '%s/%s.csv' -o '%s' --json", folder, pitfall->name, model);
  g_autoptr (json_t) again =
      ts_test_run_cli_json ("evaluate '%s' '%s/%s.csv' --json", model, folder, pitfall->name);
  double figure = ts_test_json_number (trained, pitfall->figure);

  g_assert_cmpstr (get_split (trained, "kind"), ==, pitfall->kind);
  g_assert_cmpstr (get_split (trained, "column"), ==, pitfall->column);
  g_assert_cmpfloat (figure, >, pitfall->low);
  g_assert_cmpfloat (figure, <=, pitfall->high);
  g_assert_cmpfloat (ts_test_json_number (again, "test.loss"), ==,
                     ts_test_json_number (trained, "test.loss"));
}

/* Its rows have patients and copies. The figures are those that release 1.0 printed. */
static void
test_version_1 (void)
{
  g_autofree char *folder = ts_test_data_path ("version-1");
  g_autoptr (json_t) json =
      ts_test_run_cli_json ("evaluate '%s/visits.theta' '%s/visits.csv' --json", folder, folder);

  g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, "test.rmse"), 5.566258, 1e-4);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, "validation.rmse"), 3.692154, 1e-4);
}

static void
assert_fails (TsTestResult result, const char *reason)
{
  g_assert_cmpint (result.status, !=, 0);
  assert_contains (result.err, reason);
  ts_test_result_clear (&result);
}

static void
test_files (void)
{
  g_autofree char *rows = repeat_rows ("x,y\n", "%2$d.%1$d,c%2$d\n", 60);
  g_autofree char *data = ts_test_scratch_path ("main.csv", rows);
  g_autofree char *test = ts_test_scratch_path ("t.csv", "y,x\nc0,0.1\nc1,1.9\nc1,1.8\nnew,1.5\n");
  g_autofree char *wrong = ts_test_scratch_path ("wrong.csv", "y,z\nc0,0.1\nc1,2\n");
  g_autofree char *model = ts_test_scratch_path ("files.theta", NULL);
  g_autoptr (json_t) json =
      ts_test_run_cli_json ("train '%s' --test-data '%s' -o '%s' --json", data, test, model);
  g_autofree char *saved = ts_test_read_file (model);
  g_autofree char *folder = g_path_get_dirname (test);

  g_assert_cmpstr (get_split (json, "kind"), ==, "file");
  g_assert_cmpfloat (ts_test_json_number (json, "test.rows"), ==, 4);
  assert_contains (saved, "\"t.csv\"");
  g_assert_null (strstr (saved, folder));

  assert_fails (ts_test_run_cli ("train '%s' --test-data '%s' -o '%s'", data, test, test), "t.csv");
  assert_fails (ts_test_run_cli ("export '%s' --format c -o '%s'", model, test), "t.csv");
  assert_fails (ts_test_run_cli ("train '%s' --validation-data '%s'", data, wrong),
                "The validation data cannot be used. The data lacks 1 column");
}

static TsDataset *
reopen (const char *model, GError **error)
{
  g_autoptr (TsStoredRun) run = ts_stored_run_read (model, 0, NULL);

  return ts_origin_load_dataset (run->origin, run->model, NULL, NULL, error);
}

static void
test_linked_and_included (void)
{
  g_autofree char *test = ts_test_scratch_path ("held.csv", "x1,x2,xor\n0,1,1\n1,1,0\n0,0,0\n");
  g_autofree char *linked = ts_test_scratch_path ("linked.theta", NULL);
  g_autofree char *whole = ts_test_scratch_path ("whole.theta", NULL);
  g_autoptr (GError) changed = NULL;
  g_autoptr (GError) gone = NULL;
  g_autoptr (TsDataset) by_link = NULL;
  g_autoptr (TsDataset) by_copy = NULL;

  json_decref (
      ts_test_run_cli_json ("train sample:xor --test-data '%s' -o '%s' --json", test, linked));
  json_decref (ts_test_run_cli_json (
      "train sample:xor --test-data '%s' -o '%s' --include-data --json", test, whole));
  by_link = reopen (linked, NULL);
  g_assert_cmpuint (by_link->parts[TS_PART_TEST].n, ==, 3);

  g_assert_true (g_file_set_contents (test, "x1,x2,xor\n0,1,1\n1,1,1\n0,0,0\n", -1, NULL));
  g_assert_null (reopen (linked, &changed));
  assert_contains (changed->message, "“held.csv” has changed");
  g_assert_cmpint (g_remove (test), ==, 0);
  g_assert_null (reopen (linked, &gone));
  assert_contains (gone->message, "“held.csv”, has been moved");

  by_copy = reopen (whole, NULL);
  g_assert_cmpmem (by_copy->labels, 7 * sizeof (int), by_link->labels, 7 * sizeof (int));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (pitfalls); i++)
    {
      g_autofree char *path = g_strconcat ("/held-out/", pitfalls[i].name, NULL);

      g_test_add_data_func (path, &pitfalls[i], test_pitfall);
    }
  g_test_add_func ("/held-out/version-1", test_version_1);
  g_test_add_func ("/held-out/files", test_files);
  g_test_add_func ("/held-out/linked-and-included", test_linked_and_included);
  return g_test_run ();
}
