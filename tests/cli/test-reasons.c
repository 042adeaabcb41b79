/* `reasons` and `effect`, on a model that predicts 1 + 2·size + 10·(colour is red). */

#include "support/support.h"

#define TABLE "size,colour,y\n0.5,blue,1\n1.5,red,2\n2.5,blue,3\n3.5,blue,5\n"

static char *model, *data;

static void
assert_json_text (const json_t *json, const char *list, int index, const char *key,
                  const char *text)
{
  const json_t *item = json_array_get (json_object_get (json, list), index);

  g_assert_cmpstr (json_string_value (json_object_get (item, key)), ==, text);
}

static void
assert_refused (TsTestResult result, int status, const char *text)
{
  g_assert_cmpint (result.status, ==, status);
  g_assert_nonnull (strstr (result.err, text));
  ts_test_result_clear (&result);
}

static void
test_reasons (void)
{
  g_autoptr (json_t) json = ts_test_run_cli_json ("reasons '%s' '%s' --row 2 --json", model, data);
  g_auto (TsTestResult) text = ts_test_run_cli ("reasons '%s' '%s' --row 2", model, data);

  g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, "base"), 7.5, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, "prediction"), 14, 1e-6);
  assert_json_text (json, "reasons", 0, "column", "colour");
  assert_json_text (json, "reasons", 0, "value", "red");
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, "reasons.0.effect"), 7.5, 1e-6);
  g_assert_cmpfloat (ts_test_json_number (json, "reasons.1.value"), ==, 1.5);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (json, "reasons.1.effect"), -1, 1e-6);
  g_assert_nonnull (strstr (text.out, "+7.50"));
  g_assert_nonnull (strstr (text.out, "−1.00"));
}

static void
test_new_rows (void)
{
  g_autofree char *one = ts_test_scratch_path ("one.csv", "colour,size\nred,3\n");
  g_autofree char *two = ts_test_scratch_path ("two.csv", "colour,size\nmauve,3\nblue,1\n");
  g_autoptr (json_t) lone = ts_test_run_cli_json ("reasons '%s' '%s' --row 1 --json", model, one);
  g_autoptr (json_t) pair = ts_test_run_cli_json ("reasons '%s' '%s' --row 1 --json", model, two);
  g_autoptr (json_t) against =
      ts_test_run_cli_json ("reasons '%s' '%s' --row 1 --against '%s' --json", model, two, data);

  g_assert_cmpfloat_with_epsilon (ts_test_json_number (lone, "base"), 7.5, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (against, "base"), 7.5, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (pair, "base"), 5, 1e-6);
  assert_json_text (pair, "reasons", 1, "value", "mauve");
}

static void
test_effect (void)
{
  g_autoptr (json_t) size =
      ts_test_run_cli_json ("effect '%s' '%s' --column SIZE --json", model, data);
  g_autoptr (json_t) colour =
      ts_test_run_cli_json ("effect '%s' '%s' --column 2 --json", model, data);

  g_assert_cmpfloat (ts_test_json_number (size, "points.3.value"), ==, 3.5);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (size, "points.3.mean"), 10.5, 1e-6);
  assert_json_text (colour, "points", 1, "value", "red");
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (colour, "points.1.mean"), 15, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (colour, "points.1.share"), 0.25, 1e-6);
}

static void
test_plots (void)
{
  for (int column = 1; column <= 2; column++)
    {
      g_autofree char *path = ts_test_scratch_path (column == 1 ? "size.svg" : "colour.svg", NULL);
      g_auto (TsTestResult) result = ts_test_run_cli (
          "plot '%s' '%s' --view effect --column %d -o '%s'", model, data, column, path);
      g_autofree char *picture = ts_test_read_file (path);

      g_assert_cmpint (result.status, ==, 0);
      g_assert_nonnull (strstr (picture, "<path"));
    }
}

static void
test_refusals (void)
{
  assert_refused (ts_test_run_cli ("reasons '%s' '%s'", model, data), 2, "--row");
  assert_refused (ts_test_run_cli ("reasons '%s' '%s' --row 5", model, data), 1, "4 rows");
  assert_refused (ts_test_run_cli ("reasons '%s' '%s' --row 1 --of z", model, data), 2, "“y”");
  assert_refused (ts_test_run_cli ("effect '%s' '%s'", model, data), 2, "--column");
  assert_refused (ts_test_run_cli ("effect '%s' '%s' --column y", model, data), 2, "“colour”");
}

int
main (int argc, char **argv)
{
  g_autofree char *thetas = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);
  thetas = ts_test_scratch_path ("thetas.json", "{\"thetas\": [[[1, 2, 0, 10]]]}");
  data = ts_test_scratch_path ("data.csv", TABLE);
  model = ts_test_scratch_path ("sum.theta", NULL);
  json_decref (ts_test_run_cli_json (
      "train '%s' --recipe batch-descent --task regress --epochs 0 --thetas '%s' -o '%s' --json",
      data, thetas, model));

  g_test_add_func ("/reasons/sum", test_reasons);
  g_test_add_func ("/reasons/new-rows", test_new_rows);
  g_test_add_func ("/effect/sum", test_effect);
  g_test_add_func ("/effect/plots", test_plots);
  g_test_add_func ("/reasons/refusals", test_refusals);
  status = g_test_run ();
  g_free (model);
  g_free (data);
  return status;
}
