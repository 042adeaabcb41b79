#include "harness.h"

#include "app/sidebar/drop-down.h"

static const TsSettings *
get_settings (TsWindow *window)
{
  return ts_document_get_settings (ts_window_get_document (window));
}

static const TsNetwork *
get_network (TsWindow *window)
{
  return &ts_document_get_model (ts_window_get_document (window))->network;
}

static void
type (TsWindow *window, GtkWidget *entry, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  g_signal_emit_by_name (entry, "activate");
  ts_test_settle (window);
}

static void
choose (TsWindow *window, TsSetting setting, int choice)
{
  ts_drop_down_set_choice (ts_test_find_id (window, ts_setting_get_spec (setting)->name), setting,
                           choice);
  ts_test_settle (window);
}

static void
click (TsWindow *window, const char *label)
{
  ts_test_click (window, label);
  ts_test_settle (window);
}

static void
unfold (TsWindow *window, TsSettingGroup group)
{
  GtkWidget *title =
      ts_test_find_label (ts_test_find_id (window, "groups"), ts_setting_group_get_label (group));

  gtk_expander_set_expanded (GTK_EXPANDER (gtk_widget_get_ancestor (title, GTK_TYPE_EXPANDER)),
                             TRUE);
  ts_test_settle (window);
}

static gboolean
has_earlier_run (TsDocument *document, const char *name)
{
  GListModel *runs = ts_document_get_runs (document);

  for (guint i = 0; i < g_list_model_get_n_items (runs); i++)
    {
      g_autoptr (TsRunRecord) run = g_list_model_get_item (runs, i);

      if (g_str_has_prefix (run->name, name))
        return TRUE;
    }
  return FALSE;
}

static void
test_lecture_on_xor (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --recipe perceptron --pace max");
  TsDocument *document = ts_window_get_document (window);
  g_autoptr (TsModel) start = NULL;

  ts_test_train_window (window);
  g_assert_false (ts_document_get_snapshot (document)->success);

  click (window, "Add Layer");
  ts_test_activate (window, "train");
  ts_test_answer ("close");
  g_assert_false (ts_document_is_playing (document));

  click (window, "Switch to Standard BP");
  g_assert_null (ts_test_find_label (window, "Switch to Standard BP"));
  start = ts_model_ref (ts_document_get_model (document));
  ts_test_train_window (window);
  ts_test_wait_until (ts_test_find_label (window, "100.0%") != NULL);

  choose (window, TS_SETTING_RECIPE, TS_RECIPE_ACCUMULATED_BP);
  ts_test_set_setting (window, "init", "positive");
  g_assert_true (
      g_bytes_equal (start->weight_bytes, ts_document_get_model (document)->weight_bytes));
  ts_test_train_window (window);
  g_assert_true (has_earlier_run (document, "Perceptron"));
  g_assert_true (has_earlier_run (document, "Standard BP"));
  ts_test_close_window (window);
}

static void
test_rate (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --recipe standard-bp");
  GtkWidget *entry = ts_test_find_id (window, "rate");

  ts_test_activate (window, "step");
  type (window, entry, "0.3");
  g_assert_cmpfloat (get_settings (window)->rate, ==, 0.3);
  g_assert_cmpint (ts_document_get_epoch (ts_window_get_document (window)), ==, 1);

  g_signal_emit_by_name (entry, "icon-press", GTK_ENTRY_ICON_SECONDARY);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "0.5");

  type (window, entry, "fast");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "0.5");
  g_assert_true (ts_test_shows (window, "fast"));

  click (window, "Undo Your Choice");
  g_assert_cmpfloat (get_settings (window)->rate, ==, 0.1);
  g_assert_false (ts_test_shows (window, "fast"));
  ts_test_close_window (window);
}

static void
test_layers (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --hidden 3,4 --activation tanh,relu");

  type (window, ts_test_find_label (window, "Units in Layer 2"), "7");
  g_assert_cmpuint (get_network (window)->n_parameters, ==, 3 * 3 + 4 * 7 + 8);

  click (window, "Remove Layer 1");
  g_assert_cmpint (get_network (window)->sizes[1], ==, 7);
  g_assert_cmpint (get_network (window)->activations[0], ==, TS_ACTIVATION_RELU);

  click (window, "Remove Layer 1");
  g_assert_cmpint (get_network (window)->n_layers, ==, 1);
  ts_test_close_window (window);
}

static void
test_rows_follow_settings (void)
{
  TsWindow *window = ts_test_open_window ("sample:moons");

  for (TsSettingGroup group = TS_GROUP_MAIN + 1; group < TS_N_GROUPS; group++)
    unfold (window, group);
  g_assert_cmpuint (get_settings (window)->given, ==, 0);
  g_assert_true (gtk_widget_get_mapped (ts_test_find_id (window, "rate")));

  choose (window, TS_SETTING_OPTIMIZER, TS_OPTIMIZER_LBFGS);
  g_assert_false (gtk_widget_get_mapped (ts_test_find_id (window, "rate")));
  g_assert_nonnull (ts_test_find_label (ts_test_find_id (window, "groups"), "1"));
  ts_test_close_window (window);
}

static void
test_target (void)
{
  TsWindow *window = ts_test_open_window ("sample:iris");
  TsDocument *document = ts_window_get_document (window);

  gtk_drop_down_set_selected (
      ts_test_find (ts_test_find_id (window, "sidebar"), GTK_TYPE_DROP_DOWN), 0);
  ts_test_settle (window);
  g_assert_cmpint (ts_document_get_data (document)->columns[0].role, ==, TS_ROLE_TARGET);
  g_assert_true (ts_test_shows (window, "R²"));
  ts_test_close_window (window);
}

static void
test_guessed_target (void)
{
  g_autofree char *path = ts_test_data_path ("pitfalls/units.csv");
  TsWindow *window = ts_test_open_window ("'%s' --epochs 3 --pace max", path);
  TsDocument *document = ts_window_get_document (window);
  TsRunRecord *run;

  ts_test_activate (window, "page::train");
  ts_test_train_window (window);
  run = ts_document_get_run (document);
  g_assert_true (ts_test_shows (window, "is a guess"));

  click (window, "Confirm");
  g_assert_false (ts_test_shows (window, "is a guess"));
  g_assert_true (ts_document_get_run (document) == run);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 3);

  g_assert_true (ts_document_set_option (document, "ignore", "m1", NULL));
  ts_test_settle (window);
  g_assert_false (ts_test_shows (window, "is a guess"));
  g_assert_true (ts_document_set_option (document, "ignore", "price", NULL));
  ts_test_settle (window);
  g_assert_true (ts_test_shows (window, "is a guess"));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/sidebar/lecture-on-xor", test_lecture_on_xor);
  g_test_add_func ("/sidebar/rate", test_rate);
  g_test_add_func ("/sidebar/layers", test_layers);
  g_test_add_func ("/sidebar/rows-follow-settings", test_rows_follow_settings);
  g_test_add_func ("/sidebar/target", test_target);
  g_test_add_func ("/sidebar/guessed-target", test_guessed_target);
  return g_test_run ();
}
