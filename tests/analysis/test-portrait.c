#include "analysis/network/portrait.h"
#include "analysis/pixels.h"
#include "support/portrait.h"
#include "support/support.h"

#include <math.h>

/* Tier 1 of this network is OR and AND; the output is the first without the second. */
static TsSnapshot *
wire_xor (void)
{
  g_autofree char *thetas = ts_test_scratch_path (
      "xor.json", "{\"thetas\": [[[-0.5, 1, 1], [-1.5, 1, 1]], [[-0.5, 1, -1]]]}");
  g_autofree char *options =
      g_strdup_printf ("--recipe perceptron --hidden 2 --epochs 0 --thetas '%s'", thetas);

  return ts_test_train ("sample:xor", options);
}

static void
test_maps (void)
{
  g_autoptr (TsSnapshot) xor = wire_xor ();
  g_autoptr (TsPlane) plane = ts_plane_new_default (xor->dataset);
  g_autoptr (TsFolding) folding = ts_folding_new (xor->model, NULL);
  g_autoptr (TsWeightPictures) pictures =
      ts_weight_pictures_new (&folding->shown->network, folding->shown->weights);
  g_autoptr (TsUnitMaps) maps = ts_unit_maps_new (folding, plane, pictures);

  for (int cell = 0; cell < maps->side * maps->side; cell++)
    {
      float sum = ts_unit_maps_get (maps, (TsUnit){ 0, 0 })[cell]
                  + ts_unit_maps_get (maps, (TsUnit){ 0, 1 })[cell];

      if (fabsf (fabsf (sum - 1) - 0.5F) < 1e-4)
        continue;
      g_assert_cmpfloat (ts_unit_maps_get (maps, (TsUnit){ 1, 0 })[cell], ==, sum > 0.5);
      g_assert_cmpfloat (ts_unit_maps_get (maps, (TsUnit){ 1, 1 })[cell], ==, sum > 1.5);
      g_assert_cmpfloat (ts_unit_maps_get (maps, (TsUnit){ 2, 0 })[cell], ==,
                         sum > 0.5 && sum < 1.5);
    }
}

static void
test_passage (void)
{
  g_autoptr (TsSnapshot) xor = wire_xor ();
  g_autoptr (TsPortrait) portrait = ts_test_portray (xor->model, xor->dataset, NULL,
                                                     &(TsPassage){
                                                         3, 0, FALSE });
  const char *letter;

  g_assert_cmpfloat (ts_portrait_get_row_value (portrait, (TsUnit){ 0, 0 }, &letter), ==, 1);
  g_assert_cmpfloat (ts_portrait_get_row_value (portrait, (TsUnit){ 1, 1 }, &letter), ==, 1);
  g_assert_null (letter);
  g_assert_true (isnan (ts_portrait_get_row_value (portrait, (TsUnit){ 2, 0 }, &letter)));
}

/* With zero weights the output is ½, and the last row of AND asks for 1. */
static void
test_error_terms (void)
{
  g_autoptr (TsSnapshot) run =
      ts_test_train ("sample:and", "--recipe batch-descent --init zeros --epochs 0");

  for (gboolean zhou = FALSE; zhou <= TRUE; zhou++)
    {
      g_autoptr (TsPortrait) portrait =
          ts_test_portray (run->model, run->dataset, NULL, &(TsPassage){ 3, 0, TRUE, zhou });
      const char *letter;

      g_assert_cmpfloat_with_epsilon (
          ts_portrait_get_row_value (portrait, (TsUnit){ 1, 0 }, &letter), zhou ? 0.5 : -0.5, 1e-6);
      g_assert_cmpstr (letter, ==, zhou ? "g" : "δ");
    }
}

static void
test_stale_data (void)
{
  g_autoptr (TsSnapshot) xor = wire_xor ();
  g_autoptr (TsSnapshot) iris = ts_test_train ("sample:iris", "--epochs 0");
  g_autoptr (TsPlane) plane = ts_plane_new_default (iris->dataset);
  g_autoptr (TsPortrait) portrait = ts_test_portray (xor->model, iris->dataset, plane,
                                                     &(TsPassage){
                                                         0 });

  g_assert_null (portrait->maps);
  g_assert_null (portrait->trace);
  g_assert_cmpfloat (ts_portrait_get_weight (portrait, (TsUnit){ 1, 1 }, TS_SOURCE_BIAS), ==, -1.5);
}

