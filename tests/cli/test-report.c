/* `report`, run in the scratch folder, as a reader would run the commands that it gives. */

#include "support/support.h"

#include <glib/gstdio.h>

#define QUICK "--candidate 0 --epochs 5"
#define ODD_NAME "-it's <i>.csv"

static char *folder;

/* Whose every name would be markup. */
static char *
write_table (const char *name, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) table =
      g_string_new ("<script>x</script>,\"a\"\" onload=\"\"b\",<u>y&amp;\n");

  for (int row = 0; row < 120; row++)
    {
      int x = g_rand_int_range (random, 0, 1000);

      g_string_append_printf (table, "%d,%s,%s\n", x, row % 3 ? "<svg>" : "</table>",
                              x + g_rand_int_range (random, 0, 300) > 700 ? "<!--yes" : "]]>no");
    }
  return ts_test_scratch_path (name, table->str);
}

static void
train (const char *data, const char *options)
{
  g_autofree char *quoted = g_shell_quote (data);

  json_decref (ts_test_run_cli_json ("train %s %s -o model.theta --json", quoted, options));
}

static char *
report (const char *data, const char *options)
{
  g_autofree char *quoted = g_shell_quote (data);
  g_auto (TsTestResult) result =
      ts_test_run_cli ("report model.theta %s %s -o report.html", quoted, options);
  char *html;

  g_assert_cmpint (result.status, ==, 0);
  html = ts_test_read_file ("report.html");
  g_assert_true (g_utf8_validate (html, -1, NULL));
  g_assert_null (strstr (html, folder));
  return html;
}

static void
assert_has (const char *html, const char *text)
{
  if (strstr (html, text) == NULL)
    g_error ("The report lacks %s", text);
}

/* Runs each of its commands, and compares what they write. */
static void
assert_repeats (const char *html, int n_commands)
{
  g_auto (GStrv) pieces = g_strsplit (html, "<pre>thetascope-cli ", -1);
  g_autofree char *again = NULL;

  g_assert_cmpint (g_strv_length (pieces), ==, n_commands + 1);
  g_unlink ("repeated.html");
  for (int i = 1; pieces[i] != NULL; i++)
    {
      g_autoptr (GString) command = g_string_new_len (pieces[i], (gssize) strcspn (pieces[i], "<"));
      g_auto (TsTestResult) result = { 0 };

      g_string_replace (command, "&#39;", "'", 0);
      g_string_replace (command, "&#60;", "<", 0);
      g_string_replace (command, "&#62;", ">", 0);
      result = ts_test_run_cli ("%s", command->str);
      g_assert_cmpint (result.status, ==, 0);
    }
  again = ts_test_read_file ("repeated.html");
  ts_test_assert_same_report (html, again);
}

static void
test_text_stays_text (void)
{
  const char *const marks[] = { "<script", "<u>", "<i>",       "<svg",
                                "<!--",    "]]>", "\" onload", "y&amp;" };
  g_autofree char *data = write_table (ODD_NAME, 1);
  g_autofree char *html = NULL;
  g_auto (GStrv) pictures = NULL;

  train (data, QUICK " --costs 5,1");
  html = report (data, "");
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    g_assert_null (strstr (html, marks[i]));
  assert_has (html, "<td>&#60;script&#62;x&#60;/script&#62;</td>");
  assert_has (html, "a miss costs 5 and a false alarm 1");
  g_assert_null (strstr (html, "href="));

  /* Six of the scores, the importance, two effects and the cost. */
  pictures = g_strsplit (html, " src=\"", -1);
  g_assert_cmpint (g_strv_length (pictures), ==, 10 + 1);
  for (int i = 1; pictures[i] != NULL; i++)
    {
      g_autofree char *svg = NULL;
      gsize size;

      g_assert_true (g_str_has_prefix (pictures[i], "data:image/svg+xml;base64,"));
      *strchr (pictures[i], '"') = '\0';
      svg = (char *) g_base64_decode (strchr (pictures[i], ',') + 1, &size);
      g_assert_nonnull (g_strstr_len (svg, (gssize) size, "</svg>"));
      g_assert_null (g_strstr_len (svg, (gssize) size, "script"));
    }
  assert_repeats (html, 2);
}

