#include "base/display.h"

#include <math.h>

static void
assert_shown (char *shown, const char *expected)
{
  g_assert_cmpstr (shown, ==, expected);
  g_free (shown);
}

static void
test_examples (void)
{
  assert_shown (ts_display_number (327608.4, 3), "327,608");
  assert_shown (ts_display_number (1234567, 2), "1.2 M");
  assert_shown (ts_display_number (1234567, 10), "1,234,567");
  assert_shown (ts_display_number (999999.7, 3), "1 M");
  assert_shown (ts_display_number (2015, 4), "2015");
  assert_shown (ts_display_number (100, 6), "100");
  assert_shown (ts_display_number (-0.031249, 3), "−0.0312");
  assert_shown (ts_display_number (4.5e-7, 3), "4.5e-7");
  assert_shown (ts_display_number (-3e20, 3), "−3e20");
  assert_shown (ts_display_number (-0.0, 3), "0");
  assert_shown (ts_display_number (NAN, 3), "—");
  assert_shown (ts_display_brief (327608, 2), "328 k");
  assert_shown (ts_display_fixed (-0.004, 2), "0.00");
  assert_shown (ts_display_in_series (5e5, 5e5, 1e6), "0.5 M");
  assert_shown (ts_display_in_series (5e-10, 5e-10, 1e-9), "0.5e-9");
  assert_shown (ts_display_in_series (5000, 5000, 25000), "5,000");
  assert_shown (ts_display_percent (0.975), "97.5%");
  assert_shown (ts_display_ratio (-0.25), "-0.250");
  assert_shown (ts_display_ratio (-0.0001), "0.000");
}

/* Whatever its form, the text stands for the value to the digits asked for. */
static void
test_reads_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 20000; i++)
    {
      double value = pow (10, g_rand_double_range (random, -20, 20));
      int digits = g_rand_int_range (random, 1, 11);
      g_autofree char *shown = ts_display_number (value, digits);
      g_autoptr (GString) text = g_string_new (shown);

      g_string_replace (text, ",", "", 0);
      g_string_replace (text, " M", "e6", 0);
      g_string_replace (text, " G", "e9", 0);
      g_string_replace (text, " T", "e12", 0);
      g_assert_cmpfloat_with_epsilon (g_ascii_strtod (text->str, NULL) / value, 1,
                                      5.01 * pow (10, -digits));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/display/examples", test_examples);
  g_test_add_func ("/display/reads-back", test_reads_back);
  return g_test_run ();
}
