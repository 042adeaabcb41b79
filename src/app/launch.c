#include "config.h"

#include "app/launch.h"

#include "base/path.h"
#include "lesson/lesson.h"
#include "model/file/model-file.h"
#include "run/run.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIRST_SAMPLE "sample:spiral"

/* Enough units to learn it cleanly, and few enough that each one's map can be read. */
#define FIRST_LAYERS "8,8,6"

static gboolean
parse_pace (const char *option, const char *text, gpointer data, GError **error)
{
  TsLaunch *launch = data;
  gboolean unlimited = g_str_equal (text, "max");
  char *end = NULL;

  launch->has_pace = TRUE;
  launch->pace = unlimited ? TS_PACE_UNLIMITED : g_ascii_strtod (text, &end);
  if (unlimited || (*end == '\0' && isfinite (launch->pace) && launch->pace > 0))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--pace takes a number of epochs a second, or “max”, not “%s”"), text);
  return FALSE;
}

static GOptionContext *
create_context (TsLaunch *launch, GStrv *rest)
{
  const GOptionEntry entries[] = {
    { "pace", 0, 0, G_OPTION_ARG_CALLBACK, parse_pace, N_ ("Epochs a second, or max"), "N" },
    { "version", 0, 0, G_OPTION_ARG_NONE, &launch->version, N_ ("Show the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, rest, NULL,
      "[DATA | MODEL | LESSON]" },
    G_OPTION_ENTRY_NULL,
  };
  GOptionContext *context = g_option_context_new (NULL);

  g_option_context_set_summary (context,
                                _ ("Train a neural network on a table, and watch it learn."));
  g_option_context_set_main_group (context, g_option_group_new (NULL, NULL, NULL, launch, NULL));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  ts_options_add_groups (&launch->options, context, TS_OPTIONS_ALL | TS_OPTIONS_RUN);
  return context;
}

static void
make_absolute (char **path, const char *folder)
{
  g_autofree char *given = NULL;

  if (*path == NULL || folder == NULL || g_str_equal (*path, "-")
      || g_str_has_prefix (*path, "sample:"))
    return;

  given = *path;
  *path = ts_path_resolve (given, folder);
}

static gboolean
names_model (const TsLaunch *launch)
{
  return launch->argument != NULL && ts_model_file_is_model (launch->argument);
}

gboolean
ts_launch_names_lesson (const TsLaunch *launch)
{
  return launch->argument != NULL && g_str_has_suffix (launch->argument, TS_LESSON_SUFFIX);
}

static gboolean
has_options (const TsOptions *options)
{
  for (int i = 0; i < TS_N_DATA_OPTIONS; i++)
    if (options->data.values[i] != NULL)
      return TRUE;
  return options->settings.given != 0 || options->thetas_path != NULL;
}

static gboolean
take_argument (TsLaunch *launch, GStrv rest, GError **error)
{
  const char *refusal = NULL;

  launch->argument = rest != NULL ? g_strdup (rest[0]) : NULL;
  if (rest != NULL && g_strv_length (rest) > 1)
    refusal = _ ("Name one table or model at a time");
  else if (names_model (launch) && has_options (&launch->options))
    refusal = _ ("A model brings its own data options and settings");
  else if (ts_launch_names_lesson (launch) && has_options (&launch->options))
    refusal = _ ("A lesson brings its own data options and settings");
  else if (!names_model (launch) && launch->options.run > 0)
    refusal = _ ("--run picks a run of a model file, so name one");

  if (refusal != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, refusal);
  return refusal == NULL;
}

TsLaunch *
ts_launch_parse (const char *const *arguments, const char *folder, GError **error)
{
  g_autoptr (TsLaunch) launch = g_new0 (TsLaunch, 1);
  g_auto (GStrv) words = g_strdupv ((GStrv) arguments);
  g_auto (GStrv) rest = NULL;
  g_autoptr (GOptionContext) context = NULL;

  ts_options_init (&launch->options);
  context = create_context (launch, &rest);
  if (!g_option_context_parse_strv (context, &words, error) || !take_argument (launch, rest, error))
    return NULL;

  if (launch->argument == NULL && !has_options (&launch->options))
    ts_settings_set (&launch->options.settings, TS_SETTING_HIDDEN, FIRST_LAYERS, NULL);
  make_absolute (&launch->argument, folder);
  make_absolute (&launch->options.thetas_path, folder);
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (ts_data_option_names_file (option))
      {
        g_autofree char *path = g_strdup (launch->options.data.values[option]);

        make_absolute (&path, folder);
        if (!ts_data_options_set (&launch->options.data, option, path, error))
          return NULL;
      }
  return g_steal_pointer (&launch);
}

void
ts_launch_free (TsLaunch *launch)
{
  ts_options_clear (&launch->options);
  g_free (launch->argument);
  g_free (launch);
}

void
ts_launch_apply (const TsLaunch *launch, TsDocument *document)
{
  g_autoptr (TsSource) source =
      ts_source_new (launch->argument != NULL && !ts_launch_names_lesson (launch) ? launch->argument
                                                                                  : FIRST_SAMPLE);

  if (launch->has_pace)
    ts_document_set_pace (document, launch->pace);

  if (names_model (launch))
    ts_document_open_model (document, source->location, launch->options.run);
  else
    ts_document_open_with (document, source, &launch->options);
}
