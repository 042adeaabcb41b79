#include "config.h"

#include "base/startup.h"
#include "cli/command.h"
#include "cli/watch.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>

static const struct
{
  const char *name;
  TsExit (*run) (int argc, char **argv);
  const char *summary;
} commands[] = {
  { "inspect", ts_command_inspect, N_ ("Show how a table is read, and why") },
  { "train", ts_command_train, N_ ("Train a network on a table") },
  { "runs", ts_command_runs, N_ ("List the runs that a model file holds") },
  { "predict", ts_command_predict, N_ ("Write a model’s prediction for each row") },
  { "evaluate", ts_command_evaluate, N_ ("Score a model on rows with known targets") },
  { "explain", ts_command_explain, N_ ("Walk one row forward and back through a model") },
  { "reasons", ts_command_reasons, N_ ("Show why a row gets its prediction") },
  { "effect", ts_command_effect, N_ ("Show how the prediction changes along a column") },
  { "search", ts_command_search, N_ ("Choose the hidden size by cross-validation, then train") },
  { "sweep", ts_command_sweep, N_ ("Trace a learning curve or a validation curve") },
  { "plot", ts_command_plot, N_ ("Draw a view of a model as PNG, SVG or PDF") },
  { "report", ts_command_report, N_ ("Write a report on a model as one HTML file") },
  { "export", ts_command_export, N_ ("Write a model as ONNX or as a C header") },
};

static void
print_help (FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: thetascope-cli COMMAND [ARGUMENT…]"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-10s%s\n", commands[i].name, _ (commands[i].summary));
  fprintf (stream, "\n%s\n",
           _ ("DATA is a path, - for standard input, or sample:NAME, such as sample:iris.\n"
              "Add --help after a command to list its options."));
}

static TsExit
dispatch (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc < 2 || g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, argv[1]))
    {
      print_help (argc < 2 ? stderr : stdout);
      return argc < 2 ? TS_EXIT_USAGE : TS_EXIT_DONE;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      puts ("thetascope-cli " TS_VERSION);
      return TS_EXIT_DONE;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[1], commands[i].name))
      return commands[i].run (argc - 1, argv + 1);

  g_set_error (&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("There is no command “%s”. Run thetascope-cli --help for the list."), argv[1]);
  return ts_command_fail (error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  TsExit status;

  ts_startup ();

  /* A file past the size limit then fails like one on a full disk, and is cleaned up. */
  signal (SIGXFSZ, SIG_IGN);
  ts_watch_install ();

  status = dispatch (argc, argv);
  if (status != TS_EXIT_DONE || (fflush (stdout) == 0 && !ferror (stdout)))
    return (int) status;

  g_set_error (&error, G_FILE_ERROR, G_FILE_ERROR_IO, _ ("Could not write “%s”: %s."),
               _ ("standard output"), g_strerror (errno));
  return (int) ts_command_fail (error);
}
