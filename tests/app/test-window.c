#include "harness.h"

#include "app/preferences.h"
#include "table/samples.h"

#define ENDLESS "--epochs 2000000000 --schedule constant --patience 0"

static char *
write_table (void)
{
  g_autoptr (GString) text = g_string_new ("width,height,size\n");

  for (int i = 0; i < 80; i++)
    g_string_append_printf (text, "%d,%d,%s\n", i % 9, i % 7, i % 9 + i % 7 > 7 ? "big" : "small");
  return ts_test_scratch_path ("boxes.csv", text->str);
}

static gboolean
get_train_state (TsWindow *window)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (window), "train");

  return g_variant_get_boolean (state);
}

static GVariant *
get_status (TsWindow *window)
{
  return g_action_group_get_action_state (G_ACTION_GROUP (window), "status");
}

static gint64
get_status_epoch (TsWindow *window)
{
  g_autoptr (GVariant) status = get_status (window);
  gint64 epoch;

  g_assert_true (g_variant_lookup (status, "epoch", "x", &epoch));
  return epoch;
}

static void
assert_status_stop (TsWindow *window, const char *expected)
{
  g_autoptr (GVariant) status = get_status (window);
  const char *stop;

  g_assert_true (g_variant_lookup (status, "stop", "&s", &stop));
  g_assert_cmpstr (stop, ==, expected);
}

static GBytes *
ref_weights (TsDocument *document)
{
  return g_bytes_ref (ts_document_get_model (document)->weight_bytes);
}

static void
test_first_launch (void)
{
  TsWindow *window = ts_test_open_window ("%s", "");
  TsDocument *document = ts_window_get_document (window);
  const TsSample *sample = ts_sample_find (ts_document_get_data (document)->source->location);

  g_assert_cmpint (sample->kind, ==, TS_SAMPLE_GENERATED);
  g_assert_true (ts_test_shows (window, "Press Space to train"));
  g_assert_cmpint (get_status_epoch (window), ==, 0);
  g_assert_false (ts_document_has_unsaved_work (document));
  ts_test_close_window (window);
}

static void
test_same_cost_as_command_line (void)
{
  g_autofree char *path = write_table ();
  g_autoptr (json_t) expected = ts_test_run_cli_json ("train %s --json", path);
  TsWindow *window = ts_test_open_window ("%s --pace max", path);
  g_autoptr (GVariant) status = NULL;
  double cost;

  ts_test_activate (window, "step");
  ts_test_settle (window);
  ts_test_train_window (window);

  status = get_status (window);
  g_assert_true (g_variant_lookup (status, "cost", "d", &cost));
  g_assert_cmpfloat (cost, ==, ts_document_get_cost (ts_window_get_document (window)));
  ts_test_assert_cost (window, expected);
  g_assert_cmpint (get_status_epoch (window), ==, ts_test_json_number (expected, "epochs"));
  assert_status_stop (window, json_string_value (json_object_get (expected, "stop")));
  g_assert_false (get_train_state (window));
  ts_test_close_window (window);
}

static void
test_pause_step_reset (void)
{
  TsWindow *window = ts_test_open_window ("sample:moons --pace 200 " ENDLESS);
  TsDocument *document = ts_window_get_document (window);
  g_autoptr (GBytes) start = ref_weights (document);
  gint64 paused_at;

  ts_test_activate (window, "train");
  g_assert_true (get_train_state (window));
  ts_test_wait_until (get_status_epoch (window) > 3);
  ts_test_click (window, "Pause");
  ts_test_settle (window);
  paused_at = get_status_epoch (window);
  assert_status_stop (window, "");

  ts_test_activate (window, "step");
  ts_test_activate (window, "step");
  ts_test_settle (window);
  g_assert_cmpint (get_status_epoch (window), ==, paused_at + 2);

  ts_test_activate (window, "reset");
  ts_test_settle (window);
  g_assert_cmpint (get_status_epoch (window), ==, 0);
  g_assert_true (g_bytes_equal (start, ts_document_get_model (document)->weight_bytes));

  ts_test_activate (window, "draw");
  ts_test_settle (window);
  g_assert_false (g_bytes_equal (start, ts_document_get_model (document)->weight_bytes));
  ts_test_close_window (window);
}

static void
test_finished_run_carries_on (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --recipe standard-bp --epochs 10 --pace max");

  ts_test_train_window (window);
  assert_status_stop (window, "epochs");
  ts_test_train_window (window);
  g_assert_cmpint (get_status_epoch (window), ==, 20);
  ts_test_activate (window, "step");
  ts_test_settle (window);
  g_assert_cmpint (get_status_epoch (window), ==, 21);
  ts_test_close_window (window);
}

static void
test_steps_end_where_the_command_line_does (void)
{
  g_autoptr (json_t) expected =
      ts_test_run_cli_json ("train sample:and --recipe perceptron --json");
  TsWindow *window = ts_test_open_window ("sample:and --recipe perceptron");

  for (int epoch = 0; epoch < ts_test_json_number (expected, "epochs"); epoch++)
    {
      ts_test_activate (window, "step");
      ts_test_settle (window);
    }
  assert_status_stop (window, "precision");
  ts_test_close_window (window);
}

static void
test_early_stop_carries_on (void)
{
  TsWindow *window = ts_test_open_window (
      "sample:moons --noise 0.6 --rows 100 --validation 0.3 --patience 3 --pace max");
  gint64 stopped_at;

  ts_test_train_window (window);
  assert_status_stop (window, "early");
  stopped_at = get_status_epoch (window);
  ts_test_train_window (window);
  g_assert_cmpint (get_status_epoch (window), >=, stopped_at + 3);
  ts_test_close_window (window);
}

