#include "report/commands.h"

#include "report/html.h"
#include "run/repeat.h"

#include <glib/gi18n.h>

/* Names that the reader is unlikely to have files under. */
#define MODEL_NAME "repeated.theta"
#define REPORT_NAME "repeated.html"

/* A file's name without its folders, which are the author's own affair. One that is @taken already
 * goes in a @folder, and one that would pass for an option or a sample gets a dot. */
static char *
name_file (const TsSource *source, GPtrArray *taken, const char *folder)
{
  g_autofree char *name = NULL;

  if (source->kind != TS_SOURCE_FILE)
    return g_strdup (source->kind == TS_SOURCE_TEXT ? "DATA" : source->location);

  name = g_path_get_basename (source->location);
  if (g_ptr_array_find_with_equal_func (taken, name, g_str_equal, NULL))
    return g_build_filename (folder, name, NULL);
  g_ptr_array_add (taken, g_strdup (name));
  return g_strconcat (name[0] == '-' || g_str_has_prefix (name, "sample:") ? "./" : "", name, NULL);
}

/* Leaves @options fit only for writing out. Returns the name of @source. */
static char *
drop_folders (const TsSource *source, TsDataOptions *options)
{
  g_autoptr (GPtrArray) taken = g_ptr_array_new_with_free_func (g_free);
  char *name = name_file (source, taken, NULL);

  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (ts_data_option_names_file (option) && options->values[option] != NULL)
      {
        g_autoptr (TsSource) file = ts_source_new (options->values[option]);

        g_free (options->values[option]);
        options->values[option] = name_file (file, taken, ts_data_option_get_spec (option)->name);
      }
  return name;
}

static char *
format_training (const TsSnapshot *snapshot)
{
  g_auto (TsOptions) options = { 0 };
  g_autofree char *name = NULL, *command = NULL;

  ts_repeat_get_options (snapshot->dataset->data, &snapshot->model->settings, &options);
  name = drop_folders (snapshot->dataset->data->source, &options.data);
  command = ts_options_format_command (&options, name);
  return g_strconcat (command, " -o " MODEL_NAME, NULL);
}

/* The model itself knows how its own data is read. */
static char *
format_reporting (const TsReportSubject *subject)
{
  static const char *const decisions[] = { "costs", "threshold", "interval" };
  GString *command = g_string_new ("thetascope-cli report " MODEL_NAME);
  g_auto (TsDataOptions) options = { 0 };
  g_autofree char *name = NULL;

  if (subject->snapshot->dataset == NULL)
    ts_data_options_copy (&options, subject->options);
  name = drop_folders (subject->source, &options);
  ts_options_append_word (command, name);
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    ts_options_append (command, ts_data_option_get_spec (option)->name, options.values[option]);
  for (gsize i = 0; i < G_N_ELEMENTS (decisions); i++)
    {
      g_autofree char *value = ts_decision_format (&subject->model->decision, decisions[i]);

      ts_options_append (command, decisions[i], value);
    }
  return g_string_free (g_string_append (command, " -o " REPORT_NAME), FALSE);
}

static const char *
find_obstacle (const TsReportSubject *subject)
{
  const char *obstacle = ts_repeat_find_obstacle (subject->snapshot);

  if (obstacle == NULL && !ts_report_subject_is_final (subject))
    return _ ("The network is from before the end of its run, so no command gives the same "
              "result. A saved model keeps it instead.");
  return obstacle;
}

void
ts_report_add_commands (GString *html, const TsReportSubject *subject)
{
  gboolean is_own = subject->snapshot->dataset != NULL;
  const char *obstacle = is_own ? find_obstacle (subject) : NULL;

  ts_html_open (html, "section", "whole");
  ts_html_add (html, "h2", NULL, _ ("Repeating This"));
  ts_html_add (html, "p", NULL, obstacle);
  if (is_own && obstacle == NULL)
    {
      ts_html_add (html, "p", NULL,
                   _ ("In a folder that holds the data, these commands train the same network and "
                      "write this report again."));
      ts_html_take (html, "pre", NULL, format_training (subject->snapshot));
    }
  else if (subject->source->kind != TS_SOURCE_TEXT)
    ts_html_take (html, "p", NULL,
                  g_strdup_printf (_ ("In a folder that holds the data, and the model as %s, this "
                                      "command writes the report again."),
                                   MODEL_NAME));
  if (subject->source->kind != TS_SOURCE_TEXT)
    ts_html_take (html, "pre", NULL, format_reporting (subject));
  ts_html_close (html, "section");
}
