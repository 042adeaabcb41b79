#include "harness.h"

#include "app/application.h"
#include "app/launch.h"
#include "app/lesson/controls.h"
#include "app/widgets/panel.h"
#include "app/widgets/widget.h"
#include "base/worker.h"
#include "run/run.h"

#define PATIENCE (45 * G_TIME_SPAN_SECOND)
#define CLOSING_PATIENCE (10 * G_TIME_SPAN_SECOND)
#define POLL_INTERVAL_MS 10

static TsApplication *application;

void
ts_test_app_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_test_init (argc, argv, NULL);

  application = ts_application_new ();
  g_application_set_flags (G_APPLICATION (application), G_APPLICATION_NON_UNIQUE);
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
}

static gboolean
wake (gpointer data)
{
  return G_SOURCE_CONTINUE;
}

void
ts_test_keep_waiting (gint64 began, const char *what)
{
  guint source = g_timeout_add (POLL_INTERVAL_MS, wake, NULL);

  if (g_get_monotonic_time () - began > PATIENCE)
    g_error ("Waited in vain at %s", what);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (source);
}

static void
wait_for_frame (TsWindow *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_PAINT);
  ts_test_wait_until (gdk_frame_clock_get_frame_counter (clock) > frame);
}

void
ts_test_settle (TsWindow *window)
{
  ts_test_wait_until (ts_document_is_at_rest (ts_window_get_document (window)));
  wait_for_frame (window);
}

TsWindow *
ts_test_open_window (const char *format, ...)
{
  g_autoptr (GString) command = g_string_new ("thetascope ");
  g_autoptr (GError) error = NULL;
  g_autoptr (TsLaunch) launch = NULL;
  g_auto (GStrv) arguments = NULL;
  TsWindow *window = ts_window_new (GTK_APPLICATION (application));
  va_list values;

  va_start (values, format);
  g_string_append_vprintf (command, format, values);
  va_end (values);
  if (g_shell_parse_argv (command->str, NULL, &arguments, &error))
    launch = ts_launch_parse ((const char *const *) arguments, NULL, &error);
  g_assert_no_error (error);

  ts_launch_apply (launch, ts_window_get_document (window));
  gtk_window_present (GTK_WINDOW (window));
  ts_test_wait_until (gtk_widget_get_mapped (GTK_WIDGET (window)));
  ts_test_settle (window);
  return window;
}

static void
forget_survivor (gpointer survivors, GObject *object)
{
  g_ptr_array_remove (survivors, object);
}

static void
watch (GPtrArray *survivors, gpointer object)
{
  g_ptr_array_add (survivors, object);
  g_object_weak_ref (object, forget_survivor, survivors);
}

/* Popovers are shut first, as a user must. GTK 4.8 leaks one that is open when its window goes. */
static void
watch_panels (GPtrArray *survivors, GtkWidget *widget)
{
  if (TS_IS_PANEL (widget) || GTK_IS_POPOVER (widget))
    watch (survivors, widget);
  if (GTK_IS_POPOVER (widget))
    gtk_popover_popdown (GTK_POPOVER (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    watch_panels (survivors, child);
}

void
ts_test_close_window (TsWindow *window)
{
  g_autoptr (GPtrArray) survivors = g_ptr_array_new ();
  gint64 deadline = g_get_monotonic_time () + CLOSING_PATIENCE;

  gtk_window_set_focus (GTK_WINDOW (window), NULL);
  watch (survivors, window);
  watch_panels (survivors, GTK_WIDGET (window));
  watch (survivors, ts_window_get_document (window));

  /* Until its next frame, GTK 4.8 holds on to a widget that was hidden with the focus in it. */
  if (gtk_widget_get_mapped (GTK_WIDGET (window)))
    wait_for_frame (window);
  gtk_window_destroy (GTK_WINDOW (window));
  ts_test_wait_until (survivors->len == 0 || g_get_monotonic_time () > deadline);
  if (survivors->len > 0)
    g_error ("A %s outlived its window", G_OBJECT_TYPE_NAME (g_ptr_array_index (survivors, 0)));

  ts_worker_join_all ();
  ts_run_join_all ();
}

void
ts_test_train_window (TsWindow *window)
{
  ts_test_activate (window, "train");
  ts_test_settle (window);
}

void
ts_test_activate (TsWindow *window, const char *detailed_action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) parameter = NULL;

  g_assert_true (g_action_parse_detailed_name (detailed_action, &name, &parameter, NULL));
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (window), name));
  g_action_group_activate_action (G_ACTION_GROUP (window), name, parameter);
}

