/* Tables whose columns are easy to misread, through the command line with no options but those
 * named. */

#include "support/reading.h"

#include <math.h>

static char *
find (const char *name)
{
  g_autofree char *relative = g_strconcat ("pitfalls/", name, ".csv", NULL);

  return ts_test_data_path (relative);
}

static json_t *
inspect (const char *name)
{
  g_autofree char *path = find (name);

  return ts_test_run_cli_json ("inspect '%s' --json", path);
}

static const char *
get_string (const json_t *json, const char *key)
{
  return json_string_value (json_object_get (json, key));
}

typedef struct
{
  const char *file;
  const char *task;
  const char *type, *role; /* of the column */
  int column;
  int n_classes, n_levels, n_rows; /* 0 is not checked */
} Expected;

static const Expected expected[] = {
  { "date-and-time", "regress", "date", "input", 0 },
  { "time-of-day", "classify", "date", "input", 0 },
  { "date-alone", "regress", "date", "input", 0 },
  { "units", "regress", "numeric", "input", 0 },
  { "units", "regress", "numeric", "target", 3 },
  { "magnitudes", "classify", "numeric", "input", 0 },
  { "below-limit", "classify", "numeric", "input", 0 },
  { "one-or-blank", "classify", "categorical", "input", 0 },
  { "postcodes", "regress", "categorical", "input", 0 },
  { "many-categories", "regress", "categorical", "input", 0, .n_levels = 300 },
  { "spellings", "classify", "categorical", "input", 0, 2, 3 },
  { "counting-input", "regress", "numeric", "input", 0 },
  { "count-target", "regress", "numeric", "target", 3 },
  { "label-first", "classify", "numeric", "target", 0, 4 },
  { "r-row-names", "classify", "categorical", "target", 3, .n_rows = 80 },
  { "full-width-commas", "classify", "categorical", "target", 2, .n_rows = 60 },
  { "long-class-codes", "classify", "categorical", "target", 3, 2 },
  { "wide-range", "classify", "numeric", "input", 0 },
};

static void
test_inspect (gconstpointer data)
{
  const Expected *wanted = data;
  g_autoptr (json_t) json = inspect (wanted->file);
  const json_t *column = json_array_get (json_object_get (json, "columns"), wanted->column);

  g_assert_cmpstr (get_string (json, "task"), ==, wanted->task);
  g_assert_cmpstr (get_string (column, "type"), ==, wanted->type);
  g_assert_cmpstr (get_string (column, "role"), ==, wanted->role);
  if (wanted->n_classes > 0)
    g_assert_cmpint (json_array_size (json_object_get (json, "classes")), ==, wanted->n_classes);
  if (wanted->n_levels > 0)
    g_assert_cmpint (ts_test_json_number (column, "levels"), ==, wanted->n_levels);
  if (wanted->n_rows > 0)
    g_assert_cmpint (ts_test_json_number (json, "rows"), ==, wanted->n_rows);
}

static char *
train (const char *path, const char *options)
{
  char *model = ts_test_scratch_path ("model.theta", NULL);

  json_decref (ts_test_run_cli_json ("train '%s' %s -o '%s' --json", path, options, model));
  return model;
}

static const struct
{
  const char *file, *options, *score;
  double least;
} scores[] = {
  { "date-and-time", "", "r2", 0.93 },
  { "time-of-day", "", "accuracy", 0.93 },
  { "date-alone", "", "r2", 0.8 },
  { "units", "", "r2", 0.93 },
  { "magnitudes", "", "accuracy", 0.93 },
  { "below-limit", "", "accuracy", 0.93 },
  { "one-or-blank", "", "accuracy", 0.9 },
  { "missing-code", "", "r2", 0.93 },
  { "postcodes", "", "r2", 0.9 },
  { "remembered-decimal", "--decimal comma", "accuracy", 0.9 },
};

