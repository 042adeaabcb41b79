#include "config.h"

#include "app/application.h"

#include "app/launch.h"
#include "app/lesson/lesson-offer.h"
#include "app/lesson/lesson-pane.h"
#include "app/widgets/long-labels.h"
#include "app/widgets/mends.h"
#include "app/window/recovery.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/worker.h"
#include "engine/kernels/openblas.h"
#include "run/run.h"
#include "table/samples.h"
#include "ui/ui-resources.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <locale.h>

#define EXIT_USAGE 2

/* For GTK, the fonts and the workers' stacks, with a small table open. */
#define WINDOW_BYTES 150e6

struct _TsApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (TsApplication, ts_application, ADW_TYPE_APPLICATION)

static const struct
{
  const char *action;
  const char *keys[3];
} accelerators[] = {
  { "app.new-window", { "<Control>n" } },
  { "app.quit", { "<Control>q" } },
  { "window.close", { "<Control>w" } },
  { "win.open", { "<Control>o" } },
  { "win.gallery", { "<Control>g" } },
  { "win.save", { "<Control>s" } },
  { "win.save-as", { "<Control><Shift>s" } },
  { "win.copy-command", { "<Control><Shift>c" } },
  { "win.train", { "<Control>Return" } },
  { "win.step", { "<Control>period" } },
  { "win.step-update", { "<Control>u" } },
  { "win.reset", { "<Control>r" } },
  { "win.draw", { "<Control><Shift>r" } },
  { "win.stepper", { "<Control>t" } },
  { "win.sidebar", { "F9" } },
  { "win.page::data", { "<Alt>1" } },
  { "win.page::train", { "<Alt>2" } },
  { "win.page::evaluate", { "<Alt>3" } },
  { "win.page::predict", { "<Alt>4" } },
  { "win.page::runs", { "<Alt>5" } },
  { "win.present", { "F5" } },
  { "win.help", { "F1" } },
  { "win.lesson-next", { "<Control>Page_Down" } },
  { "win.lesson-back", { "<Control>Page_Up" } },
};

static void
open_window (GApplication *application, const TsLaunch *launch)
{
  TsWindow *window = ts_window_new (GTK_APPLICATION (application));
  TsDocument *document = ts_window_get_document (window);

  if (ts_launch_names_lesson (launch))
    {
      gtk_window_present (GTK_WINDOW (window));
      ts_lesson_pane_open (GTK_WIDGET (window), launch->argument);
    }

  /* A lesson may be refused, or have no data of its own. */
  if (!ts_document_is_busy (document))
    ts_launch_apply (launch, document);
  if (launch->argument == NULL)
    ts_lesson_offer_make (GTK_WIDGET (window));
  if (!gtk_widget_get_visible (GTK_WIDGET (window)))
    gtk_window_present (GTK_WINDOW (window));
  if (gtk_application_get_windows (GTK_APPLICATION (application))->next == NULL)
    ts_recovery_offer (window, launch->argument == NULL);
}

static void
ts_application_activate (GApplication *application)
{
  g_auto (TsOptions) options = { 0 };

  ts_options_init (&options);
  open_window (application, &(TsLaunch){ .options = options });
}

static void
new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_application_activate (self);
}

/* Each window closes itself, so that it can ask first. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *window = windows; window != NULL; window = window->next)
    if (g_list_find (gtk_application_get_windows (self), window->data) != NULL)
      gtk_window_close (window->data);
}

/* Logging out leaves no time for questions. */
static gboolean
on_terminated (gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *window = windows; window != NULL; window = window->next)
    if (g_list_find (gtk_application_get_windows (self), window->data) != NULL
        && TS_IS_WINDOW (window->data))
      ts_window_close_leaving_draft (window->data);
  return G_SOURCE_REMOVE;
}

