/* Findings and the verdict, on tables that deserve them and on the samples, which do not. */

#include "support/reading.h"
#include "table/samples.h"

static const json_t *
find_finding (const json_t *json, const char *kind)
{
  const json_t *findings = json_object_get (json, "findings");

  for (gsize i = 0; i < json_array_size (findings); i++)
    if (g_str_equal (json_string_value (json_object_get (json_array_get (findings, i), "kind")),
                     kind))
      return json_array_get (findings, i);
  return NULL;
}

static gboolean
is_good (const json_t *json)
{
  return json_is_true (json_object_get (json_object_get (json, "verdict"), "good"));
}

static json_t *
run (const char *command, const char *name, const char *options)
{
  g_autofree char *folder = ts_test_data_path ("pitfalls");

  return ts_test_run_cli_json ("%s '%s/%s.csv' %s --json", command, folder, name, options);
}

static void
test_pitfalls (void)
{
  const char *const cases[][5] = {
    { "inspect", "leaking-column", "leak", "account_state", "--ignore account_state" },
    { "train", "leaking-column", "leak", "account_state", "--use account_state" },
    { "inspect", "duplicate-rows", "duplicates" },
    { "inspect", "missing-code", "missing-code", "age", "--literal age" },
    { "inspect", "outlier-input", "outlier", "a" },
    { "train", "rare-class", "rare-class", "failed", "--class-weights balanced" },
    { "train", "pure-noise", "no-better", "y" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (json_t) json = run (cases[i][0], cases[i][1], "");
      g_autoptr (json_t) cured =
          cases[i][4] != NULL ? run (cases[i][0], cases[i][1], cases[i][4]) : NULL;
      const json_t *finding = find_finding (json, cases[i][2]);

      g_test_message ("%s", cases[i][1]);
      g_assert_nonnull (finding);
      g_assert_cmpstr (json_string_value (json_array_get (json_object_get (finding, "columns"), 0)),
                       ==, cases[i][3]);
      g_assert_false (is_good (json));
      g_assert_null (find_finding (cured, cases[i][2]));
    }
}

static void
test_overfitting (void)
{
  g_autoptr (json_t) json =
      run ("train", "pure-noise",
           "--hidden 64 --patience 0 --dropout 0 --decay 0 --lambda 0 --epochs 400");

  g_assert_nonnull (json_object_get (find_finding (json, "overfitting"), "cure"));
}

static void
test_quiet_on_samples (void)
{
  const TsSample *sample;

  for (int i = 0; (sample = ts_sample_get (i)) != NULL; i++)
    for (int seed = 1; seed <= 3 && sample->kind == TS_SAMPLE_REAL; seed++)
      {
        g_autoptr (json_t) json =
            ts_test_run_cli_json ("train sample:%s --seed %d --json", sample->name, seed);

        g_test_message ("%s, seed %d", sample->name, seed);
        g_assert_cmpuint (json_array_size (json_object_get (json, "findings")), ==, 0);
        g_assert_true (is_good (json));
      }
}

/* The losses are those of scikit-learn's LogisticRegression and Ridge on the same inputs. */
static void
test_linear_model (void)
{
  g_autofree char *folder = ts_test_data_path ("pitfalls");
  const char *plain = "--recipe batch-descent --scale no --epochs 0 --validation 0 --split random";
  g_autoptr (json_t) ridge = ts_test_run_cli_json (
      "train '%1$s/pure-noise.csv' --test-data '%1$s/pure-noise.csv' %2$s --json", folder, plain);
  g_autoptr (json_t) logistic = ts_test_run_cli_json (
      "train '%1$s/rare-class.csv' --test-data '%1$s/rare-class.csv' %2$s --json", folder, plain);

  g_assert_cmpfloat_with_epsilon (ts_test_json_number (ridge, "linear.r2"), 0.041999, 1e-5);
  g_assert_cmpfloat_with_epsilon (ts_test_json_number (logistic, "linear.loss"), 0.130288, 1e-5);
  g_assert_nonnull (find_finding (ridge, "duplicates"));
}

static void
test_report (void)
{
  g_auto (TsTestResult) curved = ts_test_run_cli ("train sample:circles");
  g_auto (TsTestResult) straight = ts_test_run_cli ("train sample:blobs");

  assert_contains (curved.out, "95% interval");
  assert_contains (curved.out, "Rows are held out at random");
  assert_contains (curved.out, "beats both the baseline and a linear model");
  assert_contains (straight.out, "but not a linear model");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verdict/pitfalls", test_pitfalls);
  g_test_add_func ("/verdict/overfitting", test_overfitting);
  g_test_add_func ("/verdict/quiet-on-samples", test_quiet_on_samples);
  g_test_add_func ("/verdict/linear-model", test_linear_model);
  g_test_add_func ("/verdict/report", test_report);
  return g_test_run ();
}
