/* Looks at the real program as a screen reader does, through AT-SPI. */

#include "support/support.h"

#include <atspi/atspi.h>
#include <gio/gio.h>
#include <signal.h>

#define ABSENT_FILE "absent.csv"
#define PATIENCE (40 * G_TIME_SPAN_SECOND)

/* Something on screen that takes the focus. */
typedef struct
{
  AtspiAccessible *object;
  AtspiRole role;
  char *name;
  char *description;
} Control;

typedef struct
{
  GSubprocess *process;
  gboolean has_data;
  GPtrArray *controls; /* from the last reading, in the order of the tree */
} Program;

static void
free_control (Control *control)
{
  g_object_unref (control->object);
  g_free (control->name);
  g_free (control->description);
  g_free (control);
}

/* An object can go while it is being read. */
static char *
or_empty (char *text)
{
  return text != NULL ? text : g_strdup ("");
}

/* GTK 4.8 also lists what waits unseen in a stack or a revealer, but gives that no size. */
static gboolean
has_size (AtspiAccessible *object)
{
  g_autofree AtspiRect *extents =
      atspi_component_get_extents (ATSPI_COMPONENT (object), ATSPI_COORD_TYPE_WINDOW, NULL);

  return extents != NULL && extents->width > 0 && extents->height > 0;
}

static gboolean
has_state (AtspiAccessible *object, AtspiStateType state)
{
  AtspiStateSet *states = atspi_accessible_get_state_set (object);
  gboolean found = atspi_state_set_contains (states, state);

  g_object_unref (states);
  return found;
}

static Control *
read_control (AtspiAccessible *object, AtspiRole role)
{
  Control *control = g_new (Control, 1);

  *control = (Control){
    .object = g_object_ref (object),
    .role = role,
    .name = or_empty (atspi_accessible_get_name (object, NULL)),
    .description = or_empty (atspi_accessible_get_description (object, NULL)),
  };
  return control;
}

/* Whether to look inside. Each question is a round trip on the bus, so few are asked. */
static gboolean
read_object (AtspiAccessible *object, GPtrArray *controls)
{
  AtspiRole role = atspi_accessible_get_role (object, NULL);
  Control *control;

  if (role == ATSPI_ROLE_LABEL || role == ATSPI_ROLE_SCROLL_BAR)
    return FALSE;
  if (!has_state (object, ATSPI_STATE_FOCUSABLE))
    return TRUE;
  if (!has_size (object))
    return FALSE;

  /* A scrolled area takes the focus only when nothing inside it can, and is then named. */
  control = read_control (object, role);
  if (role == ATSPI_ROLE_SCROLL_PANE && *control->name == '\0')
    {
      free_control (control);
      return TRUE;
    }
  g_ptr_array_add (controls, control);
  return role == ATSPI_ROLE_LIST || role == ATSPI_ROLE_LIST_BOX || role == ATSPI_ROLE_LIST_ITEM
         || has_state (object, ATSPI_STATE_EXPANDED);
}

static void
read_children (AtspiAccessible *parent, GPtrArray *controls)
{
  int n_children = atspi_accessible_get_child_count (parent, NULL);

  for (int i = 0; i < n_children; i++)
    {
      AtspiAccessible *child = atspi_accessible_get_child_at_index (parent, i, NULL);

      if (child != NULL && read_object (child, controls))
        read_children (child, controls);
      g_clear_object (&child);
    }
}

static void
read_program (Program *program)
{
  AtspiAccessible *desktop = atspi_get_desktop (0);
  AtspiAccessible *application = NULL;

  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_ptr_array_set_size (program->controls, 0);
  if (atspi_accessible_get_child_count (desktop, NULL) > 0)
    application = atspi_accessible_get_child_at_index (desktop, 0, NULL);
  if (application != NULL)
    {
      atspi_accessible_set_cache_mask (application, ATSPI_CACHE_NONE);
      read_children (application, program->controls);
    }
  g_clear_object (&application);
  g_object_unref (desktop);
}

