#include "harness.h"

#include "app/window/saving.h"

#include <glib/gstdio.h>

#define TABLE "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
#define RECIPE "--recipe standard-bp --hidden 3 --epochs 30"

static gboolean
is_enabled (TsWindow *window, const char *action)
{
  return g_action_group_get_action_enabled (G_ACTION_GROUP (window), action);
}

static void
save (TsWindow *window, TsSaveKind kind, const char *path)
{
  ts_saving_write (window, kind, path);
  ts_test_wait_until (is_enabled (window, "export-c"));
}

static void
test_reopen_and_carry_on (void)
{
  g_autofree char *path = ts_test_scratch_path ("run.theta", NULL);
  g_autoptr (json_t) expected = ts_test_run_cli_json ("train sample:xor " RECIPE " --json");
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);
  TsDocument *document;

  for (int i = 0; i < 5; i++)
    ts_test_activate (window, "step");
  save (window, TS_SAVE_MODEL, path);
  g_assert_cmpstr (ts_document_get_path (ts_window_get_document (window)), ==, path);
  ts_test_close_window (window);

  window = ts_test_open_window ("%s --pace max", path);
  document = ts_window_get_document (window);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 5);
  g_assert_cmpuint (ts_document_get_snapshot (document)->history->n_points, ==, 6);
  ts_test_train_window (window);
  ts_test_assert_cost (window, expected);
  ts_test_close_window (window);
}

static void
test_save_in_mid_run (void)
{
  g_autofree char *path = ts_test_scratch_path ("running.theta", NULL);
  TsWindow *window = ts_test_open_window ("sample:xor --recipe standard-bp --pace 50");
  g_autoptr (json_t) score = NULL;

  ts_test_activate (window, "train");
  save (window, TS_SAVE_MODEL, path);
  g_assert_true (ts_document_is_playing (ts_window_get_document (window)));
  score = ts_test_run_cli_json ("evaluate %s sample:xor --json", path);
  g_assert_cmpfloat (ts_test_json_number (score, "rows"), ==, 4);
  ts_test_close_window (window);
}

static void
test_save_while_other_data_loads (void)
{
  g_autofree char *path = ts_test_scratch_path ("before.theta", NULL);
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);
  g_autoptr (json_t) score = NULL;

  ts_test_activate (window, "step");
  ts_test_activate (window, "open-location::sample:digits");
  save (window, TS_SAVE_MODEL, path);
  ts_test_settle (window);
  g_assert_null (ts_document_get_path (ts_window_get_document (window)));
  score = ts_test_run_cli_json ("evaluate %s sample:xor --json", path);
  g_assert_cmpfloat (ts_test_json_number (score, "rows"), ==, 4);
  ts_test_close_window (window);
}

static void
test_moved_data (void)
{
  g_autofree char *table = ts_test_scratch_path ("here.csv", TABLE);
  g_autofree char *moved = ts_test_scratch_path ("there.csv", NULL);
  g_autofree char *path = ts_test_scratch_path ("moved.theta", NULL);
  g_autoptr (json_t) trained =
      ts_test_run_cli_json ("train %s " RECIPE " -o %s --json", table, path);
  g_autoptr (TsSource) source = ts_source_new (moved);
  TsWindow *window;
  TsDocument *document;

  g_assert_no_errno (g_rename (table, moved));
  window = ts_test_open_window ("%s", path);
  document = ts_window_get_document (window);
  g_assert_true (ts_test_shows (window, "here.csv"));
  g_assert_nonnull (ts_document_get_model (document));
  g_assert_false (is_enabled (window, "train"));
  g_assert_true (is_enabled (window, "locate-data"));

  ts_document_locate_data (document, source);
  ts_test_settle (window);
  g_assert_true (is_enabled (window, "train"));
  g_assert_false (is_enabled (window, "locate-data"));
  ts_test_assert_cost (window, trained);
  ts_test_close_window (window);
}

static void
test_damaged_model (void)
{
  g_autofree char *path = ts_test_scratch_path ("damaged.theta", "{");
  TsWindow *window = ts_test_open_window ("%s", path);

  ts_test_answer ("close");
  g_assert_true (ts_test_shows (window, "Nothing to Train On"));
  g_assert_false (is_enabled (window, "save"));
  ts_test_close_window (window);
}

static void
test_exports (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);
  g_autofree char *header = ts_test_scratch_path ("gate.h", NULL);
  g_autofree char *history = ts_test_scratch_path ("cost.csv", NULL);
  g_autofree char *text = NULL;

  save (window, TS_SAVE_C, header);
  text = ts_test_read_file (header);
  g_assert_nonnull (strstr (text, "gate_predict"));
  g_clear_pointer (&text, g_free);

  save (window, TS_SAVE_HISTORY, history);
  text = ts_test_read_file (history);
  g_assert_true (g_str_has_prefix (text, "epoch,"));
  ts_test_close_window (window);
}

