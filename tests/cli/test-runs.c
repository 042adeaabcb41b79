#include "run/project.h"
#include "support/support.h"

#define FIRST "--hidden 3 --epochs 4"
#define SECOND "--hidden 5 --epochs 4 --seed 2"

static char *
write_two_runs (void)
{
  char *path = ts_test_scratch_path ("two.theta", NULL);
  g_autoptr (TsSnapshot) first = ts_test_train ("sample:iris", FIRST);
  g_autoptr (TsSnapshot) second = ts_test_train ("sample:iris", SECOND);
  g_autoptr (TsProject) project = ts_project_new ();

  ts_project_add (project, first, NULL);
  ts_project_add (project, second, "wide");
  project->chosen = 1;
  g_assert_true (ts_project_write (project, path, NULL, NULL));
  return path;
}

static void
test_lists_the_runs (void)
{
  g_autofree char *path = write_two_runs ();
  g_autoptr (json_t) alone =
      ts_test_run_cli_json ("train sample:iris " FIRST " --candidate 0 --json");
  g_autoptr (json_t) report = ts_test_run_cli_json ("runs %s --json", path);
  g_auto (TsTestResult) text = ts_test_run_cli ("runs %s", path);
  const char *names[2];
  int current[2];

  g_assert_cmpint (json_unpack (report, "{s[{ss sb}{ss sb}!]}", "runs", "name", &names[0],
                                "current", &current[0], "name", &names[1], "current", &current[1]),
                   ==, 0);
  g_assert_cmpstr (names[0], ==, "Hidden Units 3 · Seed 1");
  g_assert_cmpstr (names[1], ==, "wide");
  g_assert_true (!current[0] && current[1]);
  g_assert_cmpfloat (ts_test_json_number (report, "runs.0.settings.hidden.0"), ==, 3);
  g_assert_cmpfloat (ts_test_json_number (report, "runs.0.epochs"), ==, 4);
  g_assert_cmpfloat (ts_test_json_number (report, "runs.0.test.loss"), ==,
                     ts_test_json_number (alone, "test.loss"));
  g_assert_nonnull (strstr (text.out, "other rows"));
}

static void
test_picks_a_run (void)
{
  g_autofree char *path = write_two_runs ();
  g_autofree char *single = ts_test_scratch_path ("single.theta", NULL);
  g_autoptr (json_t) alone =
      ts_test_run_cli_json ("train sample:iris " FIRST " --candidate 0 --json -o %s", single);
  g_auto (TsTestResult) expected = ts_test_run_cli ("predict %s sample:iris", single);
  g_auto (TsTestResult) picked = ts_test_run_cli ("predict %s sample:iris --run 1", path);
  g_auto (TsTestResult) chosen = ts_test_run_cli ("predict %s sample:iris", path);
  g_auto (TsTestResult) absent = ts_test_run_cli ("evaluate %s sample:iris --run 3", path);

  g_assert_cmpstr (picked.out, ==, expected.out);
  g_assert_cmpstr (chosen.out, !=, expected.out);
  g_assert_cmpint (absent.status, ==, 2);
  g_assert_nonnull (strstr (absent.err, "holds 2 runs"));
}

static void
test_first_release (void)
{
  g_autofree char *path = ts_test_data_path ("version-1/penguins.theta");
  g_autoptr (json_t) report = ts_test_run_cli_json ("runs %s --json", path);

  g_assert_cmpfloat (ts_test_json_number (report, "runs.0.epochs"), ==, 12);
  g_assert_cmpfloat (ts_test_json_number (report, "runs.0.test.rows"), >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runs/lists-the-runs", test_lists_the_runs);
  g_test_add_func ("/runs/picks-a-run", test_picks_a_run);
  g_test_add_func ("/runs/first-release", test_first_release);
  return g_test_run ();
}
