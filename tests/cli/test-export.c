#include "support/support.h"

#define TABLE "x,y\n1,0\n2,0\n3,1\n4,1\n"

static char *table;
static char *model;

static gboolean
file_contains (const char *path, const char *text)
{
  g_autofree char *contents = NULL;
  gsize size;

  return g_file_get_contents (path, &contents, &size, NULL)
         && memmem (contents, size, text, strlen (text)) != NULL;
}

static void
assert_exports (const char *options, const char *name, const char *text)
{
  g_autofree char *path = ts_test_scratch_path (name, NULL);
  g_auto (TsTestResult) result = ts_test_run_cli ("export %s %s -o %s", model, options, path);

  g_assert_cmpint (result.status, ==, 0);
  g_assert_true (file_contains (path, text));
}

static void
test_formats (void)
{
  assert_exports ("--format c", "net.inc", "net_predict (const float *numbers");
  assert_exports ("--format onnx", "net.bin", "Gemm");
  assert_exports ("", "by-ending.h", "by_ending_predict");
  assert_exports ("", "by-ending.onnx", "Gemm");
}

/* Single precision steps by 128 around the times, and holds the whole-numbered years exactly. */
static void
test_takes_doubles (void)
{
  g_autofree char *times =
      ts_test_scratch_path ("times.csv", "time,year,y\n1700000001,2001,0\n1700000013,2001,0\n"
                                         "1700000047,2002,1\n1700000029,2002,1\n");
  g_auto (TsTestResult) trained =
      ts_test_run_cli ("train %s --use time --epochs 1 -o %s.theta", times, times);
  g_auto (TsTestResult) coarse = ts_test_run_cli ("export %s.theta -o %s.h", times, times);
  g_auto (TsTestResult) exact = ts_test_run_cli ("export %s -o %s.h", model, model);
  g_autofree char *coarse_path = g_strconcat (times, ".h", NULL);
  g_autofree char *exact_path = g_strconcat (model, ".h", NULL);

  g_assert_cmpint (trained.status, ==, 0);
  g_assert_cmpint (coarse.status, ==, 0);
  g_assert_cmpstr (coarse.err, ==, "");
  g_assert_true (file_contains (coarse_path, "typedef double"));
  g_assert_true (file_contains (exact_path, "typedef float"));
  g_assert_cmpstr (exact.err, ==, "");
}

static void
test_wrong_usage (void)
{
  g_auto (TsTestResult) no_file = ts_test_run_cli ("export %s --format c", model);
  g_auto (TsTestResult) no_format =
      ts_test_run_cli ("export %s --format rust -o %s.h", model, model);

  g_assert_cmpint (no_file.status, ==, 2);
  g_assert_cmpint (no_format.status, ==, 2);
}

static void
test_keeps_its_inputs (void)
{
  g_auto (TsTestResult) over_model = ts_test_run_cli ("export %s --format c -o %s", model, model);
  g_auto (TsTestResult) over_table = ts_test_run_cli ("export %s --format c -o %s", model, table);

  g_assert_cmpint (over_model.status, !=, 0);
  g_assert_cmpint (over_table.status, !=, 0);
  g_assert_true (file_contains (model, "thetascope-model"));
  g_assert_true (file_contains (table, TABLE));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  table = ts_test_scratch_path ("table.csv", TABLE);
  model = ts_test_scratch_path ("model.theta", NULL);
  json_decref (ts_test_run_cli_json ("train %s --epochs 1 --json -o %s", table, model));

  g_test_add_func ("/export/formats", test_formats);
  g_test_add_func ("/export/takes-doubles", test_takes_doubles);
  g_test_add_func ("/export/wrong-usage", test_wrong_usage);
  g_test_add_func ("/export/keeps-its-inputs", test_keeps_its_inputs);
  return g_test_run ();
}