static void
test_export_of_fine_numbers (void)
{
  g_autofree char *table = ts_test_scratch_path (
      "fine.csv", "depth,y\n1000000.011,0\n1000000.042,1\n1000000.023,0\n1000000.054,1\n");
  g_autofree char *header = ts_test_scratch_path ("fine.h", NULL);
  TsWindow *window = ts_test_open_window ("%s", table);
  g_autofree char *text = NULL;

  save (window, TS_SAVE_C, header);
  g_assert_null (ts_test_find_dialog ());
  text = ts_test_read_file (header);
  g_assert_nonnull (strstr (text, "fine_predict (const double *numbers"));
  ts_test_close_window (window);
}

static void
test_model_without_suffix (void)
{
  g_autofree char *path = ts_test_scratch_path ("model.json", NULL);
  g_autoptr (json_t) trained =
      ts_test_run_cli_json ("train sample:xor " RECIPE " -o %s --json", path);
  TsWindow *window = ts_test_open_window ("%s", path);

  ts_test_assert_cost (window, trained);
  ts_test_close_window (window);
}

static void
test_failed_save_keeps_work_unsaved (void)
{
  g_autofree char *path = ts_test_scratch_path ("no-such-folder/run.theta", NULL);
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);

  ts_document_set_weight (ts_window_get_document (window), 0, 2);
  save (window, TS_SAVE_MODEL, path);
  ts_test_answer ("close");
  g_assert_true (ts_document_has_unsaved_work (ts_window_get_document (window)));
  ts_test_close_window (window);
}

static void
test_failed_save_keeps_window_open (void)
{
  g_autofree char *path = ts_test_scratch_path ("no-such-folder/run.theta", NULL);
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);

  ts_saving_write (window, TS_SAVE_MODEL, path);
  gtk_window_close (GTK_WINDOW (window));
  ts_test_wait_until (ts_test_find_dialog () != NULL);
  ts_test_answer ("close");
  g_assert_true (gtk_widget_get_visible (GTK_WIDGET (window)));
  ts_test_close_window (window);
}

static void
test_retry_asks_about_new_work (void)
{
  g_autofree char *path = ts_test_scratch_path ("absent.csv", NULL);
  g_autoptr (TsSource) source = ts_source_new (path);
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);
  TsDocument *document = ts_window_get_document (window);

  ts_document_open (document, source, NULL);
  ts_test_settle (window);
  ts_document_set_weight (document, 0, 2);
  ts_document_open (document, source, NULL);
  g_assert_nonnull (ts_test_find_dialog ());
  ts_test_answer ("discard");
  ts_test_settle (window);

  ts_document_open (document, source, NULL);
  g_assert_nonnull (ts_document_get_loading (document));
  ts_test_close_window (window);
}

static void
test_asks_before_losing_work (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);
  TsDocument *document = ts_window_get_document (window);

  ts_document_set_weight (document, 0, 2);
  gtk_window_close (GTK_WINDOW (window));
  ts_test_answer ("cancel");
  ts_test_activate (window, "open-location::sample:iris");
  ts_test_answer ("cancel");
  ts_test_settle (window);
  g_assert_cmpfloat (ts_document_get_model (document)->weights[0], ==, 2);

  ts_test_activate (window, "open-location::sample:iris");
  ts_test_answer ("discard");
  ts_test_settle (window);
  g_assert_cmpint (ts_document_get_data (document)->n_classes, ==, 3);
  g_assert_false (ts_document_has_unsaved_work (document));
  ts_test_close_window (window);
}

static void
test_saves_before_going_on (void)
{
  g_autofree char *path = ts_test_scratch_path ("typed.theta", NULL);
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);
  TsDocument *document = ts_window_get_document (window);

  save (window, TS_SAVE_MODEL, path);
  ts_document_set_weight (document, 0, 2);
  ts_test_activate (window, "open-location::sample:iris");
  ts_test_answer ("save");
  ts_test_wait_until (ts_document_get_data (document)->n_classes == 3);

  ts_document_open_model (document, path, 0);
  ts_test_settle (window);
  g_assert_cmpfloat (ts_document_get_model (document)->weights[0], ==, 2);
  ts_test_close_window (window);
}

