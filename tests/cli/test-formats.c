/* Files that are not CSV, through the commands. THETASCOPE_FORMATS names a folder of real ones. */

#include "support/support.h"

#include <glib/gstdio.h>

#define NG "--recipe batch-descent --epochs 0 --json"

static char *
copy_to_scratch (const char *name)
{
  g_autofree char *folder = ts_test_data_path ("formats");
  g_autoptr (GFile) from = g_file_new_build_filename (folder, name, NULL);
  char *path = ts_test_scratch_path (name, NULL);
  g_autoptr (GFile) to = g_file_new_for_path (path);

  g_assert_true (g_file_copy (from, to, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
  return path;
}

/* The same plants, so the same answers. */
static void
test_predict (void)
{
  static const char *const names[] = { "plants.mat", "plants.npz", "plants.h5",
                                       "plants.svm", "inputs.npy", "plants.arff",
                                       "plants.tab", "plants.zip", "plants.csv.gz" };
  g_autofree char *folder = ts_test_data_path ("formats");
  g_autofree char *model = ts_test_scratch_path ("plants.theta", NULL);
  g_autoptr (json_t) trained =
      ts_test_run_cli_json ("train '%s/plants.svm' -o '%s' --epochs 5 --json", folder, model);
  g_auto (TsTestResult) sheet =
      ts_test_run_cli ("predict '%s' '%s/report.xls' --table Plain", model, folder);

  g_assert_cmpint (sheet.status, ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_auto (TsTestResult) result =
          ts_test_run_cli ("predict '%s' '%s/%s'", model, folder, names[i]);

      g_assert_cmpstr (result.out, ==, sheet.out);
    }
}

static void
test_labels (void)
{
  g_autofree char *inputs = copy_to_scratch ("inputs.npy");
  g_autofree char *labels = copy_to_scratch ("labels.npy");
  g_autofree char *model = ts_test_scratch_path ("labels.theta", NULL);
  g_autoptr (json_t) trained = ts_test_run_cli_json (
      "train '%s' --labels '%s' -o '%s' --epochs 5 --test 0.25 --json", inputs, labels, model);
  g_autoptr (json_t) again = ts_test_run_cli_json ("evaluate '%s' '%s' --json", model, inputs);
  g_autofree char *text = ts_test_read_file (model);
  g_auto (TsTestResult) over =
      ts_test_run_cli ("train '%s' --labels '%s' -o '%s'", inputs, labels, labels);
  g_auto (TsTestResult) changed = { 0 };

  g_assert_cmpfloat (ts_test_json_number (again, "test.loss"), ==,
                     ts_test_json_number (trained, "test.loss"));
  g_assert_nonnull (strstr (text, "\"labels.npy\""));
  g_assert_cmpint (over.status, !=, 0);
  g_file_set_contents (labels, "1\n0\n1\n0\n1\n0\n1\n0\n1\n0\n1\n0\n", -1, NULL);
  changed = ts_test_run_cli ("evaluate '%s' '%s' --json", model, inputs);
  g_assert_cmpint (changed.status, !=, 0);
}

/* The predictions are release 1.0's, which took "1:2" for a category. */
static void
test_version_1 (void)
{
  g_autofree char *folder = ts_test_data_path ("version-1");
  g_autofree char *path = g_build_filename (folder, "misread-predicted.csv", NULL);
  g_autofree char *expected = ts_test_read_file (path);
  g_auto (TsTestResult) result =
      ts_test_run_cli ("predict '%s/misread.theta' '%s/misread.svm'", folder, folder);
  g_autoptr (json_t) scores =
      ts_test_run_cli_json ("evaluate '%s/misread.theta' '%s/misread.svm' --json", folder, folder);

  g_assert_cmpstr (result.out, ==, expected);
  g_assert_nonnull (json_object_get (scores, "train"));
}

/* make.py prints NumPy's cost. */
static void
test_thetas (void)
{
  g_autofree char *folder = ts_test_data_path ("formats");
  g_autoptr (json_t) json =
      ts_test_run_cli_json ("train '%s/plants.npy' --thetas '%s/thetas.mat' " NG, folder, folder);

  g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, "cost"), 0.73201707, 1e-5);
}

static const struct
{
  const char *arguments;
  int rows, columns, classes;
  const char *key;
  double value;
} real_files[] = {
  { "ex5data1.mat", 12, 2, 0, "validation_rows", 21 },
  { "ex5data1.mat", 12, 2, 0, "test_rows", 21 },
  { "ex6data2.mat", 863, 3, 2 },
  { "test_catvnoncat.h5", 50, 12289, 2, "picture.width", 64 },
  { "t10k-images-idx3-ubyte.gz", 10000, 785, 10 },
  { "Default.xlsx --target default", 10000, 5, 2, "columns.3.mean", 835.3749 },
  { "xigua.csv", 17, 4, 2 },
  { "bankloan.xls", 700, 9, 2, "columns.0.mean", 34.86 },
  { "diabetes.arff", 768, 9, 2 },
  { "credit-g.arff", 1000, 21, 2 },
  { "weather.nominal.arff", 14, 5, 2 },
  { "titanic.tab", 2201, 4, 2 },
  { "heart_scale", 270, 14, 2 },
  { "Khan_xtrain.csv --labels Khan_ytrain.csv", 63, 2310, 4 },
};

/* NumPy's forward pass through the course's weights gives this cost on these rows. */
static void
check_course_weights (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *path = NULL;
  g_autoptr (json_t) json = NULL;

  for (int i = 0; i < 40; i++)
    {
      for (int j = 0; j < 400; j++)
        g_string_append_printf (text, "%g,", (i * 7 + j * 13 + i * j) % 17 / 16.0);
      g_string_append_printf (text, "%d\n", i % 10 + 1);
    }
  path = ts_test_scratch_path ("made-up.csv", text->str);
  json = ts_test_run_cli_json ("train '%s' --target 401 --thetas ex4weights.mat " NG, path);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, "cost"), 6.489564, 1e-4);
}

static void
test_real_files (void)
{
  const char *folder = g_getenv ("THETASCOPE_FORMATS");

  if (folder == NULL)
    {
      g_test_skip ("THETASCOPE_FORMATS is not set");
      return;
    }
  g_assert_cmpint (g_chdir (folder), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (real_files); i++)
    {
      g_autoptr (json_t) json = ts_test_run_cli_json ("inspect %s --json", real_files[i].arguments);

      g_assert_cmpfloat (ts_test_json_number (json, "rows"), ==, real_files[i].rows);
      g_assert_cmpuint (json_array_size (json_object_get (json, "columns")), ==,
                        real_files[i].columns);
      g_assert_cmpuint (json_array_size (json_object_get (json, "classes")), ==,
                        real_files[i].classes);
      if (real_files[i].key != NULL)
        g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, real_files[i].key),
                                        real_files[i].value, 1e-4);
    }
  check_course_weights ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/predict", test_predict);
  g_test_add_func ("/formats/labels", test_labels);
  g_test_add_func ("/formats/version-1", test_version_1);
  g_test_add_func ("/formats/thetas", test_thetas);
  g_test_add_func ("/formats/real-files", test_real_files);
  return g_test_run ();
}