static void
credit_samples (AdwAboutWindow *about)
{
  for (int i = 0; ts_sample_get (i) != NULL; i++)
    {
      const TsSample *sample = ts_sample_get (i);
      g_autofree char *credit =
          sample->credit != NULL ? g_markup_escape_text (sample->credit, -1) : NULL;

      if (credit != NULL)
        adw_about_window_add_legal_section (about, _ (sample->title), NULL, GTK_LICENSE_CUSTOM,
                                            credit);
    }
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwAboutWindow *about = g_object_new (
      ADW_TYPE_ABOUT_WINDOW, "application-name", _ ("Thetascope"), "application-icon", TS_APP_ID,
      "version", TS_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
      _ ("Train a neural network on your own table, and watch it learn. The sources of the "
         "sample data are credited under Legal."),
      /* Translators: shown in the About window, one name on a line. */
      "translator-credits", _ ("translator-credits"), "transient-for",
      gtk_application_get_active_window (self), "destroy-with-parent", TRUE, NULL);

  credit_samples (about);
  gtk_window_present (GTK_WINDOW (about));
}

/* Views use OpenBLAS at any moment. Under a cap it takes its room first, so that a run is never
 * promised that room and then lost. */
static void
claim_memory (void)
{
  if (!ts_memory_is_capped () || (ts_openblas_load () && ts_memory_get_free () >= WINDOW_BYTES))
    return;

  g_printerr ("%s\n", _ ("There is too little memory to open the window. Give Thetascope at least "
                         "500 MB, or use thetascope-cli."));
  ts_output_exit (EXIT_FAILURE);
}

static void
ts_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", new_window },
    { "about", show_about },
    { "quit", quit },
  };

  claim_memory ();
  G_APPLICATION_CLASS (ts_application_parent_class)->startup (application);

  /* Settings, weights and axes are written with a point, and so is every other number. */
  setlocale (LC_NUMERIC, "C");
  g_set_application_name (_ ("Thetascope"));
  gtk_window_set_default_icon_name (TS_APP_ID);
  ts_mends_install ();
  ts_long_labels_install ();
  g_unix_signal_add (SIGINT, on_terminated, application);
  g_unix_signal_add (SIGTERM, on_terminated, application);
  g_unix_signal_add (SIGHUP, on_terminated, application);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i].action,
                                           accelerators[i].keys);
}

static void
ts_application_shutdown (GApplication *application)
{
  ts_worker_join_all ();
  ts_run_join_all ();
  G_APPLICATION_CLASS (ts_application_parent_class)->shutdown (application);
}

/* Answers in the launching process whatever needs no window. */
static gboolean
ts_application_local_command_line (GApplication *application, char ***arguments, int *status)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TsLaunch) launch = ts_launch_parse ((const char *const *) *arguments, NULL, &error);

  *status = launch != NULL ? EXIT_SUCCESS : EXIT_USAGE;
  if (launch == NULL)
    g_printerr ("thetascope: %s\n", error->message);
  else if (launch->version)
    g_print ("thetascope %s\n", TS_VERSION);
  if (launch == NULL || launch->version)
    return TRUE;

  /* Only this process can read its standard input. */
  if (g_strcmp0 (launch->argument, "-") == 0)
    g_application_set_flags (application,
                             g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);
  return G_APPLICATION_CLASS (ts_application_parent_class)
      ->local_command_line (application, arguments, status);
}

static int
ts_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  g_auto (GStrv) arguments = g_application_command_line_get_arguments (command_line, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsLaunch) launch = ts_launch_parse (
      (const char *const *) arguments, g_application_command_line_get_cwd (command_line), &error);

  if (launch == NULL)
    {
      g_application_command_line_printerr (command_line, "thetascope: %s\n", error->message);
      return EXIT_USAGE;
    }

  open_window (application, launch);
  return EXIT_SUCCESS;
}

static void
ts_application_class_init (TsApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = ts_application_startup;
  application_class->shutdown = ts_application_shutdown;
  application_class->activate = ts_application_activate;
  application_class->local_command_line = ts_application_local_command_line;
  application_class->command_line = ts_application_command_line;

  ts_ui_register_resource ();
}

static void
ts_application_init (TsApplication *self)
{
}

TsApplication *
ts_application_new (void)
{
  return g_object_new (TS_TYPE_APPLICATION, "application-id", TS_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