static void
test_two_windows_on_one_file (void)
{
  g_autofree char *path = ts_test_scratch_path ("shared.theta", NULL);
  g_autoptr (json_t) trained =
      ts_test_run_cli_json ("train sample:xor " RECIPE " -o %s --json", path);
  TsWindow *first = ts_test_open_window ("%s", path);
  TsWindow *second = ts_test_open_window ("%s", path);
  g_autofree char *by_first = NULL;
  g_autofree char *after_cancel = NULL;
  g_autofree char *after_replace = NULL;

  ts_test_activate (first, "step");
  save (first, TS_SAVE_MODEL, path);
  save (first, TS_SAVE_MODEL, path);
  g_assert_null (ts_test_find_dialog ());
  by_first = ts_test_read_file (path);

  save (second, TS_SAVE_MODEL, path);
  ts_test_answer ("cancel");
  after_cancel = ts_test_read_file (path);
  g_assert_cmpstr (after_cancel, ==, by_first);

  save (second, TS_SAVE_MODEL, path);
  ts_test_answer ("replace");
  ts_test_wait_until (is_enabled (second, "export-c"));
  after_replace = ts_test_read_file (path);
  g_assert_cmpstr (after_replace, !=, by_first);
  gtk_window_destroy (GTK_WINDOW (first));
  ts_test_close_window (second);
}

/* The same file name gives the same names in C, so the two headers can be compared whole. */
static void
assert_export_is_of_saved_model (TsWindow *window)
{
  g_autofree char *path = ts_test_scratch_path ("agreed.theta", NULL);
  g_autofree char *header = ts_test_scratch_path ("agreed.h", NULL);
  g_autofree char *by_window = NULL;
  g_autofree char *by_command = NULL;
  g_auto (TsTestResult) result = { 0 };

  save (window, TS_SAVE_C, header);
  by_window = ts_test_read_file (header);
  save (window, TS_SAVE_MODEL, path);
  result = ts_test_run_cli ("export %s -o %s", path, header);
  g_assert_cmpint (result.status, ==, 0);
  by_command = ts_test_read_file (header);
  g_assert_cmpstr (by_window, ==, by_command);
}

static void
test_save_and_export_agree (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --pace max " RECIPE);
  TsDocument *document = ts_window_get_document (window);

  ts_test_train_window (window);
  ts_document_show_checkpoint (
      document, ts_snapshot_find_checkpoint (ts_document_get_snapshot (document), 10));
  assert_export_is_of_saved_model (window);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 10);

  ts_test_set_setting (window, "hidden", "3,3");
  assert_export_is_of_saved_model (window);
  g_assert_cmpint (ts_document_get_chosen_model (document)->network.n_layers, ==, 2);
  ts_test_close_window (window);
}

/* The command line gives the same report, whether or not the run is still on show. */
static void
test_report (void)
{
  g_autofree char *model = ts_test_scratch_path ("reported.theta", NULL);
  g_autofree char *path = ts_test_scratch_path ("report.html", NULL);
  TsWindow *window = ts_test_open_window ("sample:iris --candidate 0 --epochs 5 --pace max");
  g_autofree char *on_show = NULL, *put_aside = NULL, *by_command = NULL;
  g_auto (TsTestResult) result = { 0 };

  ts_test_train_window (window);
  save (window, TS_SAVE_REPORT, path);
  on_show = ts_test_read_file (path);
  g_assert_nonnull (strstr (on_show, "thetascope-cli train sample:iris"));

  ts_test_set_setting (window, "hidden", "3");
  save (window, TS_SAVE_REPORT, path);
  put_aside = ts_test_read_file (path);
  ts_test_assert_same_report (put_aside, on_show);

  save (window, TS_SAVE_MODEL, model);
  result = ts_test_run_cli ("report '%s' sample:iris -o '%s'", model, path);
  g_assert_cmpint (result.status, ==, 0);
  by_command = ts_test_read_file (path);
  ts_test_assert_same_report (by_command, on_show);
  ts_test_close_window (window);
}

static void
test_unfinished_report (void)
{
  g_autofree char *path = ts_test_scratch_path ("unfinished.html", "as it was");
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);
  TsDocument *document = ts_window_get_document (window);
  g_autofree char *cancelled = NULL, *written = NULL;

  ts_test_activate (window, "step");
  ts_saving_write (window, TS_SAVE_REPORT, path);
  ts_job_cancel (ts_document_get_saving (document));
  ts_test_wait_until (ts_document_get_saving (document) == NULL);
  cancelled = ts_test_read_file (path);
  g_assert_cmpstr (cancelled, ==, "as it was");

  save (window, TS_SAVE_REPORT, path);
  written = ts_test_read_file (path);
  g_assert_nonnull (strstr (written, "before the end of its run"));
  g_assert_null (strstr (written, "thetascope-cli train"));
  ts_test_close_window (window);
}

