#include "analysis/boundary/boundary.h"
#include "analysis/boundary/thumbnail.h"
#include "support/support.h"

#include <math.h>

/* OR and AND, then the first without the second. */
#define XOR_OPTIONS "--hidden 2 --activation step --output-activation step --loss squared"
#define XOR_THETAS "[[[-0.5, 1, 1], [-1.5, 1, 1]], [[-0.5, 1, -1]]]"

static TsBoundary *
view (const TsSnapshot *snapshot, int target)
{
  g_autoptr (TsPlane) plane = ts_plane_new_default (snapshot->dataset);

  return ts_boundary_new (plane, snapshot->model, target, TS_DETAIL_LIVE, NULL);
}

static TsSpot
place (const TsBoundary *boundary, double x, double y)
{
  return (TsSpot){ ts_range_get_fraction (&boundary->axes[0].range, x),
                   ts_range_get_fraction (&boundary->axes[1].range, y) };
}

static int
classify (const TsBoundary *boundary, double x, double y)
{
  return ts_regions_look_up (boundary->regions, place (boundary, x, y)).label;
}

static void
test_xor (void)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_build_network ("sample:xor", XOR_OPTIONS, XOR_THETAS);
  g_autoptr (TsBoundary) boundary = view (snapshot, 0);
  g_autofree char *summary = ts_boundary_summarize (boundary);

  for (int i = 0; i <= 50; i++)
    {
      double x = 0.25 + i / 100.0;

      g_assert_cmpint (classify (boundary, x, 0.499 - x), ==, 0);
      g_assert_cmpint (classify (boundary, x, 0.501 - x), ==, 1);
      g_assert_cmpint (classify (boundary, x, 1.499 - x), ==, 1);
      g_assert_cmpint (classify (boundary, x, 1.501 - x), ==, 0);
    }
  g_assert_cmpstr (summary, ==, "x1 across, x2 up. 0 of 4 points predicted wrongly.");
}

/* The hidden layer folds both true rows onto (1, 0), where one line parts them from the rest. */
static void
test_hidden_layer (void)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_build_network ("sample:xor", XOR_OPTIONS, XOR_THETAS);
  g_autoptr (TsPlane) base = ts_plane_new_default (snapshot->dataset);
  g_autoptr (TsPlane) plane = ts_plane_new_for_layer (base, snapshot->model, 1, NULL);
  g_autoptr (TsBoundary) boundary =
      ts_boundary_new (plane, snapshot->model, 0, TS_DETAIL_LIVE, NULL);
  TsSpot folded = place (boundary, 1, 0);

  g_assert_cmpmem (&plane->spots[1], sizeof folded, &folded, sizeof folded);
  g_assert_cmpmem (&plane->spots[2], sizeof folded, &folded, sizeof folded);
  g_assert_cmpint (classify (boundary, 0.8, 0.29), ==, 1);
  g_assert_cmpint (classify (boundary, 0.8, 0.31), ==, 0);
}

/* The unit computes OR, and so gets the last row wrong, with σ(3) = 95%. */
static void
test_mistake (void)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_build_network ("sample:xor", "", "[[[-1, 2, 2]]]");
  g_autoptr (TsBoundary) boundary = view (snapshot, 0);
  TsSpot reach = { 0.05, 0.05 };
  const TsPoint *point = ts_boundary_find_point (boundary, place (boundary, 1.02, 0.98), reach);
  g_autofree char *text = ts_boundary_describe_point (boundary, point);

  g_assert_true (point->mistaken);
  g_assert_false (ts_boundary_find_point (boundary, place (boundary, 0, 1), reach)->mistaken);
  g_assert_null (ts_boundary_find_point (boundary, place (boundary, 0.5, 0.5), reach));
  g_assert_cmpstr (text, ==, "Row 4 · Training\nx1: 1\nx2: 1\nActual: 0\nPredicted: 1 (95%)");
}

