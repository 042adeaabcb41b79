#include "plot/boundary/boundary.h"
#include "plot/boundary/marks.h"
#include "plot/image.h"
#include "support/support.h"

#define WIDTH 400
#define HEIGHT 360

static TsBoundary *
train (const char *data, const char *options)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_train (data, options);
  g_autoptr (TsPlane) plane = ts_plane_new_default (snapshot->dataset);

  return ts_boundary_new (plane, snapshot->model, 0, TS_DETAIL_LIVE, NULL);
}

/* The pixel @offset to the right of a spot. */
static guint32
look (TsBoundary *boundary, gboolean hard, int scale, TsSpot spot, double offset)
{
  TsPalette palette = ts_palette_get (FALSE, FALSE);
  TsRect area = ts_boundary_plot_find_area (boundary, WIDTH, HEIGHT, &palette);
  g_autoptr (cairo_surface_t) image = ts_image_render (
      ts_boundary_plot_draw, &(TsBoundaryPlot){ boundary, hard }, WIDTH, HEIGHT, scale, &palette);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);
  int x = scale * (ts_area_map_x (&area, spot.x) + offset);
  int y = scale * ts_area_map_y (&area, spot.y);

  return pixels[y * WIDTH * scale + x] & 0xffffff;
}

static int
measure_blueness (guint32 pixel)
{
  return (int) (pixel & 0xff) - (int) (pixel >> 16);
}

static void
test_shading (void)
{
  g_autoptr (TsBoundary) boundary = train ("sample:and", "--recipe batch-descent");
  TsSpot certain = { 0.05, 0.05 }, doubtful = { 0.55, 0.55 }, other = { 0.95, 0.95 };

  for (int scale = 1; scale <= 2; scale++)
    {
      g_assert_cmpint (measure_blueness (look (boundary, FALSE, scale, other, 0)), >, 0);
      g_assert_cmpint (measure_blueness (look (boundary, FALSE, scale, doubtful, 0)), <, 0);
      g_assert_cmpint (measure_blueness (look (boundary, FALSE, scale, certain, 0)), <,
                       measure_blueness (look (boundary, FALSE, scale, doubtful, 0)));
      g_assert_cmphex (look (boundary, TRUE, scale, certain, 0), ==,
                       look (boundary, TRUE, scale, doubtful, 0));
    }
}

static void
test_marks (void)
{
  g_autoptr (TsBoundary) boundary = train ("sample:and", "--recipe perceptron");
  TsPalette palette = ts_palette_get (FALSE, FALSE);
  TsRect area = ts_boundary_plot_find_area (boundary, WIDTH, HEIGHT, &palette);
  double ring = ts_boundary_get_point_radius (boundary, &area) + 2.85;
  TsPoint *point = &g_array_index (boundary->points, TsPoint, 3);
  guint32 text = ts_color_pack (palette.text) & 0xffffff;

  g_assert_cmphex (look (boundary, FALSE, 2, point->spot, 0), ==,
                   ts_color_pack (ts_palette_class (&palette, 1)) & 0xffffff);
  g_assert_cmphex (look (boundary, FALSE, 2, point->spot, ring), !=, text);

  point->held_out = point->mistaken = TRUE;
  g_assert_cmphex (look (boundary, FALSE, 2, point->spot, 0), ==, 0xffffff);
  g_assert_cmphex (look (boundary, FALSE, 2, point->spot, ring), ==, text);
}

static void
check_any_size (TsBoundary *boundary)
{
  g_autoptr (cairo_surface_t) drawn = NULL;
  static const int sizes[][2] = { { 1, 1 }, { 30, 500 }, { 500, 30 }, { 330, 190 } };
  TsPalette palette = ts_palette_get (TRUE, FALSE);
  TsRect area = ts_boundary_plot_find_area (boundary, 330, 190, &palette);
  g_autofree char *path = ts_test_scratch_path ("boundary.svg", NULL);
  TsBoundaryPlot plot = { boundary };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (cairo_surface_t) image =
          cairo_image_surface_create (CAIRO_FORMAT_RGB24, sizes[i][0], sizes[i][1]);
      g_autoptr (cairo_t) cr = cairo_create (image);

      ts_boundary_plot_draw (cr, sizes[i][0], sizes[i][1], &palette, &plot);
      g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
    }
  g_assert_cmpfloat (area.width, >, 180);
  g_assert_cmpfloat (area.height, >, 80);
  drawn = ts_image_draw_for_path (ts_boundary_plot_draw, &plot, WIDTH, HEIGHT, &palette, path);
  g_assert_true (ts_image_write (drawn, path, NULL));
}

static void
test_every_kind (void)
{
  static const char *const samples[] = { "sample:not", "sample:waves", "sample:penguins",
                                         "sample:digits" };
  g_autoptr (TsBoundary) blank = ts_boundary_new_blank ();

  check_any_size (blank);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (TsBoundary) boundary = train (samples[i], "--epochs 1");

      check_any_size (boundary);
    }
}

static void
test_diverged (void)
{
  g_autoptr (TsBoundary) boundary =
      train ("sample:plane", "--recipe batch-descent --rate 1000 --epochs 200");

  check_any_size (boundary);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/boundary/shading", test_shading);
  g_test_add_func ("/boundary/marks", test_marks);
  g_test_add_func ("/boundary/every-kind", test_every_kind);
  g_test_add_func ("/boundary/diverged", test_diverged);
  return g_test_run ();
}