static void
test_other_data_in_mid_run (void)
{
  TsWindow *window = ts_test_open_window ("sample:spiral --pace max " ENDLESS);
  TsDocument *document = ts_window_get_document (window);

  ts_test_activate (window, "train");
  ts_test_wait_until (get_status_epoch (window) > 0);
  ts_test_activate (window, "open-location::sample:digits");
  ts_test_activate (window, "open-location::sample:iris");
  ts_test_settle (window);

  g_assert_cmpint (ts_document_get_data (document)->n_classes, ==, 3);
  g_assert_cmpint (ts_document_get_model (document)->encoder->n_inputs, ==, 4);
  g_assert_cmpint (get_status_epoch (window), ==, 0);
  g_assert_false (get_train_state (window));
  g_assert_cmpuint (ts_document_get_settings (document)->given, ==, 0);
  ts_test_close_window (window);
}

static void
test_close_in_mid_run (void)
{
  TsWindow *window = ts_test_open_window ("sample:digits --pace max " ENDLESS);

  ts_test_activate (window, "train");
  ts_test_wait_until (get_status_epoch (window) > 0);
  ts_test_close_window (window);
}

static void
test_close_while_loading (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");

  ts_test_activate (window, "open-location::sample:digits");
  ts_test_close_window (window);
}

static void
test_failed_load (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris");
  TsDocument *document = ts_window_get_document (window);
  g_autofree char *path = ts_test_scratch_path ("empty.csv", "");
  g_autoptr (GVariant) page = NULL;

  g_action_group_activate_action (G_ACTION_GROUP (window), "open-location",
                                  g_variant_new_string (path));
  ts_test_settle (window);

  page = g_action_group_get_action_state (G_ACTION_GROUP (window), "page");
  g_assert_cmpstr (g_variant_get_string (page, NULL), ==, "data");
  g_assert_nonnull (ts_document_get_failure (document));
  g_assert_cmpuint (ts_document_get_data (document)->n_usable_rows, ==, 150);
  ts_test_close_window (window);
}

static void
test_paste (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris");
  TsDocument *document = ts_window_get_document (window);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)),
                          "a\tb\tboth\n0\t0\t0\n0\t1\t0\n1\t0\t0\n1\t1\t1\n");
  ts_test_activate (window, "paste");
  ts_test_wait_until (ts_document_get_data (document)->source->kind == TS_SOURCE_TEXT);
  g_assert_cmpstr (ts_document_get_data (document)->columns[2].name, ==, "both");
  g_assert_cmpuint (ts_document_get_data (document)->n_usable_rows, ==, 4);
  ts_test_close_window (window);
}

static GtkDropTarget *
find_drop_target (TsWindow *window)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        return GTK_DROP_TARGET (controller);
    }
  g_assert_not_reached ();
}

static void
test_dropped_file_becomes_recent (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  g_autofree char *path = write_table ();
  g_auto (GValue) file = G_VALUE_INIT;
  g_auto (GStrv) recent = NULL;
  gboolean taken;

  g_value_take_object (g_value_init (&file, G_TYPE_FILE), g_file_new_for_path (path));
  ts_test_activate (window, "forget-recent");
  g_signal_emit_by_name (find_drop_target (window), "drop", &file, 0.0, 0.0, &taken);
  ts_test_settle (window);

  recent = ts_preferences_dup_recent_files ();
  g_assert_true (taken);
  g_assert_true (ts_test_shows (window, "boxes.csv"));
  g_assert_cmpstrv (recent, ((const char *[]){ path, NULL }));
  ts_test_close_window (window);
}

static void
test_every_page (void)
{
  static const char *const actions[] = {
    "page::data", "page::evaluate", "page::predict", "page::train", "stepper", "sidebar", "sidebar",
  };
  TsWindow *window = ts_test_open_window ("sample:penguins --pace 20");

  ts_test_activate (window, "train");
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      gint64 epoch = ts_document_get_epoch (ts_window_get_document (window));
      int width, height;

      g_test_message ("%s", actions[i]);
      ts_test_activate (window, actions[i]);
      ts_test_wait_until (ts_document_get_epoch (ts_window_get_document (window)) > epoch + 1);
      gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                          NULL);
      gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL,
                          NULL);
      g_assert_cmpint (width, <=, 1024);
      g_assert_cmpint (height, <=, 600);
    }
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/window/first-launch", test_first_launch);
  g_test_add_func ("/window/same-cost-as-command-line", test_same_cost_as_command_line);
  g_test_add_func ("/window/pause-step-reset", test_pause_step_reset);
  g_test_add_func ("/window/finished-run-carries-on", test_finished_run_carries_on);
  g_test_add_func ("/window/steps-end-where-the-command-line-does",
                   test_steps_end_where_the_command_line_does);
  g_test_add_func ("/window/early-stop-carries-on", test_early_stop_carries_on);
  g_test_add_func ("/window/other-data-in-mid-run", test_other_data_in_mid_run);
  g_test_add_func ("/window/close-in-mid-run", test_close_in_mid_run);
  g_test_add_func ("/window/close-while-loading", test_close_while_loading);
  g_test_add_func ("/window/failed-load", test_failed_load);
  g_test_add_func ("/window/paste", test_paste);
  g_test_add_func ("/window/dropped-file-becomes-recent", test_dropped_file_becomes_recent);
  g_test_add_func ("/window/every-page-fits-a-small-screen", test_every_page);
  return g_test_run ();
}
