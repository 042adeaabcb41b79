/* thetascope-cli report: one HTML file on a model and its data. */

#include "report/report.h"
#include "base/output.h"
#include "cli/command.h"
#include "cli/watch.h"
#include "model/file/scored-data.h"
#include "run/saved-run.h"

#include <glib/gi18n.h>

/* A model whose held-out rows were other files is reported on with those too, if they are still
 * there. */
static TsDataset *
load_dataset (const TsStoredRun *stored, TsSource *source, const TsDataOptions *options,
              gboolean *trained_on, GError **error)
{
  g_autoptr (TsDataset) dataset = ts_scored_data_load (stored, source, options, trained_on, error);
  g_autoptr (TsOrigin) here = ts_origin_new_moved (stored->origin, source);
  TsDataset *split = NULL;

  if (dataset != NULL && *trained_on && source->kind != TS_SOURCE_STDIN
      && (here->held_out[0] != NULL || here->held_out[1] != NULL))
    split = ts_origin_load_dataset (here, stored->model, NULL, NULL, NULL);
  return split != NULL ? split : g_steal_pointer (&dataset);
}

static gboolean
report (const TsStoredRun *stored, TsSource *source, const TsDataOptions *options, const char *path,
        GError **error)
{
  TsReportSubject subject = { .model = stored->model, .source = source, .options = options };
  g_autoptr (TsSnapshot) bare = ts_snapshot_new_from_stored (stored, error);
  g_autoptr (TsDataset) dataset =
      bare != NULL ? load_dataset (stored, source, options, &subject.trained_on, error) : NULL;
  g_autoptr (TsSnapshot) snapshot = NULL;
  g_autoptr (TsWatch) watch = NULL;

  if (dataset == NULL)
    return FALSE;

  ts_print_warnings (dataset->warnings);
  snapshot = dataset->data != NULL ? ts_snapshot_take_up (bare, dataset) : ts_snapshot_ref (bare);
  subject.snapshot = snapshot;
  subject.dataset = dataset;
  watch = ts_watch_new (_ ("Writing the report…"));
  return ts_report_write (&subject, path, ts_watch_get_job (watch), error);
}

TsExit
ts_command_report (int argc, char **argv)
{
  g_autofree char *path = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("The HTML file to write"), "FILE" },
    G_OPTION_ENTRY_NULL,
  };
  const TsUsage usage = { "MODEL DATA", entries, TS_OPTIONS_READING | TS_OPTIONS_DECISION };
  g_autoptr (TsStoredRun) stored = NULL;
  g_autoptr (TsSource) source = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (TsOptions) options = { 0 };

  if (!ts_command_parse (&usage, argc, argv, &options, &error))
    return ts_command_fail (error);

  source = ts_source_new (argv[2]);
  if (!ts_command_require_file (path, &error) || !ts_output_check_distinct (path, argv[1], &error)
      || !ts_output_check_distinct (path, source->location, &error)
      || !ts_output_check_distinct (path, options.data.values[TS_DATA_OPTION_LABELS], &error)
      || !ts_output_check_writable (path, &error))
    return ts_command_fail (error);

  stored = ts_stored_run_read (argv[1], options.run, &error);
  if (stored == NULL || !ts_stored_run_overlay (stored, &options.decision, &error)
      || !report (stored, source, &options.data, path, &error))
    return ts_command_fail (error);
  return TS_EXIT_DONE;
}
