/* Random actions at the real window while it loads and trains. Any warning is a failure.
 * THETASCOPE_MONKEY_SEED and THETASCOPE_MONKEY_ACTIONS choose another or a longer run, and
 * --verbose tells each action. */

#include "harness.h"

#include "app/train/views.h"
#include "app/widgets/panel.h"
#include "app/window/saving.h"
#include "table/samples.h"

#define DEFAULT_ACTIONS 2000
#define PICK(monkey, array) ((array)[roll (monkey, G_N_ELEMENTS (array))])

typedef struct
{
  GRand *random;
  TsWindow *window;
  TsDocument *document;
  char *files[4]; /* the first is the model that the monkey saves */
} Monkey;

static int
roll (Monkey *monkey, gsize sides)
{
  return g_rand_int_range (monkey->random, 0, (int) sides);
}

static void
tell (const char *deed, const char *object)
{
  if (g_test_verbose ())
    g_test_message ("%s %s", deed, object);
}

static void
activate (Monkey *monkey)
{
  static const char *const actions[] = {
    "train", "train", "train",   "train",       "step",         "step",
    "reset", "draw",  "stepper", "sidebar",     "copy-command", "paste",
    "undo",  "undo",  "redo",    "step-update", "present",
  };
  const char *action = PICK (monkey, actions);

  tell ("activate", action);
  g_action_group_activate_action (G_ACTION_GROUP (monkey->window), action, NULL);
}

static void
turn_page (Monkey *monkey)
{
  static const char *const pages[] = {
    "page::data",     "page::train",   "page::train", "page::train",
    "page::evaluate", "page::predict", "page::runs",
  };
  const char *page = PICK (monkey, pages);

  tell ("activate", page);
  ts_test_activate (monkey->window, page);
}

static void
switch_view (Monkey *monkey)
{
  int n_views = 0;
  const char *name;

  while (ts_train_views[n_views].name != NULL)
    n_views++;
  name = ts_train_views[roll (monkey, n_views)].name;
  tell ("view", name);
  g_action_group_activate_action (G_ACTION_GROUP (monkey->window), "view",
                                  g_variant_new_string (name));
}

static void
open_something (Monkey *monkey)
{
  const TsSample *sample = ts_sample_get (roll (monkey, 24));
  g_autofree char *location = sample != NULL ? g_strconcat ("sample:", sample->name, NULL)
                                             : g_strdup (PICK (monkey, monkey->files));

  tell ("open", location);
  if (roll (monkey, 20) == 0)
    ts_test_activate (monkey->window, "blank-canvas");
  else
    g_action_group_activate_action (G_ACTION_GROUP (monkey->window), "open-location",
                                    g_variant_new_string (location));
}

static void
change_setting (Monkey *monkey)
{
  static const char *const values[] = { "0", "1", "2", "3,2", "0.3", "0.9", "yes", "no", "all" };
  TsSetting setting = roll (monkey, TS_N_SETTINGS);
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  const TsChoice *choice = spec->choices != NULL ? spec->choices (roll (monkey, 8)) : NULL;
  TsSettings settings;

  if (ts_document_get_settings (monkey->document) == NULL)
    return;

  tell ("set", spec->name);
  if (roll (monkey, 2) == 0)
    {
      g_action_group_activate_action (G_ACTION_GROUP (monkey->window), "set",
                                      g_variant_new ("(ss)",
                                                     roll (monkey, 6) == 0 ? "ignore" : spec->name,
                                                     PICK (monkey, values)));
      return;
    }

  settings = *ts_document_get_settings (monkey->document);
  if (!ts_settings_set (&settings, setting, choice != NULL ? choice->name : PICK (monkey, values),
                        NULL))
    ts_settings_unset (&settings, setting);
  ts_document_set_settings (monkey->document, &settings, NULL);
}

static void
meddle_with_run (Monkey *monkey)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (monkey->document);
  GListModel *runs = ts_document_get_runs (monkey->document);
  g_autoptr (TsRunRecord) run =
      g_list_model_get_item (runs, roll (monkey, g_list_model_get_n_items (runs) + 1));
  int deed = roll (monkey, 7);

  tell ("meddle with", "the run");
  if (snapshot == NULL || deed == 0)
    ts_document_cancel_loading (monkey->document);
  else if (deed == 1)
    ts_document_set_weight (monkey->document, roll (monkey, snapshot->model->network.n_parameters),
                            3);
  else if (deed == 2)
    ts_saving_write (monkey->window, TS_SAVE_MODEL, monkey->files[0]);
  else if (deed == 3 && run != NULL)
    ts_document_show_run (monkey->document, run);
  else if (deed == 4 && run != NULL)
    ts_document_delete_runs (monkey->document, &run, 1);
  else
    ts_document_show_checkpoint (monkey->document,
                                 ts_snapshot_find_checkpoint (snapshot, roll (monkey, 50)));
}

/* Those that leave the window, for a file chooser or for good, are not for the monkey. */
static gboolean
stays_inside (GtkWidget *button)
{
  static const char *const file_options[] = { "labels", "validation-data", "test-data", NULL };
  const char *action = gtk_actionable_get_action_name (GTK_ACTIONABLE (button));
  const char *label = gtk_button_get_label (GTK_BUTTON (button));

  return g_strcmp0 (action, "win.gallery") != 0
         && !g_strv_contains (file_options, gtk_widget_get_name (button))
         && (label == NULL || !g_str_has_suffix (label, "…"));
}