static void
test_cancelled_save (void)
{
  g_autofree char *path = ts_test_scratch_path ("kept.theta", "as it was");
  TsWindow *window = ts_test_open_window ("sample:xor " RECIPE);
  TsDocument *document = ts_window_get_document (window);
  g_autofree char *after = NULL;

  /* The save waits for the step, so it cannot be over before it is cancelled. */
  ts_test_activate (window, "step");
  ts_saving_write (window, TS_SAVE_MODEL, path);
  g_assert_true (ts_document_is_busy (document));
  ts_job_cancel (ts_document_get_saving (document));
  ts_test_wait_until (!ts_document_is_busy (document));
  after = ts_test_read_file (path);
  g_assert_cmpstr (after, ==, "as it was");
  g_assert_null (ts_test_find_dialog ());
  ts_test_close_window (window);
}

static void
test_slow_paste_gives_way (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  TsDocument *document = ts_window_get_document (window);

  /* Even the program's own clipboard answers only from the main loop. */
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), TABLE);
  ts_test_activate (window, "paste");
  ts_test_activate (window, "open-location::sample:iris");
  ts_test_settle (window);
  ts_test_settle (window);
  g_assert_cmpstr (ts_document_get_data (document)->source->location, ==, "sample:iris");
  ts_test_close_window (window);
}

static char *
dup_clipboard_text (TsWindow *window)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  g_assert_true (
      gdk_content_provider_get_value (gdk_clipboard_get_content (clipboard), &value, NULL));
  return g_value_dup_string (&value);
}

static void
test_copy_as_command (void)
{
  TsWindow *window = ts_test_open_window ("sample:moons --noise 0.3 --epochs 5 --pace max");
  TsDocument *document = ts_window_get_document (window);
  g_autofree char *command = NULL;
  g_autoptr (json_t) repeated = NULL;

  ts_document_set_option (document, "leave-out", "2-9; x1 > 0.5 & x2 < 0", NULL);
  ts_test_settle (window);
  ts_test_set_setting (window, "rate", "0.07");
  ts_test_train_window (window);
  ts_test_activate (window, "copy-command");
  command = dup_clipboard_text (window);
  g_assert_nonnull (strstr (command, "--leave-out '2-9; x1"));
  repeated = ts_test_run_cli_json ("%s --json", command + strlen ("thetascope-cli"));
  ts_test_assert_cost (window, repeated);

  ts_document_set_weight (document, 0, 2);
  ts_test_settle (window);
  ts_test_activate (window, "copy-command");
  ts_test_answer ("cancel");
  ts_test_close_window (window);
}

static void
test_command_repeats_the_winner (void)
{
  TsWindow *window = ts_test_open_window ("sample:wine --epochs 5 --pace max");
  g_autofree char *command = NULL;
  g_autoptr (json_t) repeated = NULL;

  ts_test_set_setting (window, "rate", "0.0001");
  ts_test_train_window (window);
  ts_test_activate (window, "copy-command");
  command = dup_clipboard_text (window);
  g_assert_nonnull (strstr (command, "--candidate"));
  repeated = ts_test_run_cli_json ("%s --json", command + strlen ("thetascope-cli"));
  ts_test_assert_cost (window, repeated);
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/saving/reopen-and-carry-on", test_reopen_and_carry_on);
  g_test_add_func ("/saving/in-mid-run", test_save_in_mid_run);
  g_test_add_func ("/saving/while-other-data-loads", test_save_while_other_data_loads);
  g_test_add_func ("/saving/moved-data", test_moved_data);
  g_test_add_func ("/saving/damaged-model", test_damaged_model);
  g_test_add_func ("/saving/exports", test_exports);
  g_test_add_func ("/saving/export-of-fine-numbers", test_export_of_fine_numbers);
  g_test_add_func ("/saving/model-without-suffix", test_model_without_suffix);
  g_test_add_func ("/saving/failure-keeps-work-unsaved", test_failed_save_keeps_work_unsaved);
  g_test_add_func ("/saving/failure-keeps-window-open", test_failed_save_keeps_window_open);
  g_test_add_func ("/saving/retry-asks-about-new-work", test_retry_asks_about_new_work);
  g_test_add_func ("/saving/asks-before-losing-work", test_asks_before_losing_work);
  g_test_add_func ("/saving/saves-before-going-on", test_saves_before_going_on);
  g_test_add_func ("/saving/two-windows-on-one-file", test_two_windows_on_one_file);
  g_test_add_func ("/saving/agrees-with-export", test_save_and_export_agree);
  g_test_add_func ("/saving/cancelled", test_cancelled_save);
  g_test_add_func ("/saving/slow-paste-gives-way", test_slow_paste_gives_way);
  g_test_add_func ("/saving/copy-as-command", test_copy_as_command);
  g_test_add_func ("/saving/command-repeats-the-winner", test_command_repeats_the_winner);
  g_test_add_func ("/saving/report", test_report);
  g_test_add_func ("/saving/unfinished-report", test_unfinished_report);
  return g_test_run ();
}
