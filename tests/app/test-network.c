/* Reading and typing weights, and stepping through a row, in the real window. */

#include "harness.h"

#include "app/network/network-panel.h"
#include "app/network/stepper-panel.h"
#include "app/network/weight-editor.h"
#include "app/widgets/plot-view.h"
#include "plot/network/layout.h"

#include <string.h>

static gpointer
find_controller (gpointer widget, GType type, GtkPropagationPhase phase)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (G_OBJECT_TYPE (controller) == type
          && gtk_event_controller_get_propagation_phase (controller) == phase)
        return controller;
    }
  g_assert_not_reached ();
}

static void
press (gpointer widget, guint key)
{
  GtkPropagationPhase phase = TS_IS_WEIGHT_EDITOR (widget) ? GTK_PHASE_CAPTURE : GTK_PHASE_BUBBLE;
  gboolean handled;

  g_signal_emit_by_name (find_controller (widget, GTK_TYPE_EVENT_CONTROLLER_KEY, phase),
                         "key-pressed", key, 0, 0, &handled);
}

static GtkWidget *
find_editor (TsWindow *window)
{
  return ts_test_find (window, TS_TYPE_WEIGHT_EDITOR);
}

static GtkWidget *
find_plot (TsWindow *window)
{
  return ts_test_find (ts_test_find (window, TS_TYPE_NETWORK_PANEL), TS_TYPE_PLOT_VIEW);
}

static const TsModel *
get_model (TsWindow *window)
{
  return ts_document_get_model (ts_window_get_document (window));
}

/* Types each word into the entry that has the keyboard, and presses Tab. */
static void
type (TsWindow *window, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  for (int i = 0; words[i] != NULL; i++)
    {
      gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (GTK_WINDOW (window))), words[i]);
      press (find_editor (window), GDK_KEY_Tab);
    }
  ts_test_settle (window);
}

static void
wait_for_shape (TsWindow *window, const char *shape)
{
  ts_test_wait_until (ts_test_shows (ts_test_find (window, TS_TYPE_NETWORK_PANEL), shape));
  ts_test_settle (window);
}

static void
paste_homework (TsWindow *window)
{
  TsDocument *document = ts_window_get_document (window);
  g_auto (TsDataOptions) options = { 0 };

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)),
                          "x1,x2,y1,y2\n0.5,0.3,0.23,-0.07\n");
  ts_test_activate (window, "paste");
  ts_test_wait_until (ts_document_get_data (document)->source->kind == TS_SOURCE_TEXT);
  ts_data_options_set (&options, TS_DATA_OPTION_TARGET, "y1,y2", NULL);
  ts_document_set_data_options (document, &options);
  ts_test_settle (window);

  ts_test_set_setting (window, "recipe", "accumulated-bp");
  ts_test_set_setting (window, "hidden", "2");
  ts_test_set_setting (window, "output-activation", "sigmoid");
  ts_test_set_setting (window, "biases", "no");
  wait_for_shape (window, "2–2–2");
}

static void
read_next_step (GtkWidget *stepper, const char *numbers)
{
  g_auto (GStrv) each = g_strsplit (numbers, " ", -1);

  gtk_widget_activate_action (stepper, "stepper.next", NULL);
  for (int i = 0; each[i] != NULL; i++)
    ts_test_wait_until (ts_test_shows (stepper, each[i]));
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static char *
copy (GtkWidget *stepper, const char *what)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (stepper);
  char *text = NULL;

  gdk_clipboard_set_content (clipboard, NULL);
  gtk_widget_activate_action (stepper, "stepper.copy", "s", what);
  ts_test_wait_until (gdk_clipboard_get_content (clipboard) != NULL);
  gdk_clipboard_read_text_async (clipboard, NULL, on_clipboard_read, &text);
  ts_test_wait_until (text != NULL);
  return text;
}

static const TsFocus *
get_focus (TsWindow *window)
{
  return ts_document_get_focus (ts_window_get_document (window));
}

static void
test_homework (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  g_autofree char *latex = NULL;
  GtkWidget *stepper;

  paste_homework (window);
  ts_test_click (window, "Type Weights");
  type (window, "0.2 0.5 -0.4 0.6 0.1 -0.3 -0.5 0.8");
  g_assert_false (gtk_widget_get_visible (find_editor (window)));

  ts_test_activate (window, "stepper");
  ts_test_settle (window);
  stepper = ts_test_find (window, TS_TYPE_STEPPER_PANEL);
  read_next_step (stepper, "0.25 −0.02");
  read_next_step (stepper, "0.476946 0.528696");
  read_next_step (stepper, "0.209710");
  read_next_step (stepper, "0.0616052 0.149181 0.065367 −0.330495 −0.583866 0.726155");
  read_next_step (stepper, "−0.016843 0.0252133 0.208421 0.505053 −0.412607 0.592436");
  g_assert_true (get_focus (window)->active && get_focus (window)->backward
                 && get_focus (window)->layer == 0);

  gtk_widget_activate_action (stepper, "choices.notation", "s", "zhou");
  ts_test_wait_until (ts_test_shows (stepper, "−0.0252133"));
  g_assert_true (get_focus (window)->zhou);
  latex = copy (stepper, "all-latex");
  g_assert_nonnull (strstr (latex, "v_{22} &\\gets 0.6"));

  ts_test_click (stepper, "Apply");
  ts_test_wait_until (get_model (window)->weights[1] != 0.2F);
  g_assert_cmpfloat_with_epsilon (get_model (window)->weights[1], 0.208421, 1e-6);
  ts_test_activate (window, "undo");
  ts_test_wait_until (get_model (window)->weights[1] == 0.2F);

  ts_test_activate (window, "stepper");
  ts_test_wait_until (!get_focus (window)->active);
  ts_test_close_window (window);
}