/* Hidden unit u pushes output u mod 2 up, and takes the input with a sign to match. */
static void
test_sorted_matrices (void)
{
  TsNetwork network;
  g_autofree float *weights = NULL;
  g_autoptr (TsWeightPictures) pictures = NULL;

  ts_network_init (&network, 2, (int[]){ 1, 64, 2 }, (TsActivation[2]){ 0 }, NULL);
  weights = g_new0 (float, network.n_parameters);
  for (int unit = 0; unit < 64; unit++)
    {
      weights[ts_network_index (&network, 0, unit, 1)] = unit % 2 == 0 ? -3 : 3;
      weights[ts_network_index (&network, 1, unit % 2, unit + 1)] = 1;
    }

  pictures = ts_weight_pictures_new (&network, weights);
  g_assert_cmpint (pictures->orders[1].n_cells, ==, 16);
  for (int cell = 0; cell < 16; cell++)
    {
      g_assert_cmpfloat (pictures->layers[0].cells[cell], ==, cell < 8 ? -3 : 3);
      g_assert_cmpfloat (pictures->layers[1].cells[cell], ==, cell < 8);
    }
  for (int unit = 0; unit < 64; unit++)
    g_assert_cmpint (pictures->orders[1].units[pictures->orders[1].ranks[unit]], ==, unit);
}

static void
test_heaviest_inputs (void)
{
  static const float weights[] = { 9, 1, -3, 2, 9, 1, 0, -2 };
  static const int expected[] = { 1, 2, 0 };
  g_autoptr (TsWeightPictures) pictures = NULL;
  TsNetwork network;

  ts_network_init (&network, 1, (int[]){ 3, 2 }, (TsActivation[1]){ 0 }, NULL);
  pictures = ts_weight_pictures_new (&network, weights);
  g_assert_cmpmem (pictures->heaviest_inputs, sizeof expected, expected, sizeof expected);
}

/* After one tiny step, the start weights are all but unchanged, and the pattern is faint. */
static void
test_patterns (void)
{
  g_autoptr (TsSnapshot) run = ts_test_train (
      "sample:digits", "--recipe batch-descent --scale yes --hidden 3 --epochs 1 --rate 0.001");
  g_autoptr (TsPortrait) before = ts_test_portray (run->start, NULL, NULL, NULL);
  g_autoptr (TsPortrait) after = ts_test_portray (run->model, NULL, NULL, NULL);
  g_autofree float *start = ts_portrait_dup_pattern (before, 2);
  g_autofree float *learned = ts_portrait_dup_pattern (after, 2);

  for (int pixel = 0; pixel < 64; pixel++)
    {
      g_assert_cmpfloat (start[pixel], ==,
                         ts_portrait_get_weight (before, (TsUnit){ 1, 2 }, pixel));
      g_assert_cmpfloat (fabsf (learned[pixel]), <, 0.001);
    }
  g_assert_cmpfloat (ts_weights_measure_scale (start, 64), >, 0.5);
}

/* Like the bands of a satellite's scanner: alike in size, but each with a range of its own. */
static char *
write_square_table (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int row = 0; row < 6; row++)
    {
      for (int column = 0; column < 36; column++)
        g_string_append_printf (text, "%d.5,", 30 + column + 15 * (row * 5 % 6));
      g_string_append_printf (text, "%d\n", row % 2);
    }
  return ts_test_scratch_path ("square.csv", text->str);
}

static void
test_images (void)
{
  g_autoptr (TsSnapshot) digits = ts_test_train ("sample:digits", "--epochs 0");
  g_autoptr (TsSnapshot) iris = ts_test_train ("sample:iris", "--epochs 0");
  g_autofree char *path = write_square_table ();
  g_autoptr (TsSnapshot) square = ts_test_train (path, "--epochs 0");

  g_assert_cmpint (square->model->encoder->n_features, ==, 36);
  g_assert_cmpint (ts_inputs_get_image_side (square->model->encoder), ==, 0);
  g_assert_cmpint (ts_inputs_get_image_side (digits->model->encoder), ==, 8);
  g_assert_cmpint (ts_inputs_get_image_side (iris->model->encoder), ==, 0);
}

