#include "model/predict.h"

#include "base/output.h"
#include "cli/command.h"
#include "cli/watch.h"
#include "model/file/model-file.h"

#include <glib/gi18n.h>

static TsPredicted *
predict (const char *model_path, const char *data, const TsOptions *options,
         const TsPredictOptions *how, const char *path, GError **error)
{
  g_autoptr (TsSource) source = ts_source_new (data);
  g_autoptr (TsStoredRun) stored = ts_stored_run_read (model_path, options->run, error);
  g_autoptr (TsWatch) watch = NULL;

  if (stored == NULL || !ts_stored_run_overlay (stored, &options->decision, error)
      || !ts_output_check_distinct (path, model_path, error))
    return NULL;

  /* Progress would garble rows that go to the terminal. */
  if (path != NULL)
    watch = ts_watch_new (_ ("Predicting"));
  return ts_predict_file (stored->model, source, &options->data, how, path,
                          watch != NULL ? ts_watch_get_job (watch) : NULL, error);
}

TsExit
ts_command_predict (int argc, char **argv)
{
  g_autofree char *keep = NULL, *name = NULL, *probabilities = NULL, *path = NULL;
  TsPredictOptions how = { NULL };
  const GOptionEntry entries[] = {
    { "keep", 0, 0, G_OPTION_ARG_FILENAME, &keep, N_ ("Copy these columns beside the predictions"),
      "COLUMNS" },
    { "name", 0, 0, G_OPTION_ARG_FILENAME, &name, N_ ("Call the column of predictions this"),
      "NAME" },
    { "probabilities", 0, 0, G_OPTION_ARG_FILENAME, &probabilities,
      N_ ("Write each class’s probability too (yes)"), "yes|no" },
    { "no-formula-guard", 0, 0, G_OPTION_ARG_NONE, &how.is_unguarded,
      N_ ("Put no apostrophe before text that a spreadsheet would run"), NULL },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
      N_ ("Write to this file instead of standard output"), "FILE" },
    G_OPTION_ENTRY_NULL,
  };
  const TsUsage usage = { "MODEL DATA", entries, TS_OPTIONS_READING | TS_OPTIONS_DECISION };
  g_autoptr (TsPredicted) predicted = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (TsOptions) options;

  if (!ts_command_parse (&usage, argc, argv, &options, &error))
    return ts_command_fail (error);

  how.keep = keep;
  how.name = name;
  how.share = options.decision.share;
  how.omits_probabilities = g_strcmp0 (probabilities, "no") == 0;
  if (probabilities != NULL && !how.omits_probabilities && !g_str_equal (probabilities, "yes"))
    {
      ts_command_refuse (&error, _ ("--probabilities takes yes or no."));
      return ts_command_fail (error);
    }
  predicted =
      predict (argv[1], argv[2], &options, &how, g_strcmp0 (path, "-") != 0 ? path : NULL, &error);
  if (predicted == NULL)
    return ts_command_fail (error);

  ts_print_warnings (predicted->warnings);
  return TS_EXIT_DONE;
}
