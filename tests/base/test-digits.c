#include "base/text.h"

#include <math.h>

static void
assert_matches_printf (double value, int digits)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *expected = g_strdup_printf ("%.*g", digits, value);

  ts_text_append_number (out, value, digits);
  g_assert_cmpstr (out->str, ==, expected);
}

static void
test_edges (void)
{
  const double values[] = { 0,      -0.0,        1,         0.5,       2.5,      0.125,
                            100,    1e-4,        1e-5,      9999999.5, 99999996, 0.99999996,
                            1e7,    0.000099999, 1e-45,     1e59,      1e300,    5e-324,
                            -0.001, INFINITY,    -INFINITY, NAN };

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    for (int digits = 1; digits <= 17; digits++)
      assert_matches_printf (values[i], digits);
}

static void
test_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 100000; i++)
    {
      double scale = pow (10, g_rand_int_range (random, -62, 62));

      assert_matches_printf (g_rand_double_range (random, -1, 1) * scale, 1 + i % 13);
      assert_matches_printf (g_rand_int_range (random, 0, 100000) / 1000.0, 1 + i % 7);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/digits/edges", test_edges);
  g_test_add_func ("/digits/random", test_random);
  return g_test_run ();
}