void
ts_test_set_setting (TsWindow *window, const char *name, const char *value)
{
  TsDocument *document = ts_window_get_document (window);
  TsSettings settings = *ts_document_get_settings (document);
  g_autoptr (GError) error = NULL;
  TsSetting setting = 0;

  while (!g_str_equal (ts_setting_get_spec (setting)->name, name))
    g_assert_cmpint (++setting, <, TS_N_SETTINGS);
  if (ts_settings_set (&settings, setting, value, &error))
    ts_document_set_settings (document, &settings, &error);
  g_assert_no_error (error);
  ts_test_settle (window);
}

void
ts_test_assert_cost (TsWindow *window, const json_t *report)
{
  double expected = ts_test_json_number (report, "cost");

  g_assert_cmpfloat_with_epsilon (ts_document_get_cost (ts_window_get_document (window)), expected,
                                  1e-8 * expected);
}

static gboolean
has_id (GtkWidget *widget, gconstpointer id)
{
  return g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0
         || g_str_equal (gtk_widget_get_name (widget), id);
}

static const char *
get_text (GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget))
    return NULL;
  return GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget))
                               : gtk_widget_get_tooltip_text (widget);
}

static gboolean
has_label (GtkWidget *widget, gconstpointer label)
{
  return g_strcmp0 (get_text (widget), label) == 0;
}

static gboolean
contains (GtkWidget *widget, gconstpointer text)
{
  return GTK_IS_LABEL (widget) && get_text (widget) != NULL
         && strstr (get_text (widget), text) != NULL;
}

static gboolean
is_button (GtkWidget *widget, gconstpointer label)
{
  return GTK_IS_BUTTON (widget) && ts_test_find_label (widget, label) != NULL;
}

gpointer
ts_test_find (gpointer root, GType type)
{
  return ts_controls_find_type (root, type);
}

gpointer
ts_test_find_id (gpointer root, const char *id)
{
  return ts_widget_search (root, has_id, id);
}

gpointer
ts_test_find_label (gpointer root, const char *label)
{
  return ts_widget_search (root, has_label, label);
}

gboolean
ts_test_shows (gpointer root, const char *text)
{
  return ts_widget_search (root, contains, text) != NULL;
}

void
ts_test_click (gpointer root, const char *label)
{
  GtkWidget *button = ts_widget_search (root, is_button, label);

  if (button == NULL || !gtk_widget_is_sensitive (button))
    g_error ("There is no button “%s” to click", label);
  g_signal_emit_by_name (button, "clicked");
}

AdwMessageDialog *
ts_test_find_dialog (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *window = windows; window != NULL; window = window->next)
    if (ADW_IS_MESSAGE_DIALOG (window->data))
      return window->data;
  return NULL;
}

void
ts_test_answer (const char *response)
{
  g_autoptr (AdwMessageDialog) dialog = NULL;

  ts_test_wait_until (ts_test_find_dialog () != NULL);
  dialog = g_object_ref (ts_test_find_dialog ());
  g_assert_true (adw_message_dialog_has_response (dialog, response));
  gtk_window_destroy (GTK_WINDOW (dialog));
  adw_message_dialog_response (dialog, response);
}