static void
test_score (gconstpointer data)
{
  int i = GPOINTER_TO_INT (data);
  g_autofree char *name = g_strconcat (scores[i].file, "-new", NULL);
  g_autofree char *path = find (scores[i].file), *new_path = find (name);
  g_autofree char *model = train (path, scores[i].options);
  g_autoptr (json_t) json = ts_test_run_cli_json ("evaluate '%s' '%s' --json", model, new_path);

  g_assert_cmpfloat (ts_test_json_number (json, scores[i].score), >, scores[i].least);
}

static void
test_far_values (void)
{
  g_autofree char *path = find ("out-of-range"), *new_path = find ("out-of-range-new");
  g_autofree char *model = train (path, "--epochs 1");
  g_auto (TsTestResult) far = ts_test_run_cli ("predict '%s' '%s'", model, new_path);
  g_auto (TsTestResult) scored = ts_test_run_cli ("evaluate '%s' '%s'", model, new_path);
  g_auto (TsTestResult) near = ts_test_run_cli ("predict '%s' '%s'", model, path);

  assert_contains (far.err, "“dose”");
  assert_contains (far.err, "far outside");
  assert_contains (scored.err, "“dose”");
  g_assert_cmpstr (near.err, ==, "");
}

static void
test_formula_guard (void)
{
  g_autofree char *path = find ("sign-classes");
  g_autofree char *model = train (path, "");
  g_autofree char *rows = ts_test_scratch_path ("rows.csv", "k,a,m1,m2\n=1+1,-2,0,0\n-,2,0,0\n");
  g_auto (TsTestResult) guarded = ts_test_run_cli ("predict '%s' '%s' --keep k", model, rows);
  g_auto (TsTestResult) plain =
      ts_test_run_cli ("predict '%s' '%s' --keep k --no-formula-guard", model, rows);

  assert_contains (guarded.out, "\n'=1+1,-,");
  assert_contains (guarded.out, "\n-,+,");
  assert_contains (plain.out, "\n=1+1,-,");
}

static TsTestResult
predict (const char *model, const char *rows, const char *options)
{
  g_autofree char *path = ts_test_scratch_path ("rows.csv", rows);

  return ts_test_run_cli ("predict '%s' '%s' %s", model, path, options);
}

static void
test_submission (void)
{
  g_autofree char *path = find ("sign-classes");
  g_autofree char *model = train (path, "");
  const char *rows = "k,a,m1,m2\n007,-2,0,0\n8,2,0,0\n";
  g_auto (TsTestResult) bare = predict (model, rows, "--keep k --name 'a,b' --probabilities no");
  g_auto (TsTestResult) full = predict (model, rows, "--name sign --probabilities yes");
  g_auto (TsTestResult) wrong = predict (model, rows, "--probabilities maybe");
  g_auto (TsTestResult) empty = predict (model, rows, "--name ''");

  g_assert_cmpstr (bare.out, ==, "k,\"a,b\"\n007,-\n8,+\n");
  g_assert_true (g_str_has_prefix (full.out, "sign,p_+,p_-\n"));
  g_assert_cmpint (wrong.status, ==, 2);
  g_assert_cmpint (empty.status, ==, 2);
}

static void
test_new_rows (void)
{
  g_autofree char *text =
      repeat_rows ("d;w;c;n;y\n", "%1$d/03/2024;%1$d,5 kg;k%2$d;%1$d,5;%1$d,25\n", 30);
  g_autofree char *all =
      g_strconcat (text, "1/4/2024;1 kg;k0;-999;1\n2/4/2024;1 kg;k0;-999;1\n", NULL);
  g_autofree char *path = ts_test_scratch_path ("own.csv", all);
  g_autofree char *model = train (path, "--epochs 2");
  g_auto (TsTestResult) plain =
      predict (model, "d,w,c,n\n2024-03-04,1.5,k1,\n2024-03-04,2,k0,1.25\n", "");
  g_auto (TsTestResult) own =
      predict (model, "d|w|c|n\n04/03/2024|1500 g|K1.|-999\n4/3/24|2kg|k0|1,250\n", "");
  g_auto (TsTestResult) other = predict (model, "d,w,c,n\n03/24/2024,2 m,k1,1\n", "");
  g_auto (TsTestResult) told =
      predict (model, "d,w,c,n\n03/24/2024,2 m,k1,1\n", "--date-order mdy");

  g_assert_cmpstr (own.err, ==, "");
  g_assert_cmpstr (own.out, ==, plain.out);
  g_assert_cmpint (other.status, !=, 0);
  assert_contains (other.err, "--date-order mdy");
  g_assert_cmpint (told.status, ==, 0);
  assert_contains (told.err, "“2 m”");
}