/* However poor the accuracy at the threshold is. */
static void
test_verdict_is_that_of_training (void)
{
  g_autoptr (json_t) json =
      ts_test_run_cli_json ("train sample:moons " QUICK " -o model.theta --json");
  g_autofree char *html = report ("sample:moons", "--threshold 0");
  g_autofree char *network = g_strdup_printf ("<td>Network</td>\n<td class=\"number\">%.1f%%",
                                              100 * ts_test_json_number (json, "test.accuracy"));

  assert_has (html, network);
  assert_has (html, "from a probability of 0 up");
}

static void
test_regression (void)
{
  g_autofree char *html = NULL;

  train ("sample:auto-mpg", QUICK);
  html = report ("sample:auto-mpg", "--interval 0.8");
  assert_has (html, "80%");
  assert_has (html, "<b>Residuals</b>");
  assert_has (html, "<b>Intervals</b>");
  assert_repeats (html, 2);
}

static void
test_labels (void)
{
  g_autofree char *data =
      ts_test_scratch_path ("labels.csv", "a,b,and,or\n0,0,0,0\n0,1,0,1\n1,0,0,1\n1,1,1,1\n");
  g_autofree char *html = NULL;

  train (data, QUICK " --target and,or");
  html = report (data, "");
  assert_has (html, "Scores by Label");
  assert_has (html, "<b>ROC Curve</b>");
  assert_repeats (html, 2);
}

static void
test_held_out_file (void)
{
  g_autofree char *data = write_table ("first.csv", 1), *other = write_table ("second.csv", 2);
  g_autofree char *options = g_strdup_printf (QUICK " --test-data '%s'", other);
  g_autofree char *html = NULL;

  train (data, options);
  html = report (data, "");
  assert_has (html, "120 rows · second.csv");
  assert_repeats (html, 2);
}

static void
test_other_rows (void)
{
  g_autofree char *data = write_table ("first.csv", 1), *other = write_table ("second.csv", 2);
  g_autofree char *html = NULL;

  train (data, QUICK);
  html = report (other, "--separator comma");
  assert_has (html, "not the table that the model was trained on");
  g_assert_null (strstr (html, "<h2>Verdict"));
  g_assert_cmpint (g_rename ("model.theta", "repeated.theta"), ==, 0);
  assert_repeats (html, 1);
}

static void
test_own_weights (void)
{
  g_autofree char *thetas = ts_test_scratch_path ("and.json", "{\"thetas\": [[[-30, 20, 20]]]}");
  g_autofree char *html = NULL;

  train ("sample:and", "--recipe batch-descent --epochs 0 --thetas and.json");
  html = report ("sample:and", "");
  assert_has (html, "set by hand");
  assert_has (html, "no rows were held out");
  g_assert_cmpint (g_rename ("model.theta", "repeated.theta"), ==, 0);
  assert_repeats (html, 1);
}

static void
test_refusals (void)
{
  const char *const endings[] = { "", "-o first.csv", "-o model.theta", "-o nowhere/report.html",
                                  "-o refused.html --interval 0.9" };
  g_autofree char *data = write_table ("first.csv", 1);
  g_autofree char *before = ts_test_read_file (data), *after = NULL;

  train (data, QUICK);
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_auto (TsTestResult) result =
          ts_test_run_cli ("report model.theta first.csv %s", endings[i]);

      g_assert_cmpint (result.status, !=, 0);
      g_assert_nonnull (strstr (result.err, "Error: "));
    }
  after = ts_test_read_file (data);
  g_assert_cmpstr (after, ==, before);
  g_assert_false (g_file_test ("refused.html", G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_autofree char *path = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);
  path = ts_test_scratch_path ("model.theta", NULL);
  folder = g_path_get_dirname (path);
  g_assert_cmpint (g_chdir (folder), ==, 0);

  g_test_add_func ("/report/text-stays-text", test_text_stays_text);
  g_test_add_func ("/report/verdict-is-that-of-training", test_verdict_is_that_of_training);
  g_test_add_func ("/report/regression", test_regression);
  g_test_add_func ("/report/labels", test_labels);
  g_test_add_func ("/report/held-out-file", test_held_out_file);
  g_test_add_func ("/report/other-rows", test_other_rows);
  g_test_add_func ("/report/own-weights", test_own_weights);
  g_test_add_func ("/report/refusals", test_refusals);
  status = g_test_run ();
  g_free (folder);
  return status;
}
