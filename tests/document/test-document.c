#include "driving.h"

#include "settings/edits.h"

#define XOR "--recipe standard-bp --hidden 2 --epochs 40"

static void
draw_other_weights (TsDocument *document)
{
  g_autofree char *next = g_strdup_printf ("%d", ts_document_get_settings (document)->draw + 1);

  set_setting (document, TS_SETTING_DRAW, next);
}

static void
note_property (GString *heard, GParamSpec *pspec)
{
  g_string_append_printf (heard, "%s ", pspec->name);
}

static void
test_notifies_what_changed (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);
  g_autoptr (GString) heard = g_string_new (NULL);

  wait_for_plane (document);
  g_signal_connect_swapped (document, "notify", G_CALLBACK (note_property), heard);
  set_setting (document, TS_SETTING_HIDDEN, "3");
  g_assert_nonnull (strstr (heard->str, "settings"));
  g_assert_nonnull (strstr (heard->str, "model snapshot"));
  g_assert_null (strstr (heard->str, "data"));
  g_assert_null (strstr (heard->str, "plane"));

  open_location (document, "sample:iris");
  settle (document);
  g_assert_nonnull (strstr (heard->str, "data settings dataset plane model"));
  close_document (document);
}

static void
test_draws_with_no_view (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);
  g_autoptr (TsBoundary) boundary = begin_drawing (document);

  ts_sketch_add (ts_document_get_sketch (document), (TsSpot){ 0.999, 0.5 }, "1");
  ts_document_end_stroke (document);
  wait_for_plane (document);
  g_assert_cmpuint (ts_document_get_dataset (document)->n_rows, ==, 5);
  g_assert_cmpfloat (ts_document_get_plane (document)->axes[0].range.max, ==,
                     boundary->axes[0].range.max);

  ts_document_undo (document);
  settle (document);
  g_assert_cmpstr (ts_document_get_data (document)->source->location, ==, "sample:xor");
  close_document (document);
}

static void
test_carrying_on_from_a_checkpoint (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);
  double cost;

  train (document);
  cost = ts_document_get_cost (document);
  ts_document_show_checkpoint (
      document, ts_snapshot_find_checkpoint (ts_document_get_snapshot (document), 10));
  g_assert_cmpint (ts_document_get_epoch (document), <, 20);

  train (document);
  g_assert_null (ts_document_get_shown_checkpoint (document));
  g_assert_cmpint (ts_document_get_epoch (document), ==, 40);
  g_assert_cmpfloat (ts_document_get_cost (document), ==, cost);
  close_document (document);
}

static void
test_typed_weights_outlast_a_reset (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);

  ts_document_set_weight (document, 1, 3);
  train (document);
  ts_document_reset (document);
  set_setting (document, TS_SETTING_ACTIVATION, "step");
  g_assert_cmpfloat (ts_document_get_model (document)->weights[1], ==, 3);

  draw_other_weights (document);
  settle (document);
  g_assert_cmpfloat (ts_document_get_model (document)->weights[1], <, 1);
  close_document (document);
}

static void
test_loaded_thetas_can_be_undone (void)
{
  g_autofree char *table = ts_test_data_path ("formats/plants.npy");
  g_autofree char *thetas = ts_test_data_path ("formats/thetas.mat");
  TsDocument *document = open_document (table, "--hidden 5,4");

  ts_document_load_thetas (document, thetas);
  for (int turn = 0; turn < 2; turn++)
    {
      settle (document);
      g_assert_cmpint (ts_document_get_model (document)->network.sizes[1], ==, 3);
      g_assert_cmpfloat (ts_document_get_settings (document)->hidden.values[0], ==, 3);
      g_assert_cmpfloat_with_epsilon (ts_document_get_model (document)->weights[1], 0.0841471,
                                      1e-6);
      ts_document_undo (document);
      settle (document);
      g_assert_cmpint (ts_document_get_model (document)->network.sizes[1], ==, 5);
      ts_document_redo (document);
    }
  settle (document);
  close_document (document);
}

static void
test_settings_follow_like_data (void)
{
  TsDocument *document = open_document ("sample:xor", "--recipe perceptron");

  open_location (document, "sample:and");
  settle (document);
  g_assert_cmpint (ts_document_get_settings (document)->recipe, ==, TS_RECIPE_PERCEPTRON);

  open_location (document, "sample:wine");
  settle (document);
  g_assert_cmpint (ts_document_get_settings (document)->recipe, ==, TS_RECIPE_AUTO);
  close_document (document);
}

static void
test_cancelled_load_changes_nothing (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);
  TsData *data = ts_document_get_data (document);

  open_location (document, "sample:digits");
  ts_document_cancel_loading (document);
  settle (document);
  g_assert_true (ts_document_get_data (document) == data);
  g_assert_null (ts_document_get_failure (document));
  close_document (document);
}

static void
test_steps (void)
{
  static const struct
  {
    TsSetting setting;
    double from, down, up;
  } cases[] = {
    { TS_SETTING_RATE, 0.03, 0.02, 0.05 }, { TS_SETTING_RATE, 0.1, 0.05, 0.2 },
    { TS_SETTING_LAMBDA, 0, 0, 0.001 },    { TS_SETTING_LAMBDA, 0.001, 0, 0.002 },
    { TS_SETTING_EPOCHS, 1, 0, 2 },        { TS_SETTING_DROPOUT, 0.15, 0.1, 0.2 },
    { TS_SETTING_DEGREE, 1, 1, 2 },
  };
  TsSettings settings;

  ts_settings_init (&settings);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TsSetting setting = cases[i].setting;

      ts_settings_set_number (&settings, setting, cases[i].from);
      g_assert_cmpfloat_with_epsilon (ts_settings_step (&settings, setting, -1), cases[i].down,
                                      1e-12);
      g_assert_cmpfloat_with_epsilon (ts_settings_step (&settings, setting, 1), cases[i].up, 1e-12);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document/notifies-what-changed", test_notifies_what_changed);
  g_test_add_func ("/document/draws-with-no-view", test_draws_with_no_view);
  g_test_add_func ("/document/carrying-on-from-a-checkpoint", test_carrying_on_from_a_checkpoint);
  g_test_add_func ("/document/typed-weights-outlast-a-reset", test_typed_weights_outlast_a_reset);
  g_test_add_func ("/document/settings-follow-like-data", test_settings_follow_like_data);
  g_test_add_func ("/document/cancelled-load-changes-nothing", test_cancelled_load_changes_nothing);
  g_test_add_func ("/document/steps", test_steps);
  g_test_add_func ("/document/loaded-thetas-can-be-undone", test_loaded_thetas_can_be_undone);
  return g_test_run ();
}
