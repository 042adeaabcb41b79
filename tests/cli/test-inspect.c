/* thetascope-cli inspect, and the small files in tests/data/faults. */

#include "support/support.h"

#include <glib/gstdio.h>

static const char *
get_text (const json_t *json, int column, const char *key)
{
  return json_string_value (
      json_object_get (json_array_get (json_object_get (json, "columns"), column), key));
}

static json_t *
inspect (const char *name, int rows, int columns)
{
  json_t *json = ts_test_run_cli_json ("inspect %s --json", name);

  g_assert_cmpint (ts_test_json_number (json, "rows"), ==, rows);
  g_assert_cmpint (json_array_size (json_object_get (json, "columns")), ==, columns);
  return json;
}

static char *
train (const char *name, const char *options)
{
  char *model = ts_test_scratch_path ("model.theta", NULL);

  json_decref (ts_test_run_cli_json ("train %s %s -o '%s' --json", name, options, model));
  return model;
}

/* The predictions alone, with spaces between. */
static char *
predict (const char *model, const char *name)
{
  g_auto (TsTestResult) result = ts_test_run_cli ("predict '%s' '%s'", model, name);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (result.out), "\n", -1);

  g_assert_cmpint (result.status, ==, 0);
  for (char **line = lines; *line != NULL; line++)
    (*line)[strcspn (*line, ",")] = '\0';
  return g_strjoinv (" ", lines + 1);
}

static void
test_report (void)
{
  g_autofree char *path = ts_test_scratch_path ("report.csv", "id,\x1b[2Jx,y\n1,2,a\n2,4,b\n");
  g_auto (TsTestResult) result = ts_test_run_cli ("inspect '%s'", path);

  g_assert_cmpint (result.status, ==, 0);
  g_assert_true (
      g_regex_match_simple ("2 +\\\\x1b\\[2Jx +Input +Numeric +0 +2 +3 +4\n", result.out, 0, 0));
  g_assert_nonnull (strstr (result.out, "identifier"));
  g_assert_nonnull (strstr (result.out, "a (1), b (1)"));
}

static void
test_statuses (void)
{
  g_auto (TsTestResult) no_file = ts_test_run_cli ("inspect nowhere.csv");
  g_auto (TsTestResult) no_column = ts_test_run_cli ("inspect sample:iris --target colour");
  g_auto (TsTestResult) bad_value = ts_test_run_cli ("inspect sample:iris --header maybe");

  g_assert_cmpint (no_file.status, ==, 1);
  g_assert_cmpint (no_column.status, ==, 1);
  g_assert_nonnull (strstr (no_column.err, "sepal_length_cm"));
  g_assert_cmpint (bad_value.status, ==, 2);
}

static void
test_reading_faults (void)
{
  g_autoptr (json_t) commas = inspect ("01_decimal_comma.csv", 4, 3);
  g_autoptr (json_t) tabs = inspect ("02_tabs_named_csv.csv", 4, 3);
  g_autoptr (json_t) bare = inspect ("03_no_header.csv", 4, 3);
  g_autoptr (json_t) sparse = inspect ("06_sparse_numeric.csv", 6, 3);

  g_assert_cmpfloat (ts_test_json_number (commas, "columns.0.min"), ==, -3.5);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (commas, "columns.0.mean"), 84.15 / 4, 1e-12);
  g_assert_cmpstr (get_text (tabs, 0, "name"), ==, "note");
  g_assert_cmpfloat (ts_test_json_number (bare, "columns.0.min"), ==, 1.5);
  g_assert_cmpstr (get_text (sparse, 1, "type"), ==, "numeric");
  g_assert_cmpint (ts_test_json_number (sparse, "columns.1.missing"), ==, 4);
}

static void
test_byte_order_mark (void)
{
  g_autoptr (json_t) json = inspect ("04_bom_train.csv", 4, 2);
  g_autofree char *model = train ("04_bom_train.csv", "");
  g_autofree char *answers = predict (model, "04_bom_predict.csv");

  g_assert_cmpstr (get_text (json, 0, "name"), ==, "x");
  g_assert_cmpstr (answers, ==, "a b");
}

static void
test_na_category (void)
{
  g_autoptr (json_t) json = inspect ("07_na_category.csv", 4, 3);
  g_autoptr (json_t) trained = ts_test_run_cli_json ("train 07_na_category.csv --json");

  g_assert_cmpint (ts_test_json_number (json, "columns.1.missing"), ==, 1);
  g_assert_cmpint (ts_test_json_number (trained, "train.rows"), ==, 4);
  /* APAC, EU, NA, x and the gap in x. */
  g_assert_cmpint (ts_test_json_number (trained, "layers.0"), ==, 5);
}

