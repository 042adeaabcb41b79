#include "cli/session.h"

#include "analysis/verdict/data-findings.h"
#include "base/output.h"
#include "cli/watch.h"
#include "run/prepare.h"
#include "run/project.h"
#include "run/trials/choose.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>

#define MOST_EXTRA_OPTIONS 4

static gboolean
check_output (const TsSession *session, const char *input, GError **error)
{
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (ts_data_option_names_file (option)
        && !ts_output_check_distinct (session->output, session->options.data.values[option], error))
      return FALSE;
  return (session->output == NULL || ts_command_require_file (session->output, error))
         && ts_output_check_distinct (session->output, input, error)
         && ts_output_check_distinct (session->output, session->options.thetas_path, error)
         && ts_output_check_writable (session->output, error);
}

gboolean
ts_session_open (TsSession *session, const GOptionEntry *extra, int argc, char **argv,
                 GError **error)
{
  GOptionEntry entries[3 + MOST_EXTRA_OPTIONS + 1] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &session->output, N_ ("Save the model to this file"),
      "MODEL" },
    { "include-data", 0, 0, G_OPTION_ARG_NONE, &session->includes_data,
      N_ ("Put a copy of the data in the model file") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &session->json, N_ ("Print the result as JSON") },
  };
  const TsUsage usage = { "DATA", entries, TS_OPTIONS_ALL | TS_OPTIONS_THRESHOLD };

  for (int i = 0; extra != NULL && i < MOST_EXTRA_OPTIONS && extra[i].long_name != NULL; i++)
    entries[3 + i] = extra[i];
  return ts_command_parse (&usage, argc, argv, &session->options, error)
         && ts_session_load (session, argv[1], error);
}

gboolean
ts_session_load (TsSession *session, const char *location, GError **error)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (TsSource) source = NULL;
  g_autoptr (TsWatch) watch = NULL;

  if (!check_output (session, location, error))
    return FALSE;

  /* A table is taken from a terminal or a pipe in one go, so there Ctrl+C just kills. */
  source = ts_source_new (location);
  if (source->kind != TS_SOURCE_STDIN)
    watch = ts_watch_new (_ ("Reading…"));
  session->data = ts_data_load (source, &session->options.data,
                                watch != NULL ? ts_watch_get_job (watch) : NULL, error);
  g_clear_pointer (&watch, ts_watch_free);
  session->load_seconds = g_timer_elapsed (timer, NULL);
  if (session->data != NULL)
    ts_print_warnings (session->data->warnings);
  return session->data != NULL
         && ts_decision_check (&session->options.decision, session->data->task,
                               session->data->n_classes, error);
}

void
ts_session_clear (TsSession *session)
{
  ts_options_clear (&session->options);
  g_clear_pointer (&session->output, g_free);
  g_clear_pointer (&session->data, ts_data_unref);
  g_clear_pointer (&session->trials, ts_trials_unref);
}

gboolean
ts_session_try (TsSession *session, GError **error)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (TsWatch) watch = NULL;
  GError *failure = NULL;

  if (!ts_trials_are_wanted (session->data, &session->options))
    return TRUE;

  watch = ts_watch_new (_ ("Trying settings…"));
  session->trials =
      ts_trials_run (session->data, &session->options.settings, ts_watch_get_job (watch), &failure);
  session->trial_seconds = g_timer_elapsed (timer, NULL);
  if (session->trials != NULL)
    ts_trials_adopt (session->trials, session->trials->winner, &session->options.settings);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static TsSnapshot *
train (TsSession *session, double *seconds, GError **error)
{
  g_autoptr (TsWatch) watch = ts_watch_new (_ ("Training…"));
  TsJob *job = ts_watch_get_job (watch);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (TsTraining) training =
      ts_training_prepare (session->data, &session->options, job, error);
  g_autoptr (json_t) trials = session->trials != NULL ? ts_trials_to_json (session->trials) : NULL;
  const TsSettings *settings = training != NULL ? ts_training_get_settings (training) : NULL;

  if (training == NULL || (settings->epochs > 0 && !ts_settings_check_trainable (settings, error)))
    return NULL;

  ts_training_set_trials (training, trials);
  session->load_seconds += g_timer_elapsed (timer, NULL);
  g_timer_start (timer);
  ts_training_finish (training, job);
  *seconds = g_timer_elapsed (timer, NULL);
  return ts_training_take_snapshot (training, FALSE);
}