static const Control *
find (const Program *program, const char *name)
{
  for (guint i = 0; i < program->controls->len; i++)
    {
      const Control *control = g_ptr_array_index (program->controls, i);

      if (g_str_equal (control->name, name))
        return control;
    }
  return NULL;
}

/* For want of a name GTK gives the widget's type, and it can leave a mnemonic's mark in one. */
static gboolean
is_fit_to_speak (const char *name)
{
  return *name != '\0' && !g_regex_match_simple ("\\b(Gtk|Adw|Ts)[A-Z]|(^| )_", name, 0, 0);
}

static const char *
find_fault (const Program *program, const Control *control)
{
  if (!is_fit_to_speak (control->name))
    return "has no name";
  if (program->has_data && control->role == ATSPI_ROLE_IMAGE && *control->description == '\0')
    return "is a plot without a summary";
  return NULL;
}

static char *
list_faults (const Program *program, const char *landmark)
{
  GString *faults = g_string_new (NULL);
  const char *last_name = "";

  if (find (program, landmark) == NULL)
    g_string_append_printf (faults, "Nothing is called \"%s\"\n", landmark);
  for (guint i = 0; i < program->controls->len; i++)
    {
      const Control *control = g_ptr_array_index (program->controls, i);
      g_autofree char *role = atspi_role_get_name (control->role);

      if (find_fault (program, control) != NULL)
        g_string_append_printf (faults, "The %s \"%s\" after \"%s\" %s\n", role, control->name,
                                last_name, find_fault (program, control));
      else if (is_fit_to_speak (control->name))
        last_name = control->name;
    }
  return g_string_free (faults, FALSE);
}

/* Waits until something called @landmark is on screen and all is in order, since pages and
 * summaries take a moment to arrive. */
static void
check (Program *program, const char *landmark)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;
  g_autofree char *faults = NULL;

  do
    {
      g_usleep (100 * G_TIME_SPAN_MILLISECOND);
      read_program (program);
      g_free (faults);
      faults = list_faults (program, landmark);
    }
  while (*faults != '\0' && g_get_monotonic_time () < deadline);

  if (*faults != '\0')
    {
      g_printerr ("With \"%s\" on screen:\n%s", landmark, faults);
      g_test_fail ();
    }
}

static void
press (Program *program, const char *name)
{
  const Control *control = find (program, name);

  if (control == NULL)
    g_error ("No control is called \"%s\"", name);
  g_assert_true (atspi_action_do_action (ATSPI_ACTION (control->object), 0, NULL));
}

static void
press_and_check (Program *program, const char *name, const char *landmark)
{
  press (program, name);
  check (program, landmark);
}

/* The library warns when it meets a program that is still starting. */
static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  return g_strcmp0 (domain, "dbind") != 0;
}

static void
note_warning (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  g_test_message ("%s", message);
}

static void
start (Program *program, gconstpointer data)
{
  g_autofree char *path = g_test_build_filename (G_TEST_BUILT, "..", "thetascope", NULL);
  g_autoptr (GError) error = NULL;

  g_test_log_set_fatal_handler (is_fatal, NULL);
  program->controls = g_ptr_array_new_with_free_func ((GDestroyNotify) free_control);
  program->has_data = !g_str_equal (data, ABSENT_FILE);
  program->process = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, &error, path, data,
                                       "--pace", "max", NULL);
  g_assert_no_error (error);
}

static void
stop (Program *program, gconstpointer data)
{
  g_ptr_array_unref (program->controls);
  g_subprocess_send_signal (program->process, SIGTERM);
  g_assert_true (g_subprocess_wait (program->process, NULL, NULL));
  g_assert_true (g_subprocess_get_successful (program->process));
  g_object_unref (program->process);
}