static void
test_column_order (void)
{
  g_autofree char *model = train ("08_order_train.csv", "");
  g_autofree char *answers = predict (model, "08_order_predict.csv");

  g_assert_cmpstr (answers, ==, "low high");
}

static void
test_rare_class (void)
{
  g_auto (TsTestResult) result = ts_test_run_cli ("train 11_rare_class.csv --test 0.2 --json");
  g_autoptr (json_t) json = json_loads (result.out, 0, NULL);

  g_assert_cmpint (result.status, ==, 0);
  g_assert_nonnull (strstr (result.err, "only one row"));
  g_assert_cmpint (ts_test_json_number (json, "train.confusion.1.0")
                       + ts_test_json_number (json, "train.confusion.1.1"),
                   ==, 1);
}

static void
test_divergence (void)
{
  g_autofree char *model = ts_test_scratch_path ("diverged.theta", NULL);
  g_auto (TsTestResult) result = ts_test_run_cli (
      "train 12_diverge.csv --task regress --hidden 0 --optimizer descent --rate 10 --epochs 1000 "
      "--validation 0 --patience 0 --json -o '%s'",
      model);

  g_assert_cmpint (result.status, ==, 1);
  g_assert_nonnull (strstr (result.out, "\"diverged\""));
  g_assert_nonnull (strstr (result.err, "rate"));
  g_assert_false (g_file_test (model, G_FILE_TEST_EXISTS));
}

static void
test_constant (void)
{
  g_auto (TsTestResult) result = ts_test_run_cli ("train 13_constant.csv --json");
  g_autoptr (json_t) json = json_loads (result.out, 0, NULL);

  g_assert_nonnull (strstr (result.err, "constant"));
  g_assert_nonnull (strstr (result.err, "“k”"));
  g_assert_cmpfloat (ts_test_json_number (json, "cost"), <, 1);
  g_assert_cmpfloat (ts_test_json_number (json, "train.accuracy"), ==, 1);
}

static void
test_big_target (void)
{
  g_autofree char *model = train ("14_big_target.csv", "");
  g_autofree char *house = ts_test_scratch_path ("house.csv", "area\n125\n");
  g_autofree char *answer = predict (model, house);
  g_autoptr (json_t) score = ts_test_run_cli_json ("evaluate '%s' 14_big_target.csv --json", model);

  g_assert_cmpfloat (ts_test_json_number (score, "r2"), >, 0.99);
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (answer, NULL), 375000, 0.03 * 375000);
}

static char *
record_everything (void)
{
  g_auto (TsTestResult) report = ts_test_run_cli ("inspect 15_locale.csv --json");
  g_autofree char *model = train ("15_locale.csv", "");
  g_auto (TsTestResult) answers = ts_test_run_cli ("predict '%s' 15_locale.csv", model);
  g_autofree char *file = ts_test_read_file (model);

  return g_strconcat (report.out, file, answers.out, NULL);
}

static void
test_locale (void)
{
  g_autofree char *locale = ts_test_scratch_path ("de_DE.UTF-8", NULL);
  g_autofree char *folder = g_path_get_dirname (locale);
  const char *argv[] = { "localedef", "--no-archive", "-i", "de_DE", "-f", "UTF-8", locale, NULL };
  g_autofree char *plain = record_everything ();
  g_autofree char *german = NULL;
  g_autofree char *mark = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                     &status, NULL)
      || !g_spawn_check_wait_status (status, NULL))
    {
      g_test_skip ("localedef cannot make de_DE.UTF-8");
      return;
    }
  g_setenv ("LOCPATH", folder, TRUE);
  g_setenv ("LC_ALL", "de_DE.UTF-8", TRUE);
  g_assert_true (g_spawn_command_line_sync ("locale decimal_point", &mark, NULL, NULL, NULL));
  g_assert_cmpstr (mark, ==, ",\n");
  g_assert_cmpstr (german = record_everything (), ==, plain);
}

int
main (int argc, char **argv)
{
  g_autofree char *faults = NULL;

  g_test_init (&argc, &argv, NULL);
  faults = ts_test_data_path ("faults");
  g_assert_cmpint (g_chdir (faults), ==, 0);
  g_test_add_func ("/inspect/report", test_report);
  g_test_add_func ("/inspect/statuses", test_statuses);
  g_test_add_func ("/faults/reading", test_reading_faults);
  g_test_add_func ("/faults/byte-order-mark", test_byte_order_mark);
  g_test_add_func ("/faults/na-category", test_na_category);
  g_test_add_func ("/faults/column-order", test_column_order);
  g_test_add_func ("/faults/rare-class", test_rare_class);
  g_test_add_func ("/faults/divergence", test_divergence);
  g_test_add_func ("/faults/constant", test_constant);
  g_test_add_func ("/faults/big-target", test_big_target);
  g_test_add_func ("/faults/locale", test_locale);
  return g_test_run ();
}
