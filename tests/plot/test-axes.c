#include "plot/axes.h"
#include "plot/image.h"

#include <math.h>

#define BORDER 20

static void
assert_labels (TsAxis axis, int most, const char *expected)
{
  g_autoptr (GString) labels = g_string_new (NULL);
  TsTicks ticks;

  ts_axis_mend (&axis);
  ts_ticks_choose (&ticks, &axis, most);
  for (int i = 0; i < ticks.n; i++)
    g_string_append_printf (labels, i > 0 ? " %s" : "%s", ticks.labels[i]);
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_labels (void)
{
  assert_labels ((TsAxis){ -1, 1 }, 5, "−1.0 −0.5 0 0.5 1.0");
  assert_labels ((TsAxis){ 0, 0.3 }, 4, "0 0.1 0.2 0.3");
  assert_labels ((TsAxis){ 0, 2, .whole = TRUE }, 9, "0 1 2");
  assert_labels ((TsAxis){ 0, 3e-9 }, 4, "0 1e-9 2e-9 3e-9");
  assert_labels ((TsAxis){ 0, 1e12 }, 3, "0 0.5 T 1.0 T");
  assert_labels ((TsAxis){ 1700000000, 1700000040 }, 3,
                 "1,700,000,000 1,700,000,020 1,700,000,040");
  assert_labels ((TsAxis){ 10, 10 }, 3, "9 10 11");
  assert_labels ((TsAxis){ NAN, NAN }, 3, "−1 0 1");
  assert_labels ((TsAxis){ 0.1, 2, TRUE }, 5, "0.1 0.2 0.5 1 2");
  assert_labels ((TsAxis){ 1e-9, 1, TRUE }, 4, "1e-9 1e-6 1e-3 1");
}

static TsAxis
draw_axis (GRand *random)
{
  double span = pow (10, g_rand_double_range (random, -14, 14));
  double start =
      span * g_rand_double_range (random, -1, 1) * pow (10, g_rand_int_range (random, 0, 9));

  if (g_rand_int_range (random, 0, 4) == 0)
    return (TsAxis){ span, span * pow (10, g_rand_double_range (random, 0, 20)), TRUE };
  return (TsAxis){ start, start + span, .title = g_rand_boolean (random) ? "密度" : NULL };
}

static double
read_label (const char *label)
{
  static const char *const spellings[][2] = {
    { "−", "-" }, { ",", "" }, { " M", "e6" }, { " G", "e9" }, { " T", "e12" },
  };
  g_autoptr (GString) text = g_string_new (label);

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    g_string_replace (text, spellings[i][0], spellings[i][1], 0);
  return g_ascii_strtod (text->str, NULL);
}

static void
test_labels_tell_the_truth (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 5000; trial++)
    {
      TsAxis axis = draw_axis (random);
      int most = g_rand_int_range (random, 1, 12);
      TsTicks ticks;

      ts_axis_mend (&axis);
      ts_ticks_choose (&ticks, &axis, most);
      g_assert_cmpint (ticks.n, <=, most);
      g_assert_true (most < 6 || ticks.n >= 2);
      for (int i = 0; i < ticks.n; i++)
        {
          double read = read_label (ticks.labels[i]);

          g_assert_cmpfloat (fabs (read - ticks.values[i]), <=, fabs (read) * 1e-14);
          g_assert_true (i == 0 || ticks.values[i] > ticks.values[i - 1]);
        }
    }
}

static void
draw_axes (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer axes)
{
  ts_axes_lay_out (axes, palette,
                   &(TsRect){ BORDER, BORDER, width - 2 * BORDER, height - 2 * BORDER });
  ts_axes_draw_grid (axes, cr, palette);
  ts_axes_draw_labels (axes, cr, palette);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
}

static void
assert_within_bounds (TsAxes axes, int width, int height)
{
  TsPalette palette = ts_palette_get (FALSE, FALSE);
  g_autoptr (cairo_surface_t) image =
      ts_image_render (draw_axes, &axes, width, height, 1, &palette);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);
  TsRect inside = { BORDER - 1, BORDER - 1, axes.bounds.width + 2, axes.bounds.height + 2 };

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (pixels[y * width + x] != 0xffffffff)
        g_assert_true (ts_rect_contains (&inside, x, y));
  g_assert_cmpfloat_with_epsilon (ts_axes_map_x (&axes, ts_axes_unmap_x (&axes, 150)), 150, 1e-3);
  g_assert_cmpfloat_with_epsilon (ts_axes_map_y (&axes, axes.y.max), axes.area.y, 1e-3);
}

static void
test_nothing_is_clipped (void)
{
  static const char *const names[] = { "青绿", "a name far too long for any axis to show in full" };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int trial = 0; trial < 100; trial++)
    assert_within_bounds ((TsAxes){ draw_axis (random), draw_axis (random) },
                          g_rand_int_range (random, 300, 600), g_rand_int_range (random, 120, 300));

  assert_within_bounds ((TsAxes){ { NAN, INFINITY }, { 0, 0, TRUE } }, 300, 200);
  assert_within_bounds ((TsAxes){ { -G_MAXDOUBLE, G_MAXDOUBLE }, { 5, -5 } }, 300, 200);
  assert_within_bounds ((TsAxes){ { -0.5, 1.5, .names = names }, { -0.5, 1.5, .names = names } },
                        300, 200);
}

static void
assert_moments (TsAxis axis, int most, const char *expected)
{
  g_autoptr (GString) labels = g_string_new (NULL);
  TsTicks ticks;

  ts_ticks_choose (&ticks, &axis, most);
  for (int i = 0; i < ticks.n; i++)
    g_string_append_printf (labels, "%s%s", i > 0 ? "|" : "", ticks.labels[i]);
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_dates (void)
{
  const double start = 1704067200, day = 86400; /* 1 January 2024 */

  assert_moments ((TsAxis){ start - day, start + 900 * day, .dates = TRUE }, 4, "2024|2025|2026");
  assert_moments ((TsAxis){ start + day, start + 100 * day, .dates = TRUE }, 4,
                  "2024-02|2024-03|2024-04");
  assert_moments ((TsAxis){ start + 9, start + 2.2 * day, .dates = TRUE }, 3,
                  "2024-01-02|2024-01-03");
  assert_moments ((TsAxis){ start - 0.6 * day, start + 0.6 * day, .dates = TRUE }, 3,
                  "2023-12-31 12:00|2024-01-01|12:00");
  assert_moments ((TsAxis){ -0.1 * day, 1.1 * day, .clock = TRUE }, 5, "00:00|06:00|12:00|18:00");
  assert_moments ((TsAxis){ -1e300, 1e300, .dates = TRUE }, 1, "5000");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/axes/labels", test_labels);
  g_test_add_func ("/axes/labels-tell-the-truth", test_labels_tell_the_truth);
  g_test_add_func ("/axes/nothing-is-clipped", test_nothing_is_clipped);
  g_test_add_func ("/axes/dates", test_dates);
  return g_test_run ();
}
