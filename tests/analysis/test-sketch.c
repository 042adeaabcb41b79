#include "analysis/boundary/sketch.h"
#include "support/support.h"

#include <math.h>

static const TsSpot small_reach = { 0.03, 0.03 };

static TsBoundary *
open_canvas (const char *data, const char *options)
{
  g_autofree char *all = g_strconcat ("--epochs 0 ", options, NULL);
  g_autoptr (TsSnapshot) snapshot = ts_test_train (data, all);
  g_autoptr (TsPlane) plane = ts_plane_new_default (snapshot->dataset);

  return ts_boundary_new (plane, snapshot->model, 0, TS_DETAIL_LIVE, NULL);
}

static TsData *
read_back (TsSketch *sketch)
{
  const TsDataOptions *options = NULL;
  TsSource *source = ts_sketch_get_source (sketch, &options);
  g_autoptr (GError) error = NULL;
  TsData *data = source != NULL ? ts_data_load (source, options, NULL, &error) : NULL;

  g_assert_no_error (error);
  g_assert_true (data == NULL || ts_sketch_recognize (sketch, data));
  return data;
}

static void
dab (TsSketch *sketch, float x, float y, const char *answer)
{
  ts_sketch_add (sketch, (TsSpot){ x, y }, answer);
  g_assert_true (ts_sketch_end_stroke (sketch));
}

static guint
count_points (const TsSketch *sketch)
{
  g_autoptr (TsBoundary) preview = ts_sketch_preview (sketch);

  return preview->points->len;
}

static void
test_blank_canvas (void)
{
  g_autoptr (TsBoundary) blank = ts_boundary_new_blank ();
  g_autoptr (TsSketch) sketch = ts_sketch_new (blank);
  g_autoptr (TsData) data = NULL;

  dab (sketch, 0.25, 0.75, "A");
  g_assert_null (read_back (sketch));
  g_assert_cmpint (ts_sketch_add_class (sketch), ==, 2);
  dab (sketch, 0.9, 0.1, ts_sketch_get_classes (sketch)[2]);

  data = read_back (sketch);
  g_assert_cmpstrv (data->classes, ((const char *[]){ "A", "C", NULL }));
  g_assert_cmpfloat (ts_table_get_number (data->table, 0, 0), ==, -0.5);
  g_assert_cmpfloat (ts_table_get_number (data->table, 1, 1), ==, -0.8);
}

static void
test_going_back (void)
{
  g_autoptr (TsBoundary) canvas = open_canvas ("sample:xor", "");
  g_autoptr (TsSketch) sketch = ts_sketch_new (canvas);
  g_autoptr (TsData) restored = NULL;

  ts_sketch_erase (sketch, (TsSpot){ 0.5, 0.5 }, small_reach);
  g_assert_false (ts_sketch_end_stroke (sketch));
  ts_sketch_erase (sketch, canvas->plane->spots[0], small_reach);
  ts_sketch_erase (sketch, canvas->plane->spots[1], small_reach);
  g_assert_true (ts_sketch_end_stroke (sketch));
  g_assert_cmpuint (count_points (sketch), ==, 2);

  g_assert_cmpuint (ts_sketch_get_stroke (sketch), ==, 1);
  ts_sketch_go_to_stroke (sketch, 0);
  restored = read_back (sketch);
  g_assert_cmpstr (restored->source->location, ==, "sample:xor");

  ts_sketch_go_to_stroke (sketch, 1);
  g_assert_cmpuint (count_points (sketch), ==, 2);
  ts_sketch_go_to_stroke (sketch, 0);
  dab (sketch, 0.5, 0.5, "1");
  g_assert_cmpuint (count_points (sketch), ==, 5);
}

static void
assert_cell (const TsData *data, gsize row, int column, const char *expected)
{
  g_autofree char *text = ts_table_dup_text (data->table, row, column);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_keeps_a_messy_table (void)
{
  g_autofree char *path = ts_test_scratch_path ("messy.csv", "id;sign;a;b;kind\n"
                                                             "7;+;1,5;2,25;\"x, \"\"y\"\"\"\n"
                                                             "8;-;3,5;-200;z\n"
                                                             "9;-;2,5;4,75;z\n"
                                                             "10;;0,5;1,25;z\n");
  g_autoptr (TsBoundary) canvas = open_canvas (path, "--target sign --missing -200 --ignore kind");
  g_autoptr (TsSketch) sketch = ts_sketch_new (canvas);
  g_autoptr (TsData) data = NULL;

  dab (sketch, 0.5, 0.5, "+");
  data = read_back (sketch);
  g_assert_cmpstr (data->source->title, ==, "messy.csv (Edited)");
  g_assert_cmpstrv (data->classes, ((const char *[]){ "+", "-", NULL }));
  g_assert_cmpuint (ts_table_count_rows (data->table), ==, 5);
  g_assert_cmpint (data->columns[0].role, ==, TS_ROLE_IGNORED);
  g_assert_cmpfloat (ts_table_get_number (data->table, 0, 3), ==, 2.25);
  g_assert_true (isnan (ts_table_get_number (data->table, 1, 3)));
  g_assert_cmpfloat (ts_table_get_number (data->table, 4, 2), ==, 2.5);
  assert_cell (data, 0, 4, "x, \"y\"");
}

static void
test_fills_in_other_inputs (void)
{
  g_autoptr (TsBoundary) canvas = open_canvas ("sample:penguins", "--test 0");
  g_autoptr (TsSketch) sketch = ts_sketch_new (canvas);
  g_autoptr (TsData) data = NULL;

  dab (sketch, 0.5, 0.5, "Gentoo");
  data = read_back (sketch);
  assert_cell (data, 344, canvas->plane->dataset->encoder->inputs[0].position, "Biscoe");
}

static void
test_point_of_a_curve (void)
{
  g_autofree char *path = ts_test_scratch_path ("curve.csv", "x,y\n0,10.5\n5,12.5\n10,20.5\n");
  g_autoptr (TsBoundary) canvas = open_canvas (path, "");
  g_autoptr (TsSketch) sketch = ts_sketch_new (canvas);
  g_autoptr (TsData) data = NULL;

  dab (sketch, 0.5, 0.5, NULL);
  data = read_back (sketch);
  assert_cell (data, 3, 0, "5");
  assert_cell (data, 3, 1, "15.5");
}

static void
test_obstacles (void)
{
  g_autoptr (TsBoundary) digits = open_canvas ("sample:digits", "");
  g_autoptr (TsBoundary) crowd = open_canvas ("sample:moons", "--rows 5000");
  g_autoptr (TsBoundary) iris = open_canvas ("sample:iris", "");

  g_assert_nonnull (ts_sketch_find_obstacle (NULL, digits));
  g_assert_nonnull (ts_sketch_find_obstacle (NULL, crowd));
  g_assert_null (ts_sketch_find_obstacle (NULL, iris));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sketch/blank-canvas", test_blank_canvas);
  g_test_add_func ("/sketch/going-back", test_going_back);
  g_test_add_func ("/sketch/keeps-a-messy-table", test_keeps_a_messy_table);
  g_test_add_func ("/sketch/fills-in-other-inputs", test_fills_in_other_inputs);
  g_test_add_func ("/sketch/point-of-a-curve", test_point_of_a_curve);
  g_test_add_func ("/sketch/obstacles", test_obstacles);
  return g_test_run ();
}