static void
test_second_target (void)
{
  g_autofree char *path =
      ts_test_scratch_path ("two.csv", "a,b,p,q\n0,0,0,0\n1,0,1,0\n0,1,0,1\n1,1,1,1\n");
  g_autoptr (TsSnapshot) snapshot =
      ts_test_build_network (path, "--target p,q", "[[[-1, 2, 0], [-1, 0, 2]]]");
  g_autoptr (TsBoundary) boundary = view (snapshot, 1);

  g_assert_cmpstr (boundary->classes[1], ==, "q = 1");
  g_assert_cmpint (classify (boundary, 1, 0.4), ==, 0);
  g_assert_cmpint (classify (boundary, 0, 0.6), ==, 1);
}

static void
test_probability_curve (void)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_build_network ("sample:not", "", "[[[2, -4]]]");
  g_autoptr (TsBoundary) boundary = view (snapshot, 0);

  g_assert_cmpint (boundary->n_curves, ==, 1);
  for (int i = 0; i <= TS_CURVE_STEPS; i++)
    {
      double x = ts_range_get_value (&boundary->axes[0].range, (double) i / TS_CURVE_STEPS);

      g_assert_cmpfloat_with_epsilon (
          ts_range_get_value (&boundary->axes[1].range, boundary->curves[i]),
          1 / (1 + exp (4 * x - 2)), 1e-5);
    }
}

/* Scaled inside, and exactly y = 1000 + 2a − 3b. */
static void
test_surface_in_own_units (void)
{
  g_autofree char *path = ts_test_scratch_path (
      "plane.csv", "a,b,y\n0,0,1000\n10,0,1020\n0,10,970\n10,10,990\n2.5,5,990\n");
  g_autoptr (TsSnapshot) snapshot = ts_test_train (
      path,
      "--recipe batch-descent --task regress --scale yes --rate 0.3 --precision 0 --epochs 300");
  g_autoptr (TsBoundary) boundary = view (snapshot, 0);
  g_autofree char *text = ts_boundary_describe_spot (boundary, place (boundary, 8, 2.5));

  g_assert_cmpstr (text, ==, "a: 8\nb: 2.5\nPredicted: 1008.5");
}

static void
test_captions (void)
{
  g_autoptr (TsSnapshot) iris = ts_test_train ("sample:iris", "--epochs 0");
  g_autoptr (TsSnapshot) moons = ts_test_train ("sample:moons", "--rows 5000 --epochs 0");
  g_autoptr (TsBoundary) slice = view (iris, 0);
  g_autoptr (TsBoundary) sampled = view (moons, 0);
  g_auto (GStrv) first = ts_boundary_list_captions (slice);
  g_auto (GStrv) second = ts_boundary_list_captions (sampled);

  g_assert_cmpstrv (first, ((const char *[]){ "Other inputs at their median", NULL }));
  g_assert_cmpstrv (second, ((const char *[]){ "3000 of 5000 rows shown", NULL }));
}

static void
test_cancelled (void)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:moons", "--epochs 0");
  g_autoptr (TsPlane) plane = ts_plane_new_default (snapshot->dataset);
  g_autoptr (TsJob) job = ts_job_new ();

  ts_job_cancel (job);
  g_assert_null (ts_boundary_new (plane, snapshot->model, 0, TS_DETAIL_FINE, job));
}

static void
test_thumbnail (void)
{
  g_autoptr (TsBoundary) thumbnail = ts_thumbnail_new (ts_sample_find ("sample:and"), NULL, NULL);

  g_assert_cmpuint (thumbnail->points->len, ==, 4);
  g_assert_cmpint (classify (thumbnail, 0.8, 0.8), ==, 1);
  g_assert_cmpint (classify (thumbnail, 0.8, 0.2), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/boundary/xor", test_xor);
  g_test_add_func ("/boundary/hidden-layer", test_hidden_layer);
  g_test_add_func ("/boundary/mistake", test_mistake);
  g_test_add_func ("/boundary/second-target", test_second_target);
  g_test_add_func ("/boundary/probability-curve", test_probability_curve);
  g_test_add_func ("/boundary/surface-in-own-units", test_surface_in_own_units);
  g_test_add_func ("/boundary/captions", test_captions);
  g_test_add_func ("/boundary/cancelled", test_cancelled);
  g_test_add_func ("/boundary/thumbnail", test_thumbnail);
  return g_test_run ();
}