static void
test_xor_by_hand (void)
{
  static const float x[] = { 0, 0, 0, 1, 1, 0, 1, 1, 0.2F, 0.2F, 0.5F, 0.5F, 0.9F, 0.9F };
  static const int expected[] = { 0, 1, 1, 0, 0, 1, 0 };
  TsWindow *window = ts_test_open_window ("sample:xor --recipe perceptron --hidden 2");
  double answers[G_N_ELEMENTS (x)];

  wait_for_shape (window, "2–2–1");
  press (find_plot (window), GDK_KEY_Return);
  type (window, "-0.5 1 1 -1,5 1 1 −0.5 1 -1");

  ts_model_predict (get_model (window), x, G_N_ELEMENTS (expected), answers);
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpint (ts_model_pick_class (get_model (window), answers + 2 * i), ==, expected[i]);
  ts_test_close_window (window);
}

static TsRect
find_unit (TsWindow *window, TsUnit unit)
{
  GtkWidget *plot = find_plot (window);
  TsNetworkLayout layout;

  ts_network_layout_init (&layout, get_model (window), TRUE,
                          ts_plot_view_get_palette (TS_PLOT_VIEW (plot)),
                          gtk_widget_get_width (plot), gtk_widget_get_height (plot));
  g_assert_cmpint (layout.links[0].style, ==, TS_LINK_IMAGES);
  return ts_network_layout_get_unit (&layout, unit);
}

/* A unit of the digits has more weights than the editor has rows. */
static void
test_digits (void)
{
  TsWindow *window =
      ts_test_open_window ("sample:digits --hidden 20 --epochs 3 --candidate 0 --pace max");
  TsUnit unit = { 1, 5 };
  TsRect image;

  ts_test_train_window (window);
  wait_for_shape (window, "64–20–10");
  image = find_unit (window, unit);
  g_signal_emit_by_name (
      find_controller (find_plot (window), GTK_TYPE_GESTURE_CLICK, GTK_PHASE_BUBBLE), "released", 1,
      image.x + image.width / 2, image.y + image.height / 2);
  type (window, "0 1 2 3 4 5 6 7 8 9");

  for (int source = TS_SOURCE_BIAS; source < 9; source++)
    g_assert_cmpfloat (
        get_model (window)
            ->weights[ts_unit_find_weight (unit, &get_model (window)->network, source)],
        ==, source + 1);
  ts_test_close_window (window);
}

static void
test_bad_typing (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --recipe standard-bp");
  float before = get_model (window)->weights[0];

  wait_for_shape (window, "2–5–1");
  ts_test_click (window, "Type Weights");
  type (window, "one");
  g_assert_cmpint (ts_weight_editor_get_place (TS_WEIGHT_EDITOR (find_editor (window))).source, ==,
                   TS_SOURCE_BIAS);
  g_assert_cmpfloat (get_model (window)->weights[0], ==, before);

  ts_test_set_setting (window, "hidden", "0");
  g_assert_false (gtk_widget_get_visible (find_editor (window)));
  ts_test_close_window (window);
}

static void
test_row_by_row (void)
{
  TsWindow *window = ts_test_open_window ("sample:and --recipe perceptron");
  TsDocument *document = ts_window_get_document (window);

  for (int i = 0; i < 3; i++)
    ts_test_activate (window, "step-update");
  ts_test_settle (window);
  g_assert_true (ts_test_shows (window, "used 3 of its 4 rows"));
  ts_test_click (window, "Train on One Row or Batch");
  ts_test_settle (window);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 1);

  ts_document_show_checkpoint (document, ts_document_get_snapshot (document)->timeline->pdata[0]);
  g_assert_null (ts_document_get_update (document));
  ts_test_activate (window, "step-update");
  ts_test_settle (window);
  g_assert_true (ts_test_shows (window, "used 1 of its 4 rows"));

  ts_document_set_pace (document, 4);
  ts_test_activate (window, "train");
  ts_test_wait_until (ts_document_get_epoch (document) > 0);
  g_assert_nonnull (ts_document_get_update (document));
  ts_test_close_window (window);
}

#define ZHOU "Zhou Zhihua’s Notation: v, w, γ, θ, g, e"

static void
test_notation_of_recipe (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --recipe standard-bp");

  ts_test_activate (window, "stepper");
  ts_test_settle (window);
  g_assert_true (gtk_toggle_button_get_active (ts_test_find_label (window, ZHOU)));
  ts_test_set_setting (window, "recipe", "batch-descent");
  g_assert_false (gtk_toggle_button_get_active (ts_test_find_label (window, ZHOU)));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/network/homework", test_homework);
  g_test_add_func ("/network/xor-by-hand", test_xor_by_hand);
  g_test_add_func ("/network/digits", test_digits);
  g_test_add_func ("/network/bad-typing", test_bad_typing);
  g_test_add_func ("/network/row-by-row", test_row_by_row);
  g_test_add_func ("/network/notation-of-recipe", test_notation_of_recipe);
  return g_test_run ();
}
