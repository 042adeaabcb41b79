#include "run/project.h"

#include "base/memory.h"
#include "base/path.h"
#include "model/calibrate.h"
#include "run/saved-run.h"

#include <glib/gi18n.h>

TsProject *
ts_project_new (void)
{
  TsProject *project = g_new0 (TsProject, 1);

  project->snapshots = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_snapshot_unref);
  project->names = g_ptr_array_new_with_free_func (g_free);
  project->decisions = g_array_new (FALSE, TRUE, sizeof (TsDecision));
  g_array_set_size (project->decisions, 1);
  return project;
}

void
ts_project_free (TsProject *project)
{
  g_ptr_array_unref (project->snapshots);
  g_ptr_array_unref (project->names);
  g_array_unref (project->decisions);
  g_clear_pointer (&project->next, ts_snapshot_unref);
  g_free (project->pending);
  g_free (project->version);
  g_free (project);
}

void
ts_project_add (TsProject *project, TsSnapshot *snapshot, const char *name)
{
  g_ptr_array_add (project->snapshots, ts_snapshot_ref (snapshot));
  g_ptr_array_add (project->names, g_strdup (name));
  g_array_set_size (project->decisions, project->snapshots->len + 1);
}

TsDecision *
ts_project_get_decision (const TsProject *project, guint index)
{
  return &g_array_index (project->decisions, TsDecision, index);
}

gboolean
ts_project_has_copied_rows (const TsProject *project)
{
  for (guint i = 0; i <= project->snapshots->len; i++)
    {
      const TsSnapshot *run =
          i < project->snapshots->len ? g_ptr_array_index (project->snapshots, i) : project->next;

      if (run != NULL && ts_origin_has_copied_rows (run->origin))
        return TRUE;
    }
  return FALSE;
}

/* NULL if there is no such file. Two writes may fall in one tick of the file system's clock. */
static char *
read_version (const char *path)
{
  g_autofree char *whole = ts_path_resolve (path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (whole);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "etag::value,id::file,standard::size", 0, NULL, NULL);

  if (info == NULL)
    return NULL;
  return g_strdup_printf ("%s %s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info),
                          g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE),
                          g_file_info_get_size (info));
}

/* Moves the decision of @run to the project, since a snapshot is of training alone. */
static TsSnapshot *
restore (TsProject *project, TsStoredRun *run, GError **error)
{
  *ts_project_get_decision (project, project->snapshots->len) = run->model->decision;
  ts_stored_run_decide (run, NULL);
  return ts_snapshot_new_from_stored (run, error);
}

TsProject *
ts_project_read (const char *path, int number, TsJob *job, GError **error)
{
  g_autoptr (TsProject) project = ts_project_new ();
  g_autoptr (TsModelFile) file = NULL;

  project->version = read_version (path);
  file = ts_model_file_read (path, job, error);
  if (file == NULL || !ts_model_file_choose (file, number, error))
    return NULL;

  for (guint i = 0; i < file->runs->len; i++)
    {
      TsStoredRun *run = g_ptr_array_index (file->runs, i);
      g_autoptr (TsSnapshot) snapshot = restore (project, run, error);

      if (snapshot == NULL)
        return NULL;
      ts_project_add (project, snapshot, ts_stored_run_get_name (run));
    }
  if (file->next != NULL && (project->next = restore (project, file->next, error)) == NULL)
    return NULL;

  project->chosen = file->chosen;
  project->pending = g_steal_pointer (&file->pending);
  project->includes_data = file->includes_data;
  return g_steal_pointer (&project);
}

static gboolean
check_unchanged (const TsProject *project, const char *path, GError **error)
{
  g_autofree char *version = read_version (path);
  g_autofree char *name = g_filename_display_basename (path);

  if (project->version == NULL || version == NULL || g_str_equal (version, project->version))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("Another window or program has changed “%s” since it was last opened or saved "
                  "here."),
               name);
  return FALSE;
}

/* A run that is still training, or that no window has shown, has yet to be calibrated. */
static TsStoredRun *
store (const TsProject *project, guint index, TsJob *job)
{
  gboolean is_next = index == project->snapshots->len;
  const TsSnapshot *snapshot = is_next ? project->next : project->snapshots->pdata[index];
  TsStoredRun *run =
      ts_snapshot_store (snapshot, is_next ? NULL : project->names->pdata[index], job);
  g_autoptr (TsModel) model = run->model;

  run->model = ts_model_ensure_calibration (model, snapshot->dataset);
  ts_stored_run_decide (run, ts_project_get_decision (project, index));
  return run;
}

gboolean
ts_project_write (TsProject *project, const char *path, TsJob *job, GError **error)
{
  g_autoptr (TsModelFile) file = ts_model_file_new ();
  double needed = 0;

  for (guint i = 0; i < project->snapshots->len; i++)
    {
      const TsCheckpoint *latest = ((TsSnapshot *) project->snapshots->pdata[i])->latest;

      needed += ts_checkpoint_measure_saving (latest->model,
                                              g_bytes_get_size (latest->state.optimizer_state));
    }
  if (!ts_memory_check_free (needed, error))
    return FALSE;

  for (guint i = 0; i < project->snapshots->len; i++)
    g_ptr_array_add (file->runs, store (project, i, job));
  file->chosen = project->chosen;
  file->next = project->next != NULL ? store (project, project->snapshots->len, job) : NULL;
  file->pending = g_memdup2 (project->pending, sizeof *project->pending);
  file->includes_data = project->includes_data;
  file->is_private = project->is_private;
  if (!check_unchanged (project, path, error) || !ts_model_file_write (file, path, job, error))
    return FALSE;

  g_free (project->version);
  project->version = read_version (path);
  return TRUE;
}
