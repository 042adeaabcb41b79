/* Tables whose signal is lost unless their columns are encoded with care. Each is trained on with
 * no option, and scored on new rows. */

#include "support/support.h"

#include <math.h>

typedef struct
{
  const char *name;
  const char *score;
  double least;
} Pitfall;

static const Pitfall pitfalls[] = {
  { "date-and-time", "r2", 0.93 },       { "time-of-day", "accuracy", 0.93 },
  { "date-alone", "r2", 0.8 },           { "one-or-blank", "accuracy", 0.9 },
  { "telling-gaps", "accuracy", 0.9 },   { "missing-code", "r2", 0.93 },
  { "outlier-input", "accuracy", 0.94 }, { "outlier-target", "r2", 0.9 },
  { "wide-range", "accuracy", 0.95 },    { "postcodes", "r2", 0.9 },
  { "many-categories", "r2", 0.9 },      { "units", "r2", 0.93 },
  { "magnitudes", "accuracy", 0.93 },    { "below-limit", "accuracy", 0.93 },
};

static char *folder;

static char *
train (const char *name)
{
  char *model = ts_test_scratch_path ("model.theta", NULL);

  json_decref (ts_test_run_cli_json ("train %s/%s.csv --json -o %s", folder, name, model));
  return model;
}

static void
test_pitfall (gconstpointer data)
{
  const Pitfall *pitfall = data;
  g_autofree char *model = train (pitfall->name);
  g_autoptr (json_t) scores =
      ts_test_run_cli_json ("evaluate %s %s/%s-new.csv --json", model, folder, pitfall->name);
  double score = ts_test_json_number (scores, pitfall->score);

  g_test_message ("%s %.3f", pitfall->score, score);
  g_assert_cmpfloat (score, >, pitfall->least);
}

/* A line for each new row: the right answer, a comma and the prediction. */
static GStrv
predict (const char *name, const char *target)
{
  g_autofree char *model = train (name);
  g_auto (TsTestResult) result =
      ts_test_run_cli ("predict %s %s/%s-new.csv --keep %s", model, folder, name, target);
  GStrv lines = g_strsplit (g_strchomp (strchr (result.out, '\n') + 1), "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, 200);
  return lines;
}

static void
test_unseen_category (void)
{
  g_auto (GStrv) lines = predict ("unseen-category", "rent");
  double mean = 0;

  for (int i = 0; lines[i] != NULL; i++)
    mean += g_ascii_strtod (strchr (lines[i], ',') + 1, NULL) / 200;
  g_assert_cmpfloat_with_epsilon (mean, 300, 15);
}

static void
test_skewed_target (void)
{
  g_auto (GStrv) lines = predict ("skewed-target", "price");
  int n_close = 0;

  for (int i = 0; lines[i] != NULL; i++)
    {
      double predicted = g_ascii_strtod (strchr (lines[i], ',') + 1, NULL);

      g_assert_cmpfloat (predicted, >, 0);
      n_close += fabs (predicted / g_ascii_strtod (lines[i], NULL) - 1) < 0.25;
    }
  g_assert_cmpint (n_close, >, 100);
}

static void
test_reasons_can_be_overruled (void)
{
  g_auto (TsTestResult) usual = ts_test_run_cli ("train %s/skewed-target.csv --epochs 1", folder);
  g_auto (TsTestResult) overruled =
      ts_test_run_cli ("train %s/skewed-target.csv --epochs 1 --target-transform none", folder);
  g_auto (TsTestResult) textbook =
      ts_test_run_cli ("train %s/telling-gaps.csv --epochs 1 --scale no", folder);

  g_assert_nonnull (strstr (usual.out, "logarithm of “price”"));
  g_assert_nonnull (strstr (usual.out, "(--target-transform none)"));
  g_assert_cmpint (overruled.status, ==, 0);
  g_assert_null (strstr (overruled.out, "logarithm"));
  g_assert_nonnull (strstr (textbook.out, " 3-128-"));
}

/* Whichever part a person's row is in, and however rare categories are treated. */
static void
test_names_stay_out_of_files (void)
{
  g_autoptr (GString) text = g_string_new ("who,x,y\n");
  g_autofree char *table = NULL;

  for (int row = 0; row < 600; row++)
    if (row % 5 == 0)
      g_string_append_printf (text, "zsecret%d,%d,%d\n", row, row % 17, row % 2);
    else
      g_string_append_printf (text, "firm%d,%d,%d\n", row % 125, row % 17, row % 2);
  table = ts_test_scratch_path ("names.csv", text->str);

  for (int apart = 0; apart < 2; apart++)
    {
      g_auto (TsTestResult) trained =
          ts_test_run_cli ("train %s --categorical who --epochs 1 --rare-categories %s -o %s.theta",
                           table, apart ? "apart" : "average", table);
      g_auto (TsTestResult) exported = ts_test_run_cli ("export %s.theta -o %s.h", table, table);

      g_assert_cmpint (exported.status, ==, 0);
      for (int header = 0; header < 2; header++)
        {
          g_autofree char *path = g_strconcat (table, header ? ".h" : ".theta", NULL);
          g_autofree char *contents = ts_test_read_file (path);

          g_assert_nonnull (strstr (contents, "firm"));
          g_assert_null (strstr (contents, "zsecret"));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  folder = ts_test_data_path ("pitfalls");
  for (gsize i = 0; i < G_N_ELEMENTS (pitfalls); i++)
    {
      g_autofree char *path = g_strconcat ("/encoding/", pitfalls[i].name, NULL);

      g_test_add_data_func (path, &pitfalls[i], test_pitfall);
    }
  g_test_add_func ("/encoding/unseen-category", test_unseen_category);
  g_test_add_func ("/encoding/skewed-target", test_skewed_target);
  g_test_add_func ("/encoding/reasons-can-be-overruled", test_reasons_can_be_overruled);
  g_test_add_func ("/encoding/names-stay-out-of-files", test_names_stay_out_of_files);
  return g_test_run ();
}
