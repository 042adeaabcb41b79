/* The sum of units and bending space, against arithmetic done here. */

#include "analysis/inside/space.h"
#include "analysis/inside/terms.h"
#include "plot/image.h"
#include "plot/inside/space.h"
#include "plot/inside/terms.h"
#include "support/support.h"

#include <math.h>

static void
test_terms_by_hand (void)
{
  g_autoptr (TsSnapshot) run =
      ts_test_build_network ("sample:sine", "--hidden 2 --activation tanh --scale no",
                             "[[[1, 2], [0, -0.5]], [[0.25, 0.5, -3]]]");
  g_autoptr (TsPlane) plane = ts_plane_new_default (run->dataset);
  g_autoptr (TsTerms) terms = ts_terms_new (plane, run->model);
  g_autofree char *summary = ts_terms_summarize (terms);

  g_assert_cmpstr (summary, ==, "The fit is 0.25 plus the units’ weighted curves.");
  g_assert_cmpint (terms->terms[0].unit, ==, 1);
  for (int i = 0; i <= TS_CURVE_STEPS; i++)
    {
      double x = ts_range_get_value (&plane->axes[0].range, (double) i / TS_CURVE_STEPS);
      const TsRange *range = &terms->axis.range;

      g_assert_cmpfloat_with_epsilon (ts_range_get_value (range, terms->terms[0].heights[i]),
                                      -3 * tanh (-0.5 * x), 1e-4);
      g_assert_cmpfloat_with_epsilon (ts_range_get_value (range, terms->terms[1].heights[i]),
                                      0.5 * tanh (1 + 2 * x), 1e-4);
    }
  g_assert_cmpint (ts_terms_find (terms, (TsSpot){ 1, 1 }), ==, 0);
  g_assert_cmpint (ts_terms_find (terms, (TsSpot){ 1, 0 }), ==, 1);
}

static void
test_terms_add_up (void)
{
  static const char *const cases[][2] = {
    { "sample:sine", "--hidden 1" },
    { "sample:sine", "--hidden 5,24" },
    { "sample:sine", "--hidden 100 --activation relu" },
    { "sample:not", "--hidden 3" },
  };

  for (gsize k = 0; k < G_N_ELEMENTS (cases); k++)
    {
      g_autofree char *options = g_strconcat (cases[k][1], " --epochs 10", NULL);
      g_autoptr (TsSnapshot) run = ts_test_train (cases[k][0], options);
      g_autoptr (TsPlane) plane = ts_plane_new_default (run->dataset);
      g_autoptr (TsTerms) terms = ts_terms_new (plane, run->model);
      TsPalette palette = ts_palette_get (FALSE, FALSE);

      for (int i = 0; i <= TS_CURVE_STEPS; i++)
        {
          double sum = terms->bias;
          float height = terms->boundary->curves[i];

          for (int term = 0; term < terms->n_terms; term++)
            sum += ts_range_get_value (&terms->axis.range, terms->terms[term].heights[i]);
          g_assert_cmpfloat_with_epsilon (
              terms->is_direct ? sum : 1 / (1 + exp (-sum)),
              ts_range_get_value (&terms->boundary->axes[1].range, height), 1e-3);
          g_assert_cmpfloat_with_epsilon (terms->terms[terms->n_terms - 1].fit[i], height, 1e-3);
        }
      for (int side = 1; side < 600; side *= 8)
        cairo_surface_destroy (ts_image_render (ts_terms_plot_draw, &(TsTermsPlot){ terms, 2 },
                                                side, side, 1, &palette));
    }
}

static double
read_stage (const TsSpace *space, int stage, int axis, gsize spot)
{
  const TsSpot *place = &space->stages[stage].spots[spot];

  return ts_range_get_value (&space->stages[stage].axes[axis].range,
                             axis == 0 ? place->x : place->y);
}