/* x has two bins, and k two categories. */
static void
test_folding (void)
{
  g_autofree char *table =
      ts_test_scratch_path ("fold.csv", "x,k,z,y\n0,a,0,0\n1,b,1,1\n2,a,0,0\n4,b,1,1\n8,a,0,1\n");
  g_autoptr (TsSnapshot) run = ts_test_train (table, "--hidden 0 --bins 2 --epochs 0 --use x");
  const float weights[] = { 9, 1, -3, 2, 4, 5, 6 };
  g_autoptr (GBytes) bytes = g_bytes_new (weights, sizeof weights);
  g_autoptr (TsModel) model =
      ts_model_new (run->model->encoder, &run->model->settings, bytes, NULL);
  g_autoptr (GHashTable) opened = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (TsPortrait) closed = ts_test_portray (model, run->dataset, NULL, NULL);
  g_autoptr (TsPortrait) stepped = ts_test_portray (model, run->dataset, NULL, &(TsPassage){ 0 });
  g_autofree char *name = ts_unit_dup_name ((TsUnit){ 0, 0 }, closed->model);
  g_autoptr (TsFolding) partly = NULL;

  g_assert_cmpmem (closed->model->weights, 4 * sizeof (float), ((float[]){ 9, -3, 5, 6 }),
                   4 * sizeof (float));
  g_assert_cmpstr (name, ==, "x (3)");
  g_assert_cmpint (ts_folding_find_node (closed->folding, 4), ==, 1);
  g_assert_null (ts_folding_get_column (closed->folding, 2));
  g_assert_true (stepped->model == model);

  g_hash_table_add (opened, (char *) "k");
  partly = ts_folding_new (model, opened);
  g_assert_cmpint (partly->shown->network.sizes[0], ==, 4);
  g_assert_cmpstr (ts_folding_get_column (partly, 2), ==, "k");
}

/* As an L1 penalty leaves a layer: only units 5 and 70 of 100 do anything. */
static void
test_idle_units (void)
{
  TsNetwork network;
  g_autofree float *weights = NULL;
  g_autoptr (TsWeightPictures) pictures = NULL;

  ts_network_init (&network, 2, (int[]){ 1, 100, 1 },
                   (TsActivation[]){ TS_ACTIVATION_RELU, TS_ACTIVATION_LINEAR }, NULL);
  weights = g_new0 (float, network.n_parameters);
  for (int unit = 0; unit < 100; unit++)
    {
      weights[ts_network_index (&network, 0, unit, 1)] = 1;
      weights[ts_network_index (&network, 1, 0, unit + 1)] = unit % 65 == 5 ? 2 : 0.001F;
    }
  pictures = ts_weight_pictures_new (&network, weights);
  g_assert_cmpint (pictures->orders[1].n_units, ==, 2);
  g_assert_cmpint (pictures->orders[1].first[1], ==, 70);
  g_assert_cmpfloat (pictures->layers[1].cells[0], ==, 2);
  g_assert_cmpfloat (pictures->layers[1].cells[1], ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/portrait/maps", test_maps);
  g_test_add_func ("/portrait/passage", test_passage);
  g_test_add_func ("/portrait/error-terms", test_error_terms);
  g_test_add_func ("/portrait/stale-data", test_stale_data);
  g_test_add_func ("/portrait/sorted-matrices", test_sorted_matrices);
  g_test_add_func ("/portrait/heaviest-inputs", test_heaviest_inputs);
  g_test_add_func ("/portrait/patterns", test_patterns);
  g_test_add_func ("/portrait/images", test_images);
  g_test_add_func ("/portrait/folding", test_folding);
  g_test_add_func ("/portrait/idle-units", test_idle_units);
  return g_test_run ();
}
