#include "document/runs.h"

#include "run/names.h"

#include <math.h>

/* For the timelines of all runs but the one on show. */
#define TIMELINE_BYTES ((gsize) 100 * 1000 * 1000)
#define LONG_TRAINING_SECONDS 30

void
ts_runs_init (TsRuns *runs)
{
  runs->store = g_list_store_new (TS_TYPE_RUN_RECORD);
}

void
ts_runs_clear (TsRuns *runs)
{
  g_list_store_remove_all (runs->store);
  runs->revision++;
}

guint
ts_runs_count (const TsRuns *runs)
{
  return g_list_model_get_n_items (G_LIST_MODEL (runs->store));
}

TsRunRecord *
ts_runs_get (const TsRuns *runs, guint index)
{
  g_autoptr (TsRunRecord) run = g_list_model_get_item (G_LIST_MODEL (runs->store), index);

  return run;
}

static void
rename_all (TsRuns *runs)
{
  g_autoptr (GPtrArray) snapshots = g_ptr_array_new ();
  g_auto (GStrv) names = NULL;

  for (guint i = 0; i < ts_runs_count (runs); i++)
    g_ptr_array_add (snapshots, ts_runs_get (runs, i)->snapshot);
  names = ts_run_names_new (snapshots);
  if (snapshots->len == 1 && ts_runs_get (runs, 0)->swept != TS_SETTING_RECIPE)
    {
      const TsRunRecord *lone = ts_runs_get (runs, 0);

      g_free (names[0]);
      names[0] = ts_settings_describe (&lone->snapshot->model->settings, lone->swept);
    }

  for (guint i = 0; i < snapshots->len; i++)
    {
      TsRunRecord *run = ts_runs_get (runs, i);
      const char *name = run->given_name != NULL ? run->given_name : names[i];

      if (run->number == i + 1 && g_strcmp0 (run->name, name) == 0)
        continue;
      g_free (run->name);
      run->name = g_strdup (name);
      run->number = i + 1;
      g_signal_emit_by_name (run, "changed");
    }
}

static int
compare_ages (gconstpointer a, gconstpointer b, gpointer data)
{
  return ((const TsRunRecord *) a)->listed_at < ((const TsRunRecord *) b)->listed_at ? -1 : 1;
}

/* After those in use, so that a deleted run is unlikely to meet its own when it comes back. */
static int
choose_color (const TsRuns *runs)
{
  int last = 0;

  for (guint i = 0; i < ts_runs_count (runs); i++)
    last = MAX (last, ts_runs_get (runs, i)->color);
  return last + 1;
}

static void
insert (TsRuns *runs, TsRunRecord *run)
{
  runs->revision++;
  if (run->listed_at == 0)
    run->listed_at = run->trained_at = runs->revision;
  if (run->color == 0)
    run->color = choose_color (runs);
  if (run->name == NULL)
    run->name = g_strdup ("");
  g_list_store_insert_sorted (runs->store, run, compare_ages, NULL);
}

void
ts_runs_set_listed (TsRuns *runs, TsRunRecord *run, gboolean listed)
{
  guint number = run->number;

  if (listed == (number > 0))
    return;

  if (listed)
    insert (runs, run);
  else
    {
      runs->revision++;
      run->number = 0;
      g_list_store_remove (runs->store, number - 1);
    }
  rename_all (runs);
}

void
ts_runs_update (TsRuns *runs, TsRunRecord *run, TsSnapshot *snapshot)
{
  g_autoptr (TsSnapshot) previous = run->snapshot != NULL ? ts_snapshot_ref (run->snapshot) : NULL;
  gboolean moved = previous != NULL && ts_snapshot_is_past (snapshot, &previous->latest->state);
  gboolean differs = previous != NULL
                     && ts_settings_compare (&previous->model->settings, &snapshot->model->settings)
                            != TS_EFFECT_NONE;

  ts_run_record_set_snapshot (run, snapshot);
  if (run->number > 0 && (moved || differs))
    runs->revision++;
  if (moved)
    run->trained_at = runs->revision;

  /* A name may tell how far a run got, which is not worth following while it trains. */
  if (run->number > 0 && (differs || !snapshot->running))
    rename_all (runs);
  ts_runs_set_listed (runs, run, ts_run_record_is_work (run));
}