static void
assert_close (double now, double then)
{
  g_assert_cmpfloat_with_epsilon (now, then, 1e-5 * MAX (ABS (then), 1));
}

/* Whether @now has all that @then has, with the same values. */
static void
assert_includes (json_t *now, json_t *then)
{
  const char *key;
  json_t *value;

  g_assert_nonnull (now);
  json_object_foreach (then, key, value) if (!g_str_equal (key, "warnings"))
      assert_includes (json_object_get (now, key), value);
  for (gsize i = 0; i < json_array_size (then); i++)
    assert_includes (json_array_get (now, i), json_array_get (then, i));
  if (json_is_number (then))
    assert_close (json_number_value (now), json_number_value (then));
  else if (json_is_string (then))
    g_assert_cmpstr (json_string_value (now), ==, json_string_value (then));
}

static void
assert_same_predictions (const char *now, const char *then)
{
  g_auto (GStrv) a = g_strsplit_set (now, ",\n", -1);
  g_auto (GStrv) b = g_strsplit_set (then, ",\n", -1);

  g_assert_cmpuint (g_strv_length (a), ==, g_strv_length (b));
  for (int i = 0; a[i] != NULL; i++)
    if (g_ascii_isdigit (*b[i]))
      assert_close (g_ascii_strtod (a[i], NULL), g_ascii_strtod (b[i], NULL));
    else
      g_assert_cmpstr (a[i], ==, b[i]);
}

/* The predictions and scores beside each table were written by the release that saved its model.
 * Today's rules would read each column of release 1.0's tables otherwise. */
static void
test_released (gconstpointer name)
{
  g_autofree char *base = ts_test_data_path (name);
  g_autofree char *predictions = g_strconcat (base, "-predicted.csv", NULL);
  g_autofree char *scores_path = g_strconcat (base, "-scores.json", NULL);
  g_autofree char *then = ts_test_read_file (predictions);
  g_autoptr (json_t) scores_then = json_load_file (scores_path, 0, NULL);
  g_autoptr (json_t) scores_now =
      ts_test_run_cli_json ("evaluate '%s.theta' '%s.csv' --json", base, base);
  g_auto (TsTestResult) now =
      ts_test_run_cli ("predict '%s.theta' '%s.csv' %s", base, base,
                       g_str_has_prefix (then, "prediction,low,") ? "--interval 0.9" : "");

  g_assert_nonnull (scores_then);
  assert_includes (scores_now, scores_then);
  assert_same_predictions (now.out, then);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autofree char *path =
          g_strdup_printf ("/columns/inspect/%s-%d", expected[i].file, expected[i].column);

      g_test_add_data_func (path, &expected[i], test_inspect);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (scores); i++)
    {
      g_autofree char *path = g_strconcat ("/columns/score/", scores[i].file, NULL);

      g_test_add_data_func (path, GINT_TO_POINTER (i), test_score);
    }
  g_test_add_func ("/columns/far-values", test_far_values);
  g_test_add_func ("/columns/formula-guard", test_formula_guard);
  g_test_add_func ("/columns/submission", test_submission);
  g_test_add_func ("/columns/new-rows", test_new_rows);
  g_test_add_data_func ("/columns/version-1/habits", "version-1/habits", test_released);
  g_test_add_data_func ("/columns/version-1/wide-header", "version-1/wide-header", test_released);
  g_test_add_data_func ("/columns/version-2/members", "version-2/members", test_released);
  g_test_add_data_func ("/columns/version-2/orders", "version-2/orders", test_released);
  return g_test_run ();
}