static void
test_train_page (Program *program, gconstpointer data)
{
  check (program, "Decision Boundary");
  g_assert_nonnull (find (program, "Open"));
  g_assert_nonnull (find (program, "Network"));
  g_assert_nonnull (find (program, "Cost Curve"));
  g_assert_nonnull (find (program, "Recipe Automatic"));

  press (program, "Updates");
  press (program, "Regularization");
  press (program, "Stopping and Held-Out Rows");
  press (program, "Output and Loss");
  press (program, "Inputs");
  press_and_check (program, "Start", "Seed");
  press_and_check (program, "Draw Points", "Erase Points");
  press_and_check (program, "Step Through", "Next Step");
  press_and_check (program, "Type Weights", "Next Unit");
}

static void
test_popovers (Program *program, gconstpointer data)
{
  check (program, "Boundary Options");
  press_and_check (program, "Boundary Options", "Hard Regions");
  press (program, "Boundary Options");
  press_and_check (program, "Main Menu", "Keyboard Shortcuts");
}

static void
test_gallery (Program *program, gconstpointer data)
{
  check (program, "Samples");
  press_and_check (program, "Samples", "Penguins");
}

static void
test_lessons (Program *program, gconstpointer data)
{
  check (program, "Lessons and Help");
  press_and_check (program, "Lessons and Help", "1. One Neuron");
  press_and_check (program, "1. One Neuron", "Do It for Me");
}

static void
test_lesson_file (Program *program, gconstpointer data)
{
  check (program, "Finish");
  check (program, "Decision Boundary");
}

static void
test_pages (Program *program, gconstpointer data)
{
  gboolean classifies = g_str_equal (data, "sample:penguins");

  check (program, "Cost Curve");
  press_and_check (program, "Train One Epoch", "Cost Curve");
  press_and_check (program, "Data", "Histogram");
  press_and_check (program, "Evaluate", classifies ? "ROC Curve" : "Predicted Against Actual");
  press_and_check (program, "Runs", "Loss Curves");
  press_and_check (program, "Hidden Layer Size", "Search");
  press_and_check (program, "Search", "Hidden Layer Size");
  press_and_check (program, "Predict", "Random Row");
}

static void
test_reading_options (Program *program, gconstpointer data)
{
  check (program, "Data");
  press_and_check (program, "Data", "Separator Comma");
}

static void
test_failure (Program *program, gconstpointer data)
{
  check (program, "Open Another File…");
}

int
main (int argc, char **argv)
{
  g_autofree char *table = NULL;
  g_autofree char *lesson = NULL;

  g_test_init (&argc, &argv, NULL);
  table = ts_test_scratch_path ("table.csv", "a,b,c\n1,x,0\n2,y,1\nnone,x,1\n4,y,\n");
  lesson = ts_test_scratch_path ("own.lesson", "Title = T\n[Step]\nData = sample:xor\n");

  /* The bus must be that of the private session, never the desktop's. */
  g_unsetenv ("AT_SPI_BUS_ADDRESS");
  g_setenv ("GTK_A11Y", "atspi", TRUE);
  g_log_set_handler ("dbind", G_LOG_LEVEL_WARNING | G_LOG_FLAG_FATAL, note_warning, NULL);
  g_assert_cmpint (atspi_init (), ==, 0);

  g_test_add ("/accessibility/train-page", Program, "sample:moons", start, test_train_page, stop);
  g_test_add ("/accessibility/popovers", Program, "sample:penguins", start, test_popovers, stop);
  g_test_add ("/accessibility/gallery", Program, "sample:xor", start, test_gallery, stop);
  g_test_add ("/accessibility/lessons", Program, "sample:xor", start, test_lessons, stop);
  g_test_add ("/accessibility/lesson-file", Program, lesson, start, test_lesson_file, stop);
  g_test_add ("/accessibility/classes", Program, "sample:penguins", start, test_pages, stop);
  g_test_add ("/accessibility/regression", Program, "sample:auto-mpg", start, test_pages, stop);
  g_test_add ("/accessibility/reading-options", Program, table, start, test_reading_options, stop);
  g_test_add ("/accessibility/failure", Program, ABSENT_FILE, start, test_failure, stop);
  return g_test_run ();
}
