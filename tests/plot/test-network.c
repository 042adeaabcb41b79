#include "plot/image.h"
#include "plot/network/network.h"
#include "support/portrait.h"
#include "support/support.h"

#include <math.h>

#define WIDTH 560
#define HEIGHT 420

typedef struct
{
  TsPalette palette;
  TsPortrait *portrait;
  TsNetworkLayout layout;
} Picture;

static void
picture_clear (Picture *picture)
{
  ts_portrait_free (picture->portrait);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

static Picture
portray (const char *data, const char *options)
{
  g_autofree char *all = g_strconcat ("--epochs 0 --gradient-check no ", options, NULL);
  g_autoptr (TsSnapshot) snapshot = ts_test_train (data, all);
  g_autoptr (TsPlane) plane = ts_plane_new_default (snapshot->dataset);
  Picture picture = { ts_palette_get (FALSE, FALSE),
                      ts_test_portray (snapshot->model, snapshot->dataset, plane, NULL) };

  ts_network_layout_init (&picture.layout, snapshot->model, picture.portrait->image_layout != NULL,
                          &picture.palette, WIDTH, HEIGHT);
  return picture;
}

static void
assert_hit (const Picture *picture, TsRect rect, TsNetworkHit expected)
{
  TsNetworkHit hit = ts_network_layout_hit (&picture->layout, picture->portrait,
                                            rect.x + rect.width / 2, rect.y + rect.height / 2);

  g_assert_cmpmem (&hit, sizeof hit, &expected, sizeof expected);
}

static void
test_spiral_in_full (void)
{
  g_auto (Picture) picture = portray ("sample:spiral", "--hidden 16,16");
  const TsNetworkLayout *layout = &picture.layout;

  for (TsUnit unit = { 1, 0 }; ts_unit_exists (unit, &layout->network);
       unit = ts_unit_get_neighbor (unit, &layout->network, TRUE))
    {
      g_assert_cmpint (layout->links[unit.tier - 1].style, ==, TS_LINK_EDGES);
      assert_hit (&picture, ts_network_layout_get_unit (layout, unit),
                  (TsNetworkHit){ TS_HIT_UNIT, unit, 0 });
      assert_hit (&picture, ts_network_layout_get_bias (layout, unit),
                  (TsNetworkHit){ TS_HIT_WEIGHT, unit, TS_SOURCE_BIAS });
    }
}

/* Where the layout says that an edge runs, it is found, and painted in its sign's colour. */
static void
test_edges (void)
{
  g_autofree char *thetas = ts_test_scratch_path ("and.json", "{\"thetas\": [[[0, -2, 2]]]}");
  g_autofree char *options = g_strdup_printf ("--recipe batch-descent --thetas '%s'", thetas);
  g_auto (Picture) picture = portray ("sample:and", options);
  g_autoptr (cairo_surface_t) image =
      ts_image_render (ts_network_plot_draw, picture.portrait, WIDTH, HEIGHT, 1, &picture.palette);
  const TsRect *area = &picture.layout.links[0].area;

  for (int source = 0; source < 2; source++)
    {
      TsNetworkHit edge = { TS_HIT_WEIGHT, { 1, 0 }, source };
      TsRect point = { area->x + 0.6 * area->width,
                       ts_network_layout_follow_edge (&picture.layout, edge.unit, source, 0.6) };
      const guint32 *pixels = (gpointer) cairo_image_surface_get_data (image);
      guint32 pixel = pixels[(int) point.y * WIDTH + (int) point.x];
      int greenness = (int) ((pixel >> 8) & 0xff) - (int) ((pixel >> 16) & 0xff);
      g_autofree char *text = ts_network_highlight_describe (picture.portrait, &edge);

      assert_hit (&picture, point, edge);
      g_assert_cmpint (source == 0 ? -greenness : greenness, >, 50);
      g_assert_true (g_str_has_suffix (text, source == 0 ? "\nWeight −2" : "\nWeight 2"));
    }
}

static void
test_matrix_cells (void)
{
  g_auto (Picture) picture = portray ("sample:iris", "--hidden 64,40");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const TsNetworkLayout *layout = &picture.layout;

  for (int draw = 0; draw < 60; draw++)
    {
      int layer = draw % 3;
      TsUnit from = { layer, g_rand_int_range (random, 0, layout->network.sizes[layer]) };
      TsUnit to = { layer + 1, g_rand_int_range (random, 0, layout->network.sizes[layer + 1]) };
      TsRect a = ts_network_layout_get_band (layout, picture.portrait, layer, from);
      TsRect b = ts_network_layout_get_band (layout, picture.portrait, layer, to);

      g_assert_cmpint (layout->links[layer].style, ==, TS_LINK_MATRIX);
      assert_hit (&picture, ts_network_layout_cross_bands (&a, &b),
                  (TsNetworkHit){ TS_HIT_WEIGHT, to, from.index });
    }
}

static void
test_digits_as_images (void)
{
  g_auto (Picture) picture = portray ("sample:digits", "--hidden 25");

  g_assert_cmpint (picture.layout.links[0].style, ==, TS_LINK_IMAGES);
  g_assert_cmpint (picture.layout.stacks[1].n_shown, ==, 25);
  g_assert_cmpfloat (picture.layout.stacks[1].tile, >=, 32);
}

static void
assert_in_order (const TsNetworkLayout *layout)
{
  double right = 0;

  for (int tier = 0; tier <= layout->network.n_layers; tier++)
    {
      const TsRect *area = &layout->stacks[tier].area;

      g_assert_cmpfloat (area->x, >=, right);
      g_assert_cmpfloat (area->y, >=, 0);
      g_assert_cmpfloat (area->y + area->height, <=, layout->legend.y);
      right = area->x + area->width;
    }
  g_assert_cmpfloat (right, <=, layout->width);
}

static void
draw_and_point (const Picture *picture, int width, int height)
{
  g_autoptr (cairo_surface_t) image = ts_image_render (ts_network_plot_draw, picture->portrait,
                                                       width, height, 1, &picture->palette);
  g_autoptr (cairo_t) cr = cairo_create (image);
  TsNetworkScene scene = { cr, &picture->palette, picture->portrait, &picture->layout };

  for (int x = 0; x < width; x += 13)
    {
      int y = x * 37 % height;
      TsNetworkHit hit = ts_network_layout_hit (scene.layout, scene.portrait, x, y);

      if (hit.kind == TS_HIT_NOTHING)
        continue;
      g_assert_true (ts_network_hit_exists (&hit, &scene.layout->network));
      ts_network_highlight_draw (&scene, &hit);
      ts_network_highlight_draw_readout (&scene, &hit, x, y);
    }
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
}

static char *
write_many_classes (void)
{
  g_autoptr (GString) text = g_string_new ("x,y,class\n");

  for (int row = 0; row < 3000; row++)
    g_string_append_printf (text, "%d,%d,c%d\n", row % 37, row % 11, row % 1000);
  return ts_test_scratch_path ("classes.csv", text->str);
}

static void
test_odd_shapes (void)
{
  static const int sizes[][2] = { { 300, 150 }, { WIDTH, HEIGHT }, { 8, 8 } };
  g_autofree char *classes = write_many_classes ();
  const char *const cases[][2] = {
    { "sample:not", "--hidden 0" },
    { "sample:moons", "--hidden 32x8" },
    { "sample:digits", "--hidden 32x40" },
    { "sample:digits", "--hidden 0" },
    { "sample:breast-cancer", "--hidden 1,2000,3" },
    { classes, "--hidden 20" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Picture) picture = portray (cases[i][0], cases[i][1]);

      for (gsize k = 0; k < G_N_ELEMENTS (sizes); k++)
        {
          ts_network_layout_init (&picture.layout, picture.portrait->model,
                                  picture.portrait->image_layout != NULL, &picture.palette,
                                  sizes[k][0], sizes[k][1]);
          if (sizes[k][0] >= 300)
            assert_in_order (&picture.layout);
          draw_and_point (&picture, sizes[k][0], sizes[k][1]);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/network/spiral-in-full", test_spiral_in_full);
  g_test_add_func ("/network/edges", test_edges);
  g_test_add_func ("/network/matrix-cells", test_matrix_cells);
  g_test_add_func ("/network/digits-as-images", test_digits_as_images);
  g_test_add_func ("/network/odd-shapes", test_odd_shapes);
  return g_test_run ();
}
