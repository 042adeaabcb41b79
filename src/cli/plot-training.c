#include "cli/plot-training.h"

#include "cli/command.h"
#include "cli/watch.h"
#include "plot/training/charts.h"
#include "run/names.h"
#include "run/project.h"
#include "run/saved-run.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_RUNS 7

static gboolean
check_data (const TsDataset *dataset, GError **error)
{
  return dataset->data != NULL
         || ts_command_refuse (error,
                               _ ("This view follows the training, so it needs the data that "
                                  "the model was trained on."));
}

TsChart *
ts_plot_chart_gradients (const TsStoredRun *run, TsDataset *dataset, GError **error)
{
  g_autoptr (TsPathFinder) finder = ts_path_finder_new (INFINITY);
  g_autoptr (TsWatch) watch = ts_watch_new (_ ("Training…"));
  g_autoptr (TsSnapshot) saved = NULL, snapshot = NULL;
  g_autoptr (TsGradients) gradients = NULL;

  if (!ts_gradient_check_applies (&run->model->network))
    {
      ts_command_refuse (error, _ ("A step unit has no gradient to draw."));
      return NULL;
    }
  if (!check_data (dataset, error) || (saved = ts_snapshot_new_from_stored (run, error)) == NULL)
    return NULL;

  snapshot = ts_snapshot_take_up (saved, dataset);
  gradients = ts_gradients_new (snapshot, finder, NULL, ts_watch_get_job (watch));
  return ts_job_report (ts_watch_get_job (watch), 1, error) ? ts_chart_new_gradients (gradients)
                                                            : NULL;
}

static gboolean
parse_weight (const char *text, const TsNetwork *network, gsize *index)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 0);
  gint64 layer, unit, input;

  if (g_strv_length (parts) != 3
      || !g_ascii_string_to_signed (parts[0], 10, 1, network->n_layers, &layer, NULL)
      || !g_ascii_string_to_signed (parts[1], 10, 1, network->sizes[layer], &unit, NULL)
      || !g_ascii_string_to_signed (parts[2], 10, 0, network->sizes[layer - 1], &input, NULL))
    return FALSE;
  *index = ts_network_index (network, (int) layer - 1, (int) unit - 1, (int) input);
  return TRUE;
}

static gboolean
parse_weights (TsSurfaceWish *wish, const char *text, const TsNetwork *network, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 0);

  wish->chosen = TRUE;
  return (g_strv_length (parts) == 2 && parse_weight (parts[0], network, &wish->weights[0])
          && parse_weight (parts[1], network, &wish->weights[1])
          && wish->weights[0] != wish->weights[1])
         || ts_command_refuse (error,
                               _ ("--weights takes two different weights of the network, each "
                                  "as LAYER:UNIT:INPUT, such as 1:1:0,1:1:1. Input 0 is the "
                                  "bias."));
}

static const char *
name_run (const TsProject *project, GStrv names, guint index)
{
  const char *given = g_ptr_array_index (project->names, index);

  return given != NULL ? given : names[index];
}

static TsSurfaceWish *
wish_for_runs (const TsProject *project, TsDataset *dataset)
{
  TsSnapshot **runs = (TsSnapshot **) project->snapshots->pdata;
  g_autoptr (TsSnapshot) chosen = ts_snapshot_take_up (runs[project->chosen], dataset);
  g_auto (GStrv) names = ts_run_names_new (project->snapshots);
  TsSurfaceWish *wish = ts_surface_wish_new ();

  ts_surface_wish_add (wish, chosen, name_run (project, names, project->chosen), 1);
  for (guint i = project->snapshots->len; i-- > 0 && wish->runs->len < MOST_RUNS;)
    if (i != project->chosen)
      ts_surface_wish_add (wish, runs[i], name_run (project, names, i), (int) wish->runs->len + 1);
  return wish;
}

TsSurface *
ts_plot_survey_surface (const char *path, int run_number, TsDataset *dataset, const char *weights,
                        GError **error)
{
  g_autoptr (TsPathFinder) finder = ts_path_finder_new (INFINITY);
  g_autoptr (TsWatch) watch = ts_watch_new (_ ("Training…"));
  TsJob *job = ts_watch_get_job (watch);
  g_autoptr (TsProject) project = NULL;
  g_autoptr (TsSurfaceWish) wish = NULL;
  g_autoptr (TsSurface) surface = NULL;

  if (!check_data (dataset, error)
      || (project = ts_project_read (path, run_number, job, error)) == NULL)
    return NULL;

  wish = wish_for_runs (project, dataset);
  if (weights != NULL
      && !parse_weights (wish, weights,
                         &g_array_index (wish->runs, TsSurfaceRun, 0).snapshot->model->network,
                         error))
    return NULL;

  surface = ts_surface_new (wish, finder, NULL, job);
  if (!ts_job_report (job, 1, error))
    return NULL;
  if (surface->relief == NULL)
    {
      ts_command_refuse (
          error, _ ("The weights have not moved, so there is no path to follow. Give --weights."));
      return NULL;
    }
  return g_steal_pointer (&surface);
}