static void
collect_controls (GtkWidget *widget, GPtrArray *controls)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget)
      || GTK_IS_MENU_BUTTON (widget))
    return;

  if (GTK_IS_BUTTON (widget)
          ? stays_inside (widget)
          : GTK_IS_DROP_DOWN (widget) || GTK_IS_SWITCH (widget) || GTK_IS_TEXT (widget)
                || GTK_IS_SCALE (widget) || GTK_IS_EXPANDER (widget))
    g_ptr_array_add (controls, g_object_ref (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget);
       child != NULL && !GTK_IS_DROP_DOWN (widget); child = gtk_widget_get_next_sibling (child))
    collect_controls (child, controls);
}

static void
use_control (Monkey *monkey, GtkWidget *control)
{
  static const char *const texts[] = { "", "0", "1", "2", "-1", "0.5", "1e99", "nan", "<b>西瓜&" };
  GListModel *items =
      GTK_IS_DROP_DOWN (control) ? gtk_drop_down_get_model (GTK_DROP_DOWN (control)) : NULL;

  if (GTK_IS_BUTTON (control))
    g_signal_emit_by_name (control, "clicked");
  else if (GTK_IS_SCALE (control))
    gtk_range_set_value (GTK_RANGE (control), roll (monkey, 6));
  else if (items != NULL)
    gtk_drop_down_set_selected (GTK_DROP_DOWN (control),
                                roll (monkey, MAX (g_list_model_get_n_items (items), 1)));
  else if (GTK_IS_TEXT (control))
    gtk_editable_set_text (GTK_EDITABLE (control), PICK (monkey, texts));
  if (GTK_IS_TEXT (control) || GTK_IS_SWITCH (control) || GTK_IS_EXPANDER (control))
    g_signal_emit_by_name (control, "activate");
}

static void
use_any_control (Monkey *monkey)
{
  g_autoptr (GPtrArray) controls = g_ptr_array_new_with_free_func (g_object_unref);
  GtkWidget *control;

  collect_controls (ts_test_find_id (monkey->window, "pages"), controls);
  if (controls->len == 0)
    return;

  control = g_ptr_array_index (controls, roll (monkey, controls->len));
  tell (G_OBJECT_TYPE_NAME (control),
        G_OBJECT_TYPE_NAME (gtk_widget_get_ancestor (control, TS_TYPE_PANEL)));
  use_control (monkey, control);
}

static void
answer_dialogs (Monkey *monkey)
{
  for (AdwMessageDialog *dialog; (dialog = ts_test_find_dialog ()) != NULL;)
    ts_test_answer (adw_message_dialog_has_response (dialog, "discard") && roll (monkey, 4) > 0
                        ? "discard"
                        : adw_message_dialog_get_close_response (dialog));
}

/* In GTK 4.8, widgets hidden in quick succession with the focus in them are never freed. */
static void
drop_focus (Monkey *monkey)
{
  gtk_window_set_focus (GTK_WINDOW (monkey->window), NULL);
}

static void
act (Monkey *monkey)
{
  static void (*const deeds[]) (Monkey * monkey) = {
    activate,        activate,        activate,        turn_page,       open_something,
    change_setting,  change_setting,  meddle_with_run, use_any_control, use_any_control,
    use_any_control, use_any_control, switch_view,
  };

  drop_focus (monkey);
  PICK (monkey, deeds) (monkey);
  drop_focus (monkey);
  answer_dialogs (monkey);

  /* Often no time at all, so that actions meet work that is under way. */
  for (int turns = roll (monkey, 8) - 3; turns > 0; turns--)
    {
      ts_test_keep_waiting (g_get_monotonic_time (), G_STRLOC);
      drop_focus (monkey);
    }
  answer_dialogs (monkey);
}

static guint
get_number (const char *variable, guint otherwise)
{
  return g_getenv (variable) != NULL ? g_ascii_strtoull (g_getenv (variable), NULL, 10) : otherwise;
}

static void
test_monkey (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (get_number ("THETASCOPE_MONKEY_SEED", 1));
  GdkDisplay *display = gdk_display_get_default ();
  Monkey monkey = { random, ts_test_open_window ("sample:moons"),
                    .files = {
                        ts_test_scratch_path ("monkey.theta", NULL),
                        ts_test_scratch_path ("empty.csv", ""),
                        ts_test_scratch_path ("one.csv", "x,y\n1,2.5\n"),
                        ts_test_scratch_path (
                            "melons.csv",
                            "色泽,<i>&,好瓜\n青绿,1,是\n乌黑,,否\n浅白,3,否\n青绿,4,是\n"),
                    } };

  /* On X11, GTK 4.8 leaks if it hears late that selected text was let go. */
  g_signal_handlers_disconnect_by_data (display, gdk_display_get_primary_clipboard (display));
  monkey.document = ts_window_get_document (monkey.window);
  for (guint i = get_number ("THETASCOPE_MONKEY_ACTIONS", DEFAULT_ACTIONS); i > 0; i--)
    act (&monkey);

  /* The clipboard may yet answer a paste, which would then be the newest request. */
  for (int turns = 0; turns < 10; turns++)
    ts_test_keep_waiting (g_get_monotonic_time (), G_STRLOC);
  answer_dialogs (&monkey);
  ts_test_activate (monkey.window, "open-location::sample:xor");
  if (ts_test_find_dialog () != NULL)
    ts_test_answer ("discard");
  ts_test_settle (monkey.window);
  g_assert_cmpuint (ts_document_get_data (monkey.document)->n_usable_rows, ==, 4);

  answer_dialogs (&monkey);
  ts_test_close_window (monkey.window);
  for (gsize i = 0; i < G_N_ELEMENTS (monkey.files); i++)
    g_free (monkey.files[i]);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/monkey/random-actions", test_monkey);
  return g_test_run ();
}