static void
thin (TsRunRecord *run, gsize bytes)
{
  const TsSnapshot *snapshot = run->snapshot;
  g_autoptr (TsSnapshot) thinned = NULL;

  if (snapshot->dataset == NULL
      && (snapshot->timeline->len <= 2
          || (snapshot->timeline->len - 2) * ts_checkpoint_measure (snapshot->latest) <= bytes))
    return;

  thinned = ts_snapshot_put_aside (snapshot, bytes);
  ts_run_record_set_snapshot (run, thinned);
}

void
ts_runs_put_aside (TsRuns *runs, TsRunRecord *run)
{
  gsize share = TIMELINE_BYTES / MAX (ts_runs_count (runs), 1);

  thin (run, run->number > 0 ? share : 0);
  for (guint i = 0; i < ts_runs_count (runs); i++)
    thin (ts_runs_get (runs, i), share);
}

void
ts_runs_swap_name (TsRuns *runs, TsRunRecord *run, char **name)
{
  char *previous = run->given_name;

  run->given_name = *name;
  *name = previous;
  runs->revision++;
  rename_all (runs);
}

static TsRunRecord *
create_record (const TsProject *project, guint index, gboolean listed)
{
  TsSnapshot *snapshot = index < project->snapshots->len
                             ? g_ptr_array_index (project->snapshots, index)
                             : project->next;
  TsRunRecord *run = ts_run_record_new (NULL, NULL);

  ts_run_record_set_snapshot (run, snapshot);
  run->decision = *ts_project_get_decision (project, index);
  run->pinned = listed;
  if (!listed)
    run->fork = (TsTrainerState){ .epoch = snapshot->epoch, .row = snapshot->latest->state.row };
  return run;
}

TsRunRecord *
ts_runs_load (TsRuns *runs, const TsProject *project)
{
  TsSnapshot *chosen = g_ptr_array_index (project->snapshots, project->chosen);

  ts_runs_clear (runs);
  if (project->snapshots->len == 1 && chosen->repeatable && !ts_snapshot_is_past (chosen, NULL))
    return create_record (project, 0, FALSE);

  for (guint i = 0; i < project->snapshots->len; i++)
    {
      g_autoptr (TsRunRecord) run = create_record (project, i, TRUE);

      run->given_name = g_strdup (g_ptr_array_index (project->names, i));
      insert (runs, run);
    }
  rename_all (runs);
  ts_runs_get (runs, project->chosen)->trained_at = ++runs->revision;
  return project->next != NULL ? create_record (project, project->snapshots->len, FALSE)
                               : g_object_ref (ts_runs_get (runs, project->chosen));
}

TsRunRecord *
ts_runs_choose (const TsRuns *runs, TsRunRecord *shown)
{
  TsRunRecord *last = NULL;

  for (guint i = 0; i < ts_runs_count (runs); i++)
    if (last == NULL || ts_runs_get (runs, i)->trained_at >= last->trained_at)
      last = ts_runs_get (runs, i);
  return last == NULL || (shown != NULL && shown->number > 0) ? shown : last;
}

static void
add_to_project (TsProject *project, const TsRunRecord *run, const char *name)
{
  ts_project_add (project, run->snapshot, name);
  *ts_project_get_decision (project, project->snapshots->len - 1) = run->decision;
}

TsProject *
ts_runs_dup_project (const TsRuns *runs, TsRunRecord *shown)
{
  TsRunRecord *chosen = ts_runs_choose (runs, shown);
  TsProject *project = ts_project_new ();

  for (guint i = 0; i < ts_runs_count (runs); i++)
    add_to_project (project, ts_runs_get (runs, i), ts_runs_get (runs, i)->given_name);

  if (chosen->number > 0)
    project->chosen = chosen->number - 1;
  else
    add_to_project (project, chosen, NULL);
  if (shown != NULL && shown != chosen)
    {
      project->next = ts_snapshot_ref (shown->snapshot);
      *ts_project_get_decision (project, project->snapshots->len) = shown->decision;
    }
  return project;
}

gboolean
ts_runs_are_precious (const TsRuns *runs)
{
  double seconds = 0;

  for (guint i = 0; i < ts_runs_count (runs); i++)
    {
      const TsRunRecord *run = ts_runs_get (runs, i);
      const TsSource *source = run->snapshot->origin->source;
      const TsHistory *history = run->snapshot->history;

      seconds += fmax (history->points[history->n_points - 1].seconds, 0);
      if (source == NULL || source->kind != TS_SOURCE_SAMPLE || run->typed
          || run->given_name != NULL || seconds > LONG_TRAINING_SECONDS)
        return TRUE;
    }
  return FALSE;
}
