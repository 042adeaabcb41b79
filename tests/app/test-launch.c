#include "app/launch.h"

#include "run/run.h"

static TsLaunch *
parse (const char *command, GError **error)
{
  g_auto (GStrv) arguments = g_strsplit (command, " ", -1);

  return ts_launch_parse ((const char *const *) arguments, "/home/reader", error);
}

static void
test_options (void)
{
  g_autoptr (TsLaunch) launch =
      parse ("thetascope --rate 0.5 ./a.csv --pace 2.5 --target y --thetas w.json", NULL);

  g_assert_cmpstr (launch->argument, ==, "/home/reader/a.csv");
  g_assert_cmpstr (launch->options.thetas_path, ==, "/home/reader/w.json");
  g_assert_cmpstr (launch->options.data.values[TS_DATA_OPTION_TARGET], ==, "y");
  g_assert_cmpfloat (launch->options.settings.rate, ==, 0.5);
  g_assert_cmpfloat (launch->pace, ==, 2.5);
}

static void
test_sample_at_full_speed (void)
{
  g_autoptr (TsLaunch) launch = parse ("thetascope sample:xor --pace max", NULL);

  g_assert_cmpstr (launch->argument, ==, "sample:xor");
  g_assert_true (launch->has_pace);
  g_assert_cmpfloat (launch->pace, ==, TS_PACE_UNLIMITED);
}

static void
test_wrong_usage (void)
{
  static const char *const commands[] = {
    "thetascope --pace 0",         "thetascope --pace fast", "thetascope --pace nan",
    "thetascope --rate x",         "thetascope --unknown",   "thetascope a.csv b.csv",
    "thetascope a.theta --rate 1",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (commands[i], &error));
      g_assert_nonnull (error);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/launch/options", test_options);
  g_test_add_func ("/launch/sample-at-full-speed", test_sample_at_full_speed);
  g_test_add_func ("/launch/wrong-usage", test_wrong_usage);
  return g_test_run ();
}