/* NULL after Ctrl+C, since whoever pressed it does not want to wait. */
static TsAssessment *
assess (const TsSnapshot *snapshot)
{
  const TsDataset *dataset = snapshot->dataset;
  g_autoptr (TsWatch) watch = NULL;
  g_autoptr (GPtrArray) findings = NULL;
  g_autoptr (TsYardsticks) yardsticks = NULL;
  TsJob *job;

  if (snapshot->stop == TS_STOP_INTERRUPTED)
    return NULL;

  watch = ts_watch_new (_ ("Comparing…"));
  job = ts_watch_get_job (watch);
  findings = ts_findings_examine_data (dataset->data, dataset->split, dataset, job);
  yardsticks = ts_yardsticks_new (dataset, job);
  return yardsticks != NULL
             ? ts_assessment_new (snapshot, snapshot->model, yardsticks, findings, job)
             : NULL;
}

static void
report (const TsSession *session, const TsSnapshot *snapshot, double seconds, json_t *more)
{
  g_autoptr (TsAssessment) assessment = assess (snapshot);
  g_autoptr (json_t) json = NULL;

  ts_print_warnings (snapshot->dataset->warnings);
  if (snapshot->dataset->parts[TS_PART_TRAIN].n == snapshot->dataset->n_rows)
    ts_print_warning (ts_recipe_get_remark (&snapshot->model->settings));
  if (!session->json)
    {
      ts_outcome_print (snapshot, session->trials, assessment, seconds);
      return;
    }

  json = more != NULL ? json_copy (more) : json_object ();
  json_object_update_new (json, ts_outcome_to_json (snapshot, session->load_seconds, seconds));
  json_object_set_new (json, "trials",
                       snapshot->trials != NULL ? json_incref (snapshot->trials) : json_array ());
  json_object_set_new (json_object_get (json, "seconds"), "trials",
                       json_real (session->trial_seconds));
  ts_assessment_add_to_json (assessment, json);
  ts_print_json (json);
}

static void
save (const TsSession *session, TsSnapshot *snapshot, GError **error)
{
  g_autoptr (TsProject) project = ts_project_new ();

  ts_project_add (project, snapshot, NULL);
  *ts_project_get_decision (project, 0) = session->options.decision;
  project->includes_data = session->includes_data;
  ts_project_write (project, session->output, NULL, error);
}

TsExit
ts_session_train (TsSession *session, json_t *more)
{
  g_autoptr (GError) error = NULL;
  double seconds = 0;
  g_autoptr (TsSnapshot) snapshot = train (session, &seconds, &error);

  if (snapshot == NULL)
    return ts_command_fail (error);

  if (snapshot->stop == TS_STOP_DIVERGED || snapshot->stop == TS_STOP_GRADIENT_CHECK)
    {
      g_autofree char *message = ts_snapshot_describe_stop (snapshot);

      g_set_error_literal (&error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
    }
  else if (session->output != NULL)
    save (session, snapshot, &error);

  if (error == NULL || session->json)
    report (session, snapshot, seconds, more);
  if (error != NULL)
    return ts_command_fail (error);
  return snapshot->stop == TS_STOP_INTERRUPTED ? TS_EXIT_INTERRUPTED : TS_EXIT_DONE;
}

TsExit
ts_command_train (int argc, char **argv)
{
  g_auto (TsSession) session = { 0 };
  g_autoptr (GError) error = NULL;

  if (!ts_session_open (&session, NULL, argc, argv, &error) || !ts_session_try (&session, &error))
    return ts_command_fail (error);
  return ts_session_train (&session, NULL);
}
