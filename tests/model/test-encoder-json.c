#include "model/file/encoder-json.h"
#include "support/reading.h"

static TsDataset *
prepare_every_kind (void)
{
  g_autoptr (GString) text = g_string_new ("day,price,town,y\n");

  for (int row = 0; row < 200; row++)
    {
      g_string_append_printf (text, "%d-%02d-%02d,", 2020 + row / 90, 1 + row % 12, 1 + row % 27);
      if (row % 9 > 0)
        g_string_append_printf (text, "%.3f", pow (10, row % 61 / 10.0));
      g_string_append_printf (text, ",t%d,%d.5\n", row < 20 ? row : row % 4, row % 50);
    }
  return prepare (text->str, NULL,
                  (TsPreparation){ .scale = TRUE,
                                   .clip = 3,
                                   .bins = 4,
                                   .gap_inputs = TRUE,
                                   .log_inputs = TRUE,
                                   .log_targets = TRUE,
                                   .average_rare_levels = TRUE });
}

static void
test_round_trip (void)
{
  g_autoptr (TsDataset) dataset = prepare_every_kind ();
  g_autoptr (json_t) json = ts_encoder_to_json (dataset->encoder);
  g_autoptr (TsEncoder) copy = ts_encoder_from_json (json, NULL);
  gsize size = dataset->encoder->n_features * sizeof (float);
  g_autofree float *features = g_malloc (size);

  /* A date's twelve; the price with its gap, logarithm and bins; four towns. */
  g_assert_cmpint (copy->n_features, ==, 12 + 7 + 4);
  for (gsize row = 0; row < dataset->n_rows; row++)
    {
      double record[3];

      ts_dataset_read_record (dataset, row, record);
      ts_encoder_encode (copy, record, features);
      g_assert_cmpmem (features, size, dataset->x + row * copy->n_features, size);
      g_assert_cmpfloat_with_epsilon (ts_target_decode (copy->targets, dataset->y[row]),
                                      ts_dataset_get_target (dataset, row, 0), 1e-4);
    }
}

static void
test_damage (void)
{
  static const struct
  {
    const char *list;
    gsize index;
    const char *change;
  } damages[] = {
    { "inputs", 0, "{\"min\": 1e12}" },
    { "inputs", 0, "{\"held_above_min\": 1}" },
    { "inputs", 1, "{\"features\": 3}" },
    { "inputs", 1, "{\"features\": [{\"kind\": \"ramp\"}]}" },
    { "inputs", 1,
      "{\"features\": [{\"kind\": \"ramp\", \"origin\": 0, \"unit\": 0, \"center\": 0, \"scale\": "
      "1}]}" },
    { "inputs", 1,
      "{\"features\": [{\"kind\": \"cube\", \"origin\": 0, \"unit\": 1, \"center\": 0, \"scale\": "
      "1}]}" },
    { "inputs", 2, "{\"fallback\": [0.5]}" },
    { "inputs", 2, "{\"fallback\": [0, 0, 0, \"x\"]}" },
    { "inputs", 2, "{\"own_levels\": 2}" },
    { "inputs", 2, "{\"unnamed_levels\": -1}" },
    { "targets", 0, "{\"log_shift\": -1}" },
    { "targets", 0, "{\"log_shift\": null}" },
  };
  g_autoptr (TsDataset) dataset = prepare_every_kind ();

  for (gsize i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      g_autoptr (json_t) json = ts_encoder_to_json (dataset->encoder);
      json_t *column = json_array_get (json_object_get (json, damages[i].list), damages[i].index);
      g_autoptr (GError) error = NULL;

      g_test_message ("%s", damages[i].change);
      g_assert_cmpint (json_object_update_new (column, json_loads (damages[i].change, 0, NULL)), ==,
                       0);
      g_assert_null (ts_encoder_from_json (json, &error));
      g_assert_nonnull (error);
    }
}

/* Format 1 names the rare levels, which share an input, and gives an unseen one nothing. */
static void
test_rare_levels_of_version_1 (void)
{
  g_autoptr (json_t) json = json_loads (
      "{\"task\": \"regress\", \"count\": 2, \"header\": true, \"missing\": null, \"clip\": 0,"
      " \"inputs\": [{\"name\": \"k\", \"position\": 0, \"type\": \"categorical\", \"typical\": 0,"
      " \"levels\": [\"a\", \"b\", \"c\"], \"own_levels\": 1, \"has_missing\": false}],"
      " \"derived\": [], \"classes\": [], \"outputs\": 1,"
      " \"targets\": [{\"name\": \"y\", \"position\": 1, \"center\": 3, \"scale\": 2}]}",
      0, NULL);
  g_autoptr (TsEncoder) opened = ts_encoder_from_json (json, NULL);
  g_autoptr (json_t) saved = ts_encoder_to_json (opened);
  g_autoptr (TsEncoder) encoder = ts_encoder_from_json (saved, NULL);
  float features[2];

  g_assert_cmpint (encoder->n_features, ==, 2);
  ts_encoder_encode (encoder, &(double){ 2 }, features);
  g_assert_true (features[0] == 0 && features[1] == 1);
  ts_encoder_encode (encoder, &(double){ TS_LEVEL_UNSEEN }, features);
  g_assert_true (features[0] == 0 && features[1] == 0);
  g_assert_cmpfloat (ts_target_decode (encoder->targets, -4), ==, -5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/encoder-json/round-trip", test_round_trip);
  g_test_add_func ("/encoder-json/damage", test_damage);
  g_test_add_func ("/encoder-json/rare-levels-of-version-1", test_rare_levels_of_version_1);
  return g_test_run ();
}