static void
test_space_by_hand (void)
{
  g_autoptr (TsSnapshot) run = ts_test_build_network ("sample:xor", "--hidden 2 --activation tanh",
                                                      "[[[-1, 2, 2], [-3, 2, 1]], [[-1, 2, -2]]]");
  g_autoptr (TsPlane) plane = ts_plane_new_default (run->dataset);
  g_autoptr (TsSpace) space = ts_space_new (plane, run->model, 0, NULL);

  g_assert_cmpint (space->n_stages, ==, 5);
  g_assert_cmpstr (space->stages[2].title, ==, "Hidden, after Tanh");
  for (gsize i = 0; i < space->n_spots; i++)
    {
      double x1 = read_stage (space, 0, 0, i), x2 = read_stage (space, 0, 1, i);
      double z1 = -1 + 2 * x1 + 2 * x2, z2 = -3 + 2 * x1 + x2;
      double z = -1 + 2 * tanh (z1) - 2 * tanh (z2);

      g_assert_cmpfloat_with_epsilon (read_stage (space, 1, 0, i), z1, 1e-4);
      g_assert_cmpfloat_with_epsilon (read_stage (space, 2, 1, i), tanh (z2), 1e-4);
      g_assert_cmpfloat_with_epsilon (read_stage (space, 4, 0, i), 1 / (1 + exp (-z)), 1e-4);
    }
}

/* However wide the last hidden layer is, a lone output cuts its picture with a straight line. */
static void
test_border_is_straightened (void)
{
  g_autoptr (TsSnapshot) run = ts_test_train ("sample:circles", "--hidden 8,7 --epochs 60");
  g_autoptr (TsPlane) plane = ts_plane_new_default (run->dataset);
  g_autoptr (TsSpace) space = ts_space_new (plane, run->model, 0, NULL);
  g_autofree char *summary = ts_space_summarize (space, 6);
  gsize first = space->n_points + TS_SPACE_GRID, n = space->n_spots - first;

  g_assert_cmpuint (n, >, 100);
  g_assert_nonnull (strstr (summary, "100% of the points"));
  for (int stage = 0; stage <= 4; stage += 4)
    {
      g_autofree float *border =
          g_memdup2 (space->stages[stage].spots + first, n * sizeof (TsSpot));
      g_autoptr (TsComponents) spread = ts_components_new (border, n, 2, NULL);

      g_assert_true (stage == 0 ? spread->shares[0] < 0.7 : spread->shares[0] > 0.999);
    }
}

static void
test_space_draws (void)
{
  static const char *const cases[][2] = {
    { "sample:penguins", "--hidden 1,5" },
    { "sample:auto-mpg", "--hidden 3 --init zeros" },
    { "sample:waves", "--hidden 4 --activation relu --optimizer descent --rate 100" },
  };

  for (gsize k = 0; k < G_N_ELEMENTS (cases); k++)
    {
      g_autofree char *options = g_strconcat (cases[k][1], " --epochs 3", NULL);
      g_autoptr (TsSnapshot) run = ts_test_train (cases[k][0], options);
      g_autoptr (TsPlane) plane = ts_plane_new_default (run->dataset);
      g_autoptr (TsSpace) space = ts_space_new (plane, run->model, 0, NULL);
      TsPalette palette = ts_palette_get (TRUE, FALSE);

      for (int half = -1; half < 2 * space->n_stages; half++)
        {
          TsSpacePlot plot = { space, half / 2.0, half < 0 };
          g_autoptr (cairo_surface_t) image =
              ts_image_render (ts_space_plot_draw, &plot, 300, half == 1 ? 5 : 280, 1, &palette);

          g_assert_cmpint (cairo_surface_status (image), ==, CAIRO_STATUS_SUCCESS);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/inside/terms-by-hand", test_terms_by_hand);
  g_test_add_func ("/inside/terms-add-up", test_terms_add_up);
  g_test_add_func ("/inside/space-by-hand", test_space_by_hand);
  g_test_add_func ("/inside/border-is-straightened", test_border_is_straightened);
  g_test_add_func ("/inside/space-draws", test_space_draws);
  return g_test_run ();
}
